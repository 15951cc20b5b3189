#include "formats/printout/lines.hpp"

#include <array>
#include <span>

#include "formats/scanner.hpp"

namespace grove::detail {
namespace {

constexpr char kEscape = '\x1b';

// Of the code at the front of `text`. Its last character says what it does.
std::size_t length_of_escape(std::string_view text) {
    if (!text.substr(1).starts_with('[')) return std::min<std::size_t>(2, text.size());
    return std::min(text.find_first_not_of("0123456789;:?", 2), text.size() - 1) + 1;
}

struct Number {
    Int value;
    std::string_view before;  // since the last number
    bool is_imaginary;
};

// The digits in a name such as `int64` are none, and 3.0 is 3.
std::vector<Number> numbers_in(std::string_view line) {
    std::vector<Number> numbers;
    const auto end_of_digits = [&](std::size_t at) {
        return std::min(line.find_first_not_of("0123456789", at), line.size());
    };
    for (std::size_t at = 0, last_end = 0; at < line.size(); ++at) {
        if (!is_digit(line[at])) continue;
        const std::size_t start = at > last_end && line[at - 1] == '-' ? at - 1 : at;
        const bool is_in_a_name = at > 1 && is_letter(line[at - 1]) && is_letter(line[at - 2]);
        at = end_of_digits(at);
        const auto value = parse_number(line.substr(start, at - start), kMaxCoordinate);
        if (line.substr(at).starts_with(".0") && end_of_digits(at + 1) == at + 2) at += 2;
        if (!value || is_in_a_name) continue;
        const std::string_view rest = line.substr(at);
        const bool is_imaginary =
            (rest.starts_with('j') || rest.starts_with('i')) && !(rest.size() > 1 && is_letter(rest[1]));
        numbers.push_back({*value, line.substr(last_end, start - last_end), is_imaginary});
        last_end = at;
    }
    return numbers;
}

std::string without_blanks(std::string_view text) {
    std::string rest(text);
    std::erase_if(rest, is_space);
    return rest;
}

// The points from this number on,
// for as long as the punctuation within a pair and between two stays the same.
std::vector<Point> pairs_from(std::span<const Number> numbers) {
    const std::string within = without_blanks(numbers[1].before);
    const std::string between = numbers.size() > 2 ? without_blanks(numbers[2].before) : within + "?";
    std::vector<Point> points;
    constexpr std::size_t kLongestKey = 16;  // such as ,"column":
    const bool is_a_pair = within.empty() || within.find(',') != std::string::npos || within.starts_with('y');
    if (!is_a_pair || within.size() > kLongestKey || within == between) return points;
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
        if (without_blanks(numbers[i + 1].before) != within) break;
        if (i > 0 && without_blanks(numbers[i].before) != between) break;
        points.push_back({numbers[i].value, numbers[i + 1].value});
    }
    return points;
}

// A real part of zero is left out.
std::vector<Point> complex_points(std::span<const Number> numbers) {
    std::vector<Point> points;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (!numbers[i].is_imaginary) continue;
        const std::string sign = without_blanks(numbers[i].before);
        const bool has_real_part = i > 0 && (sign.empty() || sign == "+");
        points.push_back({has_real_part ? numbers[i - 1].value : 0, numbers[i].value});
    }
    return points;
}

}  // namespace

std::string without_escapes(std::string_view line) {
    std::string text;
    for (std::size_t at = line.find(kEscape); at != std::string_view::npos; at = line.find(kEscape)) {
        text += line.substr(0, at);
        line.remove_prefix(at + length_of_escape(line.substr(at)));
    }
    return text += line;
}

bool starts_a_screen(std::string_view line) {
    constexpr std::string_view kGoesBack = "HJAFfc";
    for (std::size_t at = line.find(kEscape); at != std::string_view::npos; at = line.find(kEscape, at + 1)) {
        if (kGoesBack.find(line[at + length_of_escape(line.substr(at)) - 1]) != std::string_view::npos)
            return true;
    }
    return false;
}

std::optional<Int> round_named_in(std::string_view line) {
    constexpr std::array<std::string_view, 10> kWords{"round", "step",  "iter",  "turn",  "gen",
                                                      "tick",  "cycle", "frame", "runde", "after"};
    const auto names_a_round = [&](std::string_view text) {
        const std::string lower = lower_case(trim(text, " \t:=#-_[(*"));
        const std::string_view word = std::string_view(lower).substr(lower.find_last_of(" \t=-_[(*,") + 1);
        return std::ranges::any_of(kWords, [&](std::string_view known) { return word.starts_with(known); });
    };
    const std::vector<Number> numbers = numbers_in(line);
    const auto named = std::ranges::find_if(numbers, names_a_round, &Number::before);
    if (named != numbers.end()) return std::abs(named->value);
    const bool is_alone = numbers.size() == 1 && std::ranges::count_if(line, is_letter) <= 1;  // as in t=3
    return is_alone ? std::optional(std::abs(numbers[0].value)) : std::nullopt;
}

PointList points_listed_in(std::string_view line) {
    constexpr std::size_t kMostOtherNumbers = 3;
    const std::vector<Number> numbers = numbers_in(line);
    PointList list{complex_points(numbers)};
    const bool is_complex = !list.points.empty();
    std::size_t first = is_complex && numbers.size() > 2 * list.points.size() ? 1 : 0;
    for (std::size_t from = 0; !is_complex && from <= kMostOtherNumbers && from + 1 < numbers.size();
         ++from) {
        std::vector<Point> points = pairs_from(std::span(numbers).subspan(from));
        if (!points.empty() && points.size() >= list.points.size())
            list.points = std::move(points), first = from;
    }
    const std::size_t others = numbers.size() - std::min(numbers.size(), 2 * list.points.size());
    const bool is_prose = list.points.size() == 1 && (others > 0 || round_named_in(line));
    if (list.points.empty() || others > kMostOtherNumbers || is_prose) return {};

    if (first > 0) list.round = round_named_in({line.data(), numbers[first].before.data()});
    for (const char c : line) list.opened += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    return list;
}

}  // namespace grove::detail
