#include "grove/painter.hpp"

#include <bit>
#include <cmath>
#include <future>

#include "grove/errors.hpp"
#include "palette.hpp"
#include "reducer.hpp"

namespace grove {
namespace {

using namespace pictures;

// Paints the first line of pixels of each row of tiles, and copies it to the others.
void paint_tiles(Picture& picture, const Snapshot& snapshot, Box view, Int scale,
                 const std::stop_token& stop) {
    constexpr Int kLeastTileWithGap = 12;  // pixels; from here on, neighbours are drawn apart
    const Int filled = scale - scale / kLeastTileWithGap;
    for_each_part(snapshot, view, stop, [&](const Planes& planes) {
        const Box box = planes.box;
        for (Int y = 0; y < box.height(); ++y) {
            const auto line = picture.pixels.begin() +
                              ((box.top + y - view.top) * picture.width + box.left - view.left) * scale;
            for (Int i = 0; i < planes.words; ++i) {
                const std::size_t at = size_of(y * planes.words + i);
                for (Word elves = planes.elves[at]; elves != 0; elves &= elves - 1) {
                    const int bit = std::countr_zero(elves);
                    const Ink ink = (planes.moved[at] >> bit & 1) != 0   ? kMovedInk
                                    : (planes.stuck[at] >> bit & 1) != 0 ? kStuckInk
                                                                         : kSettledInk;
                    std::fill_n(line + (i * kWordTiles + bit) * scale, filled, ink);
                }
            }
            for (Int copy = 1; copy < filled; ++copy)
                std::copy_n(line, box.width() * scale, line + copy * picture.width);
        }
    });
}

// Each thread takes every few bands of rows, since the elves may be in only some of them.
void paint_reduced(Picture& picture, const Snapshot& snapshot, Box view, double tiles_per_pixel,
                   const std::stop_token& stop, int threads) {
    constexpr Int kLeastBytesForAThread = 64 << 10, kBandsForAThread = 2;
    threads = static_cast<int>(
        std::clamp<Int>(snapshot.grove.bytes() / kLeastBytesForAThread, 1, std::max(threads, 1)));
    const int bands = threads > 1 ? threads * static_cast<int>(kBandsForAThread) : 1;
    const auto paint_from = [&](int band) {
        Reducer reducer(snapshot, view, tiles_per_pixel, stop);
        for (; band < bands; band += threads)
            reducer.paint(picture, picture.height * band / bands, picture.height * (band + 1) / bands);
    };
    std::vector<std::future<void>> helpers;  // one that gets no thread runs when it is asked for its result
    for (int i = 1; i < threads; ++i) helpers.push_back(std::async(paint_from, i));
    paint_from(0);
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

Picture paint(const Snapshot& snapshot, Box view, Int width, Int height, const std::stop_token& stop,
              int threads) {
    if (view.empty() || width < 1 || height < 1) throw UsageError("a picture needs a tile and a pixel");
    const Int scale = std::min(width / view.width(), height / view.height());
    const double tiles_per_pixel = std::max(static_cast<double>(view.width()) / static_cast<double>(width),
                                            static_cast<double>(view.height()) / static_cast<double>(height));
    const auto pixels = [&](Int tiles, Int most) {
        return static_cast<int>(
            scale > 0 ? tiles * scale
                      : std::min(most, std::lround(std::ceil(static_cast<double>(tiles) / tiles_per_pixel))));
    };
    Picture picture{pixels(view.width(), width),
                    pixels(view.height(), height),
                    scale > 0 ? tile_palette() : density_palette(),
                    {}};
    picture.pixels.resize(size_of(Int{picture.width} * picture.height), kGroundInk);
    if (scale > 0) {
        paint_tiles(picture, snapshot, view, scale, stop);
    } else {
        paint_reduced(picture, snapshot, view, tiles_per_pixel, stop, threads);
    }
    return picture;
}

}  // namespace grove
