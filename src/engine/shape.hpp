// Where on the ground the bits of a sheet lie. The ground is cut into upright *strips* of one width, and each
// takes as many bands as it needs. They lie end to end on the *tape*: the bits of a vector, lane after lane.
//
//      the ground                            the tape, with 2 lanes
//     +---+
//     | 0 +---+                   lane 0                   lane 1
//     +---+ 1 +---+              |0 0 0 1 1 1 1 1 1 2 2 2 2|2 2 2 2 3 3 3 3 3 3 3 . .|
//         |   | 2 +---+                 ^           ^               ^             ^
//         +---+   | 3 |           the last row of a strip stays empty, to part it from the next
//             |   |   |
//             +---+---+           Strip 2 has two *parts*, one in each lane.
//
// In a *level* shape each strip is one whole lane, all have the same rows, and no row stays empty.
#pragma once

#include <array>

#include "engine/piece.hpp"

namespace grove::detail {

// A strip has from so many bands to 64. Thinner ones would need too many moves at the seam.
inline constexpr Int kLeastBands = 12, kMostStrips = simd::kMostLanes * kWordBits / kLeastBands;

constexpr Int even(Int columns) { return columns + columns % 2; }

struct Strip {
    Int top = 0;
    int first_band = 0, end_band = 0;  // on the tape
};

// What a strip has in one lane.
struct Part {
    Int lane;
    Word bands;
    Box frame;   // where the whole lane would lie
    Box ground;  // that it has
};

struct Shape {
    static Shape level(Int left, Int top, Int lanes, Int columns, Int lines) {
        Shape shape{left, lanes, lines > simd::kShortLines ? even(columns) : columns, lines, lanes, true};
        for (int i = 0; i < lanes; ++i)
            shape.strips[to_size(i)] = {top, i * int{kWordBits}, (i + 1) * int{kWordBits}};
        return shape;
    }

    // The smallest level one that holds `ground`.
    static Shape level(Box ground, Int lanes) {
        return level(ground.left, ground.top, lanes,
                     std::max(simd::kMinColumns, divide_up(ground.width(), lanes)),
                     std::max(simd::kMinLines, words_for(ground.height())));
    }

    [[nodiscard]] Int left_of(Int strip) const { return left + strip * columns; }
    [[nodiscard]] Int right() const { return left_of(strip_count); }
    [[nodiscard]] Int top() const { return strips[0].top; }
    [[nodiscard]] Int tiles() const { return lanes * columns * lines * kWordBits; }
    [[nodiscard]] bool is_short() const { return lines <= simd::kShortLines; }

    [[nodiscard]] Box ground_of(Int i) const {
        const auto [top, first_band, end_band] = strips[to_size(i)];
        return {left_of(i), top, left_of(i + 1), top + (end_band - first_band) * lines - (is_level ? 0 : 1)};
    }

    // Calls `visit(part)` for each part of the strips that have a column from `from` up to `to`.
    template <class Visit>
    void for_each_part(Int from, Int to, Visit visit) const {
        for (Int i = from > left ? (from - left) / columns : 0; i < strip_count && left_of(i) < to; ++i) {
            const auto [top, first, end] = strips[to_size(i)];
            for (Int band = word_floor(first); band < end; band += kWordBits) {
                const Int lane_top = top + (band - first) * lines;
                const Box frame{left_of(i), lane_top, left_of(i + 1), lane_top + kWordBits * lines};
                visit(Part{band / kWordBits, bits_between(first - band, end - band), frame,
                           frame & ground_of(i)});
            }
        }
    }
    template <class Visit>
    void for_each_part(Visit visit) const {
        for_each_part(left, right(), visit);
    }

    Int left = 0, lanes = 0, columns = 0, lines = 0, strip_count = 0;
    bool is_level = false;
    std::array<Strip, kMostStrips> strips{};
};

// How the bands of one word appear in another that has some of the same rows.
struct Step {
    Step(Int from_top, Word from_bands, const Part& to, Int lines) {
        const Int bands = (to.frame.top - from_top) / lines;
        if (std::abs(bands) >= kWordBits) return;
        (bands >= 0 ? lower : higher) = static_cast<Word>(std::abs(bands));
        joined = from_bands >> lower << higher & to.bands;
    }

    Word lower = 0, higher = 0, joined = 0;  // as in `simd::Move`
};

}  // namespace grove::detail
