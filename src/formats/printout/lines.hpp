// What a line of a printout says, apart from rows of tiles: a round, or a list of points.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grove/box.hpp"

namespace grove::detail {

// Without the codes that colour text and move the cursor.
std::string without_escapes(std::string_view line);

// Whether the line has a code that sends the cursor back to draw another map.
bool starts_a_screen(std::string_view line);

// The number beside a word such as `round` or `step`, or one that is alone on its line.
std::optional<Int> round_named_in(std::string_view line);

struct PointList {
    std::vector<Point> points;
    std::optional<Int> round{};  // from the words in front of the list
    Int opened = 0;              // brackets that were opened, less those that were closed
};

// Pairs of whole numbers in any language's punctuation, or complex numbers. No points if it lists none.
PointList points_listed_in(std::string_view line);

}  // namespace grove::detail
