// How a printout draws its tiles. Any two visible characters will do, so its first lines have to tell.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "grove/box.hpp"

namespace grove::detail {

class Style {
public:
    Style() = default;

    // The tiles are the two characters that fill the most lines by themselves.
    explicit Style(std::span<const std::string> lines) {
        std::map<std::set<char32_t>, std::size_t> tiles;
        for (const std::string& line : std::set(lines.begin(), lines.end())) {  // so that a ruler counts once
            const std::u32string symbols = symbols_in(line);
            const std::set kinds(symbols.begin(), symbols.end());
            if (kinds.size() == 2 && symbols.size() > kLongestNumber) tiles[kinds] += symbols.size();
        }
        const auto most = std::ranges::max_element(tiles, {}, [](const auto& each) { return each.second; });
        if (most == tiles.end() || most->first == std::set{elf_, ground_}) return;
        constexpr std::u32string_view kUsualGround = U".-_0\u00b7\u2b1c\u2591";
        elf_ = *most->first.begin(), ground_ = *most->first.rbegin();
        if (kUsualGround.find(elf_) < kUsualGround.find(ground_) || ground_ == '#') std::swap(elf_, ground_);
    }

    // Tiles that always come in twos are drawn twice, to look square.
    void learn_width(std::span<const std::string> lines) {
        const auto comes_in_twos = [&](const std::string& line) {
            const std::string row = row_in(line);
            for (std::size_t i = 0; i < row.size(); i += 2) {
                if (row[i] != row[i + 1]) return false;
            }
            return true;
        };
        is_wide_ = std::ranges::all_of(lines, comes_in_twos);
    }

    // In '#' and '.', or empty if the line is no row.
    [[nodiscard]] std::string row_in(std::string_view line) const {
        const bool is_plain = elf_ == '#' && ground_ == '.' && !is_wide_;
        if (is_plain && std::ranges::count(line, '#') + std::ranges::count(line, '.') == std::ssize(line))
            return std::string(line);
        std::string row;
        for (bool is_second = false; const char32_t symbol : symbols_in(line)) {
            if (symbol != elf_ && symbol != ground_) return {};
            if (!is_second) row += symbol == elf_ ? '#' : '.';
            is_second = is_wide_ && !is_second;
        }
        return row;
    }

    // Whether a line that is no row comes close to being one of this width.
    [[nodiscard]] bool is_damaged_row(std::string_view line, Int width) const {
        const std::u32string symbols = symbols_in(line);
        const Int tiles = std::ranges::count(symbols, elf_) + std::ranges::count(symbols, ground_);
        return 2 * tiles > std::ssize(symbols) &&
               std::abs(std::ssize(symbols) / (is_wide_ ? 2 : 1) - width) <= 1;
    }

    // A heading such as 10 may happen to consist of tiles.
    static constexpr std::size_t kLongestNumber = 3;

private:
    // Without gaps, brackets, a frame, and a label such as `12:` in front.
    static std::u32string symbols_in(std::string_view line) {
        constexpr std::u32string_view kGaps = U" \t[](){},;|\u2502\u2503\u2551\ufe0f";
        const std::size_t end_of_label = line.find_first_not_of(" -0123456789");
        if (end_of_label != std::string_view::npos && line[end_of_label] == ':')
            line.remove_prefix(end_of_label + 1);
        std::u32string symbols;
        while (!line.empty()) {
            const Character next = first_character(line);
            if (kGaps.find(next.code) == std::u32string_view::npos) symbols += next.code;
            line.remove_prefix(next.bytes);
        }
        return symbols;
    }

    char32_t elf_ = '#', ground_ = '.';
    bool is_wide_ = false;
};

}  // namespace grove::detail
