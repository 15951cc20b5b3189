// Where on the ground the lanes of a sheet lie. The ground is cut into upright *strips* of one width.
//
//         level                 stepped                  folded: 4 strips in 2 lanes
//     +---+---+---+         +---+                       +---+                      lane 0  lane 1
//     |:::|:::|   |         |:: +---+                   | 0 +---+                  +---+   +---+
//     | 0 | 1 | 2 |         | 0:|:: +---+               +---+ 1 +---+              | 0 |   | 1 |
//     |:::|:::|:::|         +---+ 1:|:: |                   |   | 2 +---+    ->    +---+   |   |
//     +---+---+---+             +---+ 2:|                   +---+   | 3 |          | 2 |   +---+
//                                   +---+                       +---+---+          |   |   | 3 |
//                                                                                  +---+   +---+
// Every lane is 64 bands high. Steps let lanes follow unrest that runs aslant. A fold lets a thick strip and
// a thin one share the bands of a lane, with an empty row between them.
#pragma once

#include <array>

#include "engine/piece.hpp"

namespace grove::detail {

struct Strip {
    Int top = 0;  // of its lane's band 0, whether the strip has that band or not
    int first_band = 0, end_band = kWordBits;

    [[nodiscard]] Word bands() const {
        return ~Word{0} >> (kWordBits - (end_band - first_band)) << first_band;
    }
    friend bool operator==(const Strip&, const Strip&) = default;
};

struct Shape {
    // The smallest level one that holds `ground`.
    static Shape level(Box ground, Int lanes) {
        // Strips that begin on whole words are packed by plain copying,
        // which is worth a few columns to a wide one.
        constexpr Int kLeastAlignedColumns = 6 * kWordBits;
        const bool aligned = ground.width() >= kLeastAlignedColumns * lanes;
        const Int left = aligned ? word_floor(ground.left) : ground.left,
                  columns = divide_up(ground.right - left, lanes);
        Shape shape{left, lanes, aligned ? word_ceil(columns) : std::max(simd::kMinColumns, columns),
                    std::max(simd::kMinLines, words_for(ground.height()))};
        shape.strips.fill({ground.top});
        return shape;
    }

    [[nodiscard]] const Strip& strip(Int i) const { return strips[to_size(i)]; }
    [[nodiscard]] Int lane_of(Int strip) const { return strip & (lanes - 1); }
    [[nodiscard]] Int strip_at(Int x) const { return (x - left) / columns; }
    [[nodiscard]] Int right() const { return left + strip_count * columns; }
    [[nodiscard]] Int tiles() const { return lanes * columns * lines * kWordBits; }
    [[nodiscard]] bool is_short() const { return lines <= simd::kShortLines; }
    [[nodiscard]] bool is_level() const {
        return std::equal(strips.begin() + 1, strips.begin() + strip_count, strips.begin());
    }

    // Where the whole lane lies for strip i.
    [[nodiscard]] Box frame(Int i) const {
        return {left + i * columns, strip(i).top, left + (i + 1) * columns, strip(i).top + lines * kWordBits};
    }

    // The part of that which the strip has.
    [[nodiscard]] Box ground_of(Int i) const {
        const auto [top, first_band, end_band] = strip(i);
        const Int empty_row = end_band < kWordBits ? 1 : 0;
        return {frame(i).left, top + first_band * lines, frame(i).right, top + end_band * lines - empty_row};
    }

    Int left = 0, lanes = 0, columns = 0, lines = 0;
    Int strip_count = lanes;  // or twice that, if folded
    std::array<Strip, 2 * simd::kMostLanes> strips{};
};

// How the bands of one strip appear in another that has some of the same rows.
struct Step {
    Step(const Strip& from, const Strip& to, Int lines) {
        const Int bands = to.top == from.top ? 0 : (to.top - from.top) / lines;
        if (std::abs(bands) >= kWordBits) return;
        (bands >= 0 ? lower : higher) = static_cast<Word>(std::abs(bands));
        joined = from.bands() >> lower << higher & to.bands();
    }

    Word lower = 0, higher = 0, joined = 0;  // as in `simd::Steps`
};

}  // namespace grove::detail
