// What a line of a printout holds, apart from tiles: codes for the terminal, or a list of points.
#pragma once

#include <utility>
#include <vector>

#include "formats/scanner.hpp"

namespace grove::detail {

// Takes out the codes that colour text and move the cursor. Returns whether one began a new screen.
inline bool remove_escapes(std::string& line) {
    bool starts_a_screen = false;
    std::string rest;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = line.find('\x1b', from)) != std::string::npos;) {
        const std::size_t last = std::min(line.find_first_not_of("[0123456789;:?", at + 1), line.size() - 1);
        starts_a_screen = starts_a_screen || std::string_view("HJAFfc").find(line[last]) != std::string::npos;
        rest.append(line, from, at - from), from = last + 1;
    }
    if (from > 0) line = rest + line.substr(from);
    return starts_a_screen;
}

// The numbers in pairs, or the complex ones. None if that leaves any over.
inline std::vector<Point> points_in(std::string_view text) {
    std::vector<Point> points;
    std::optional<Int> first;
    for (std::size_t at = 0, end = 0;
         (at = text.find_first_of("0123456789", end)) != std::string_view::npos;) {
        end = std::min(text.find_first_not_of("0123456789", at), text.size());
        if (at > 0 && is_letter(text[at - 1])) continue;  // as in int64
        if (at > 0 && text[at - 1] == '-') --at;
        const auto number = parse_number(text.substr(at, end - at), kMaxCoordinate);
        if (!number) return {};
        // A real part of zero is left out.
        if (first || text.substr(end).starts_with('j')) {
            points.push_back({std::exchange(first, {}).value_or(0), *number});
        } else {
            first = number;
        }
    }
    return first ? std::vector<Point>{} : points;
}

}  // namespace grove::detail
