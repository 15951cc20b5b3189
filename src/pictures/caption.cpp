#include "caption.hpp"

#include <algorithm>
#include <string>

namespace grove::pictures {
namespace {

constexpr int kLetterWidth = 6, kLineHeight = 11, kRows = 7;

// Five pixels a row, and five bits for each, from the top. `*` is a swatch.
constexpr std::string_view kLetters = "0123456789CDEKLMNORSTUV*";
constexpr std::uint8_t kShapes[][kRows] = {
    {14, 17, 19, 21, 25, 17, 14}, {4, 12, 4, 4, 4, 4, 14},      {14, 17, 1, 6, 8, 16, 31},
    {30, 1, 1, 14, 1, 1, 30},     {2, 6, 10, 18, 31, 2, 2},     {31, 16, 30, 1, 1, 17, 14},
    {14, 16, 16, 30, 17, 17, 14}, {31, 1, 2, 4, 4, 8, 8},       {14, 17, 17, 14, 17, 17, 14},
    {14, 17, 17, 15, 1, 1, 14},   {15, 16, 16, 16, 16, 16, 15}, {30, 17, 17, 17, 17, 17, 30},
    {31, 16, 16, 30, 16, 16, 31}, {17, 18, 20, 24, 20, 18, 17}, {16, 16, 16, 16, 16, 16, 31},
    {17, 27, 21, 21, 17, 17, 17}, {17, 25, 25, 21, 19, 19, 17}, {14, 17, 17, 17, 17, 17, 14},
    {30, 17, 17, 30, 20, 18, 17}, {15, 16, 16, 14, 1, 1, 30},   {31, 4, 4, 4, 4, 4, 4},
    {17, 17, 17, 17, 17, 17, 14}, {17, 17, 17, 17, 10, 10, 4},  {0, 31, 31, 31, 31, 31, 0}};

constexpr std::pair<std::string_view, Ink> kLegend[] = {
    {" *STUCK", kStuckInk}, {" *MOVED", kMovedInk}, {" *SETTLED", kSettledInk}};
constexpr int kLegendLetters = 23;

std::string round_text(Int round) { return "ROUND " + std::to_string(round); }

}  // namespace

Caption::Caption(Int size, Int last_round) : letters_(static_cast<int>(round_text(last_round).size()) + 1) {
    has_legend_ = Int{letters_ + kLegendLetters} * kLetterWidth <= size;
    letters_ += has_legend_ ? kLegendLetters : 0;
    scale_ = static_cast<int>(std::min(size / (Int{letters_} * kLetterWidth), 1 + size / 600));
}

int Caption::height() const { return scale_ * kLineHeight; }

Picture Caption::under(const Picture& picture, Int round) const {
    Picture whole{std::max(picture.width, letters_ * kLetterWidth * scale_),
                  picture.height + height(),
                  picture.palette,
                  {}};
    whole.pixels.resize(static_cast<std::size_t>(Int{whole.width} * whole.height), kGroundInk);
    const auto pixel = [&](Int x, Int y) { return whole.pixels.begin() + y * whole.width + x; };
    for (Int y = 0; y < picture.height; ++y)
        std::copy_n(picture.pixels.begin() + y * picture.width, picture.width,
                    pixel((whole.width - picture.width) / 2, y));

    const auto write = [&](std::string_view text, int left, Ink ink) {
        for (const char letter : text) {
            const std::size_t shape = kLetters.find(letter);
            for (int y = 0; y < kRows * scale_ && shape != std::string_view::npos; ++y) {
                for (int x = 0; x < (kLetterWidth - 1) * scale_; ++x) {
                    if ((kShapes[shape][y / scale_] << x / scale_ & 16) != 0)
                        *pixel(left + x, picture.height + 2 * scale_ + y) = ink;
                }
            }
            left += kLetterWidth * scale_;
        }
        return left;
    };
    const int margin = kLetterWidth / 2 * scale_;
    write(round_text(round), margin, kStuckInk);
    int left = whole.width - kLegendLetters * kLetterWidth * scale_ - margin;
    if (has_legend_) {
        for (const auto& [text, ink] : kLegend) left = write(text, left, ink);
    }
    return whole;
}

}  // namespace grove::pictures
