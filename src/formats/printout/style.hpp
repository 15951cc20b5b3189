// How a printout draws its tiles. Any two kinds will do, so they are learnt from its first lines.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grove/box.hpp"

namespace grove::detail {

class Style {
public:
    // The one that makes the most of these lines into rows. The number of elves tells the two kinds apart.
    static std::optional<Style> of(std::span<const std::string> lines, Int elves);

    // In '#' and '.', without labels, brackets and gaps.
    // A line has several if it is a list of rows, and none if it is something else.
    [[nodiscard]] std::vector<std::string> rows_in(std::string_view line) const;

    // Whether a line that has no row comes close to being one of this width.
    [[nodiscard]] bool is_damaged_row(std::string_view line, Int width) const;

    // Then rows may end early, and an empty one may be an empty line.
    [[nodiscard]] bool has_blank_ground() const { return ground_.symbol == " "; }

private:
    struct Tile {
        std::string symbol;  // a character or a word
        Int repeats = 1;
    };

    Style(Tile elf, Tile ground) : elf_(std::move(elf)), ground_(std::move(ground)) {}

    [[nodiscard]] std::vector<std::string_view> symbols_in(std::string_view text) const;
    [[nodiscard]] std::optional<std::string> row_from(std::string_view text) const;
    [[nodiscard]] Style with_wide_tiles(std::span<const std::string> lines) const;
    [[nodiscard]] Int repeats_of(const Tile& tile, std::span<const std::string> lines) const;
    [[nodiscard]] std::pair<Int, Int> fit(std::span<const std::string> lines, Int elves) const;

    Tile elf_, ground_;
};

}  // namespace grove::detail
