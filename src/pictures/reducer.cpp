#include "reducer.hpp"

#include <bit>
#include <cmath>

#include "palette.hpp"

namespace grove::pictures {
namespace {

constexpr Int kByteTiles = 8, kKinds = 3;
constexpr Int kRowsAtOnce = 16;  // so that a byte can hold the sum of its tiles in all of them

// Each run of `side` bits, up to a byte, becomes the number of those that were set.
Word count_in_fields(Word bits, Int side) {
    bits -= bits >> 1 & 0x5555555555555555;
    if (side > 2) bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    if (side > 4) bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return bits;
}

}  // namespace

Reducer::Reducer(const Snapshot& snapshot, Box view, double tiles_per_pixel, const std::stop_token& stop)
    : snapshot_(snapshot),
      view_(view),
      stop_(stop),
      side_(static_cast<Int>(std::bit_floor(static_cast<Word>(std::max(tiles_per_pixel / 2, 2.0))))),
      bins_per_pixel_(tiles_per_pixel / static_cast<double>(side_)),
      radius_(std::ceil(bins_per_pixel_)),
      bins_in_a_byte_(std::max<Int>(kByteTiles / side_, 1)),
      pitch_((view.width() + kWordTiles) / std::max(side_, kByteTiles) + 1) {}

void Reducer::paint(Picture& picture, int first_row, int end_row) {
    // Every pixel gets as many taps, of which some weigh nothing.
    const auto taps_each = static_cast<std::size_t>(2 * radius_);
    std::vector<Tap> across;
    for (int x = 0; x < picture.width; ++x) {
        for (const Tap tap : taps_of(x, view_.width())) across.push_back({place_of(tap.bin), tap.weight});
        across.resize(size_of(x + 1) * taps_each);
    }

    const Int places = bins_in_a_byte_ * pitch_;
    Bins sum;
    std::vector<Shares> shares(size_of(places));
    for (int y = first_row; y < end_row; ++y) {
        sum.clear();
        for (const auto [row, weight] : taps_of(y, view_.height())) {
            const Bins& bins = bins_in_row(row);
            sum.resize(std::max(sum.size(), bins.size()));
            for (std::size_t i = 0; i < bins.size(); ++i) sum[i] += weight * bins[i];
            rows_.erase(rows_.begin(), rows_.lower_bound(row - Int{1} - static_cast<Int>(taps_each)));
        }
        if (sum.empty()) continue;

        for (std::size_t i = 0; i < shares.size(); ++i)
            shares[i] = {sum[i], sum[i + shares.size()], sum[i + 2 * shares.size()]};
        std::uint8_t* const pixels = &picture.pixels[size_of(Int{y} * picture.width)];
        for (std::size_t x = 0; x < size_of(picture.width); ++x) {
            Shares pixel;
            for (const auto [place, weight] : std::span(across).subspan(x * taps_each, taps_each))
                pixel.add(shares[size_of(place)], weight);
            pixels[x] = density_colour(pixel);
        }
    }
}

// Along an axis of this many tiles.
std::vector<Reducer::Tap> Reducer::taps_of(int pixel, Int tiles) const {
    std::vector<Tap> taps;
    const double centre = (pixel + 0.5) * bins_per_pixel_ - 0.5;
    for (Int bin = std::max<Int>(std::lround(std::floor(centre - radius_)) + 1, 0);
         bin * side_ < tiles && static_cast<double>(bin) < centre + radius_; ++bin) {
        const double nearness = 1 - std::abs(static_cast<double>(bin) - centre) / radius_;
        taps.push_back({bin, static_cast<float>(nearness / radius_ / static_cast<double>(side_))});
    }
    return taps;
}

Int Reducer::place_of(Int bin) const { return bin % bins_in_a_byte_ * pitch_ + bin / bins_in_a_byte_; }

// Low rows are counted several at a time, since reading the grove costs much the same for one.
const Reducer::Bins& Reducer::bins_in_row(Int row) {
    if (const auto known = rows_.find(row); known != rows_.end()) return known->second;
    const Int end = row + std::max<Int>(2 * kRowsAtOnce / side_, 1);
    for (Int each = row; each < end; ++each) rows_[each];
    const Box box = view_ & Box{view_.left, view_.top + row * side_, view_.right, view_.top + end * side_};
    for_each_part(snapshot_, box, stop_, [&](const Planes& planes) {
        for (Int top = planes.box.top, bottom = 0; top < planes.box.bottom; top = bottom) {
            const Int each = (top - view_.top) / side_;
            bottom = std::min({top + kRowsAtOnce, view_.top + (each + 1) * side_, planes.box.bottom});
            count(planes, top, bottom, rows_[each]);
        }
    });
    return rows_[row];
}

void Reducer::count(const Planes& planes, Int top, Int bottom, Bins& bins) {
    const Int side = side_, words = planes.words, first_byte = (planes.box.left - view_.left) / kByteTiles;
    const Word first_fields = 0x0101010101010101 * ((Word{1} << std::min(side, kByteTiles)) - 1);
    const int byte_to_bin = std::countr_zero(static_cast<Word>(std::max<Int>(side / kByteTiles, 1)));
    bins.resize(size_of(kKinds * bins_in_a_byte_ * pitch_));
    float* counts = bins.data();
    for (const auto* plane : {&planes.elves, &planes.moved, &planes.stuck}) {
        for (Int field = 0; field < bins_in_a_byte_; ++field, counts += pitch_) {
            sums_.assign(size_of(words), 0);
            Word* const sums = sums_.data();
            for (Int y = top - planes.box.top; y < bottom - planes.box.top; ++y) {
                const Word* const row = plane->data() + y * words;
                for (Int i = 0; i < words; ++i)
                    sums[i] += count_in_fields(row[i] >> field * side & first_fields, side);
            }
            const auto* const bytes = reinterpret_cast<const std::uint8_t*>(sums);
            if (byte_to_bin == 0) {
                for (Int i = 0; i < words * kByteTiles; ++i)
                    counts[first_byte + i] += static_cast<float>(bytes[i]);
            } else {
                for (Int i = 0; i < words * kByteTiles; ++i)
                    counts[(first_byte + i) >> byte_to_bin] += static_cast<float>(bytes[i]);
            }
        }
    }
}

}  // namespace grove::pictures
