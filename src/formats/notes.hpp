// The lines of a text file that are not rows: notes, which are skipped, and headings, which name a round.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grove/box.hpp"

namespace grove::detail {

inline constexpr std::string_view kTiles = ".#";

// All of these take a line without the blanks at its ends.

// At least half of the visible characters are tiles.
bool looks_like_row(std::string_view text);

// Why a line beside rows of `width` tiles is not plainly a note, such as "is as long as a row". It might then
// be a damaged row, and skipping it would change the answer.
std::optional<std::string_view> doubt_about_note(std::string_view text, Int width);

struct Heading {
    Int round = 0;
    std::optional<Int> moved{};
    std::optional<Point> top_left{}, size{};
};

// Such as `== Round 3: 13 moved, top left at (-2, -1), size 11x10 ==`,
// `== End of Round 3 ==` or `After round 3:`.
std::optional<Heading> parse_heading(std::string_view text);

// Whether "round" stands before a number, as in every heading and in some lines that only resemble one.
bool mentions_round(std::string_view text);

}  // namespace grove::detail
