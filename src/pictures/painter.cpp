#include "grove/painter.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "grove/errors.hpp"
#include "palette.hpp"

namespace grove {
namespace {

using namespace pictures;
using Word = std::uint64_t;

constexpr Int kWordTiles = 64;

std::size_t size_of(Int count) { return static_cast<std::size_t>(count); }

// Calls `visit(first, elves, moved, stuck)` for each word of `box` that holds an elf.
// Words start at `box.left`.
template <class Visit>
void for_each_word(const Snapshot& snapshot, Box box, const std::stop_token& stop, Visit visit) {
    constexpr Int kMostColumns = 256 * kWordTiles;
    std::vector<Word> elves, moved;
    for (const Box run : snapshot.grove.occupied(box)) {
        for (Int left = run.left - (run.left - box.left) % kWordTiles; left < run.right;
             left += kMostColumns) {
            throw_if_stopped(stop);
            const Box part{left, run.top, std::min(left + kMostColumns, run.right), run.bottom};
            const Int words = (part.width() + kWordTiles - 1) / kWordTiles, pitch = words + 2;
            elves.resize(size_of(pitch * (part.height() + 2)));
            moved.resize(Grove::words_to_read(part));
            snapshot.grove.read(
                {left - kWordTiles, part.top - 1, left + (words + 1) * kWordTiles, part.bottom + 1}, elves);
            snapshot.moved.read(part, moved);

            const auto beside = [](const Word* at) {
                return at[0] << 1 | at[-1] >> 63 | at[0] >> 1 | at[1] << 63;
            };
            for (Int y = 0; y < part.height(); ++y) {
                for (Int i = 0; i < words; ++i) {
                    const Word *at = &elves[size_of((y + 1) * pitch + i + 1)], *above = at - pitch,
                               *below = at + pitch;
                    const Int past_the_end = std::max<Int>((i + 1) * kWordTiles - part.width(), 0);
                    const Word own = *at & ~Word{0} >> past_the_end, movers = moved[size_of(y * words + i)];
                    if (own == 0) continue;
                    const Word has_neighbour = beside(above) | *above | beside(at) | beside(below) | *below;
                    visit(Point{left + i * kWordTiles, part.top + y}, own, movers,
                          own & has_neighbour & ~movers);
                }
            }
        }
    }
}

void paint_tiles(Picture& picture, const Snapshot& snapshot, Box view, Int scale,
                 const std::stop_token& stop) {
    constexpr Int kLeastTileWithGap = 12;  // pixels; from here on, neighbours are drawn apart
    const Int filled = scale - scale / kLeastTileWithGap;
    for_each_word(snapshot, view, stop, [&](Point first, Word elves, Word moved, Word stuck) {
        for (; elves != 0; elves &= elves - 1) {
            const int bit = std::countr_zero(elves);
            const Ink ink = (moved >> bit & 1) != 0   ? kMovedInk
                            : (stuck >> bit & 1) != 0 ? kStuckInk
                                                      : kSettledInk;
            auto corner = picture.pixels.begin() +
                          ((first.y - view.top) * picture.width + first.x + bit - view.left) * scale;
            for (Int y = 0; y < filled; ++y) std::fill_n(corner + y * picture.width, filled, ink);
        }
    });
}

// Tiles are counted in square bins, and a pixel is a tent-weighted sum of the bins around it. Bins of an even
// side, under a tent of a whole number of bins, pass nothing of a pattern that repeats every two tiles, as
// settled ground does.
class Reducer {
public:
    Reducer(const Snapshot& snapshot, Box view, double tiles_per_pixel, const std::stop_token& stop)
        : snapshot_(snapshot),
          view_(view),
          stop_(stop),
          bin_(static_cast<Int>(std::bit_floor(static_cast<Word>(std::max(tiles_per_pixel / 2, 2.0))))),
          bins_per_pixel_(tiles_per_pixel / static_cast<double>(bin_)),
          radius_(std::ceil(bins_per_pixel_)) {}

    void paint(Picture& picture) {
        std::map<Int, std::vector<Shares>> reduced;  // the rows of bins in use, each by the pixel
        std::vector<Shares> row;
        for (int y = 0; y < picture.height; ++y) {
            row.clear();
            for_each_bin(y, view_.height(), [&](Int bin, float weight) {
                const auto [entry, is_new] = reduced.try_emplace(bin);
                if (is_new) entry->second = reduce_row(bin, picture.width);
                row.resize(std::max(row.size(), entry->second.size()));
                for (std::size_t x = 0; x < entry->second.size(); ++x) add(row[x], entry->second[x], weight);
            });
            std::transform(row.begin(), row.end(), picture.pixels.begin() + Int{y} * picture.width,
                           density_colour);
            while (static_cast<double>(reduced.size()) > 2 * radius_) reduced.erase(reduced.begin());
        }
    }

private:
    static void add(Shares& sum, Shares more, float weight) {
        sum = {sum.elves + weight * more.elves, sum.moved + weight * more.moved,
               sum.stuck + weight * more.stuck};
    }

    // Calls `visit(bin, weight)` along an axis of this many tiles.
    template <class Visit>
    void for_each_bin(int pixel, Int tiles, Visit visit) const {
        const double centre = (pixel + 0.5) * bins_per_pixel_ - 0.5;
        for (Int bin = std::max<Int>(std::lround(std::floor(centre - radius_)) + 1, 0);
             bin * bin_ < tiles && static_cast<double>(bin) < centre + radius_; ++bin) {
            const double nearness = 1 - std::abs(static_cast<double>(bin) - centre) / radius_;
            visit(bin, static_cast<float>(nearness / radius_ / static_cast<double>(bin_)));
        }
    }

    // Empty if it has no elf.
    std::vector<Shares> reduce_row(Int row, int pixels) {
        const Int top = view_.top + row * bin_, step = std::min(bin_, kWordTiles);
        const int bin_shift = std::countr_zero(static_cast<Word>(bin_));
        const Word field = ~Word{0} >> (kWordTiles - step);
        counts_.clear();
        for_each_word(snapshot_, view_ & Box{view_.left, top, view_.right, top + bin_}, stop_,
                      [&](Point first, Word elves, Word moved, Word stuck) {
                          if (counts_.empty())
                              counts_.resize(size_of((view_.width() + kWordTiles) / bin_ + 1));
                          elves = count_in_fields(elves), moved = count_in_fields(moved),
                          stuck = count_in_fields(stuck);
                          for (Int bit = 0; bit < kWordTiles; bit += step) {
                              Counts& counts = counts_[size_of((first.x - view_.left + bit) >> bin_shift)];
                              counts = {counts.elves + (elves >> bit & field),
                                        counts.moved + (moved >> bit & field),
                                        counts.stuck + (stuck >> bit & field)};
                          }
                      });

        std::vector<Shares> shares(counts_.empty() ? 0 : size_of(pixels));
        for (int x = 0; Shares & pixel : shares) {
            for_each_bin(x++, view_.width(), [&](Int bin, float weight) {
                const auto real = [](Word count) { return static_cast<float>(static_cast<Int>(count)); };
                const Counts counts = counts_[size_of(bin)];
                add(pixel, {real(counts.elves), real(counts.moved), real(counts.stuck)}, weight);
            });
        }
        return shares;
    }

    // Each run of bits that is a bin wide becomes the number of those that were set.
    [[nodiscard]] Word count_in_fields(Word bits) const {
        constexpr std::array<Word, 6> kLowHalves{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                                 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
        for (std::size_t i = 0; i < kLowHalves.size() && Int{1} << i < bin_; ++i)
            bits = (bits & kLowHalves[i]) + (bits >> (1 << i) & kLowHalves[i]);
        return bits;
    }

    struct Counts {
        Word elves = 0, moved = 0, stuck = 0;
    };

    const Snapshot& snapshot_;
    Box view_;
    const std::stop_token& stop_;
    Int bin_;
    double bins_per_pixel_, radius_;
    std::vector<Counts> counts_;
};

}  // namespace

Picture paint(const Snapshot& snapshot, Box view, Int width, Int height, const std::stop_token& stop) {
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
        Reducer(snapshot, view, tiles_per_pixel, stop).paint(picture);
    }
    return picture;
}

}  // namespace grove
