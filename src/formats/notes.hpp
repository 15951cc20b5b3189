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

// A line that may name a round.
struct Heading {
    enum class Form {
        Whole,    // `== End of Round 3 ==`, `After round 3:`, or as grove writes it
        Mention,  // any other in which "round" stands before a number
        Number    // a number and no word
    };

    Form form;
    Int round = 0;
    std::optional<Int> moved{};
    std::optional<Point> top_left{}, size{};
};

std::optional<Heading> heading_in(std::string_view text);

}  // namespace grove::detail
