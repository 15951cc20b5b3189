#include "painter.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "grove/errors.hpp"
#include "palette.hpp"

namespace grove::pictures {
namespace {

constexpr Int kWordTiles = 64;
constexpr Int kLeastTileWithGap = 12;  // pixels; from here on, neighbours are drawn apart

constexpr auto kByteAsFloats = [] {
    std::array<std::array<float, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::size_t bit = 0; bit < 8; ++bit)
            table.at(byte).at(bit) = static_cast<float>(byte >> bit & 1);
    }
    return table;
}();

Int longer_side(Box box) { return std::max(box.width(), box.height()); }

// The margin gives way where it alone would force a reduction.
Box view_of(Box subject, Int size) {
    const Int side = longer_side(subject), margin = 1 + side / 64;
    return subject.grown(side <= size ? std::min(margin, (size - side) / 2) : margin);
}

}  // namespace

Painter::Painter(Box subject, Int size, std::stop_token stop)
    : view_(view_of(subject, size)), stop_(std::move(stop)), tile_pixels_(size / longer_side(view_)) {
    const auto pixels = [&](Int tiles) {
        return static_cast<int>(tile_pixels_ > 0 ? tiles * tile_pixels_
                                                 : (tiles * size - 1) / longer_side(view_) + 1);
    };
    picture_ = {pixels(view_.width()),
                pixels(view_.height()),
                tile_pixels_ > 0 ? tile_palette() : density_palette(),
                {}};
    if (tile_pixels_ == 0) {
        const double tiles_per_pixel = static_cast<double>(longer_side(view_)) / static_cast<double>(size);
        columns_ = tent_filter(view_.width(), picture_.width, tiles_per_pixel);
        rows_ = tent_filter(view_.height(), picture_.height, tiles_per_pixel);
    }
}

Int Painter::bytes_needed(Box subject, Int size) {
    const Box view = view_of(subject, size);
    const Int pixels = size * (1 + size * std::min(view.width(), view.height()) / longer_side(view));
    return 3 * pixels + 4 * Int{sizeof(float)} * (view.width() + view.height());
}

// A tent of even radius passes nothing of a pattern that repeats every two tiles, as settled ground does.
std::vector<Painter::Taps> Painter::tent_filter(Int tiles, int pixels, double tiles_per_pixel) {
    const double radius = 2 * std::ceil(tiles_per_pixel / 2);
    std::vector<Taps> filter;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double centre = (pixel + 0.5) * tiles_per_pixel - 0.5;
        Taps taps{std::max<Int>(0, static_cast<Int>(centre - radius) + (centre >= radius ? 1 : 0)), {}};
        for (Int tile = taps.first; tile < tiles && static_cast<double>(tile) < centre + radius; ++tile) {
            taps.weights.push_back(
                static_cast<float>((1 - std::abs(static_cast<double>(tile) - centre) / radius) / radius));
        }
        filter.push_back(std::move(taps));
    }
    return filter;
}

const Picture& Painter::paint(const Snapshot& snapshot) {
    picture_.pixels.assign(
        static_cast<std::size_t>(picture_.width) * static_cast<std::size_t>(picture_.height), kGround);
    tile_pixels_ > 0 ? paint_tiles(snapshot) : paint_density(snapshot);
    return picture_;
}

void Painter::paint_tiles(const Snapshot& snapshot) {
    const Int filled = tile_pixels_ - tile_pixels_ / kLeastTileWithGap, width = picture_.width;
    for (Int y = view_.top; y < view_.bottom; ++y) {
        const auto row = picture_.pixels.begin() + (y - view_.top) * tile_pixels_ * width;
        for (Int x = view_.left; x < view_.right; x += kWordTiles) {
            const std::uint64_t moved = snapshot.moved.word_at({x, y});
            for (std::uint64_t elves = snapshot.grove.word_at({x, y}); elves != 0; elves &= elves - 1) {
                const int bit = std::countr_zero(elves);
                std::fill_n(row + (x - view_.left + bit) * tile_pixels_, filled,
                            (moved >> bit & 1) != 0 ? kMoved : kStill);
            }
        }
        for (Int copy = 1; copy < filled; ++copy) std::copy_n(row, width, row + copy * width);
    }
}

void Painter::paint_density(const Snapshot& snapshot) {
    auto pixel = picture_.pixels.begin();
    for (const Taps& rows : rows_) {
        if (stop_.stop_requested()) throw Stopped();
        const std::vector<float> elves = reduce_row(snapshot.grove, rows),
                                 moved = reduce_row(snapshot.moved, rows);
        pixel = std::transform(elves.begin(), elves.end(), moved.begin(), pixel, density_colour);
    }
}

// The share of tiles that hold an elf, for each pixel of one row.
std::vector<float> Painter::reduce_row(const Grove& grove, const Taps& rows) {
    column_sums_.assign(static_cast<std::size_t>(view_.width() + kWordTiles), 0);
    Int y = view_.top + rows.first;
    for (const float weight : rows.weights) {
        for (Int x = 0; x < view_.width(); x += kWordTiles) {
            float* sums = column_sums_.data() + x;
            for (std::uint64_t word = grove.word_at({view_.left + x, y}); word != 0; word >>= 8) {
                const std::array<float, 8> tiles = kByteAsFloats[word & 0xff];
                for (const float tile : tiles) *sums++ += weight * tile;
            }
        }
        ++y;
    }

    std::vector<float> shares;
    shares.reserve(columns_.size());
    for (const Taps& taps : columns_) {
        shares.push_back(std::inner_product(taps.weights.begin(), taps.weights.end(),
                                            column_sums_.begin() + taps.first, 0.0F));
    }
    return shares;
}

}  // namespace grove::pictures
