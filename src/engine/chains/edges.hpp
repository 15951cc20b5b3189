// The two kinds of edge that a link has: the rim, in still ground, and the borders with its neighbours.
#pragma once

#include "engine/chains/chains.hpp"
#include "engine/sheet.hpp"

namespace grove::detail {

// The rim began without a pair, and gets none while nobody steps onto its free tiles. Until then the link is
// right for one more turn: the rim is a tile deeper than unrest spreads in one, since a pair may lie across.
class Rim {
public:
    // Marks, an outline, and two runs for each column and one more.
    static Int words_needed(const Shape& shape) {
        return (shape.lines + simd::kRimLayers) * shape.columns * shape.lanes + 4 * shape.columns + 2;
    }

    // `link` is the one in the plan, between its neighbours.
    Rim(const Link& link, Int turn_rounds, Word* memory);

    // Once the sheet is packed. Halos get no marks, since they are wrong at the end of a turn.
    void mark(const Sheet& sheet) { link_.shape.is_short() ? mark_short_sheet(sheet) : mark_strips(sheet); }

    [[nodiscard]] const simd::RimView& view() const { return view_; }

private:
    void mark_short_sheet(const Sheet& sheet);
    void mark_strips(const Sheet& sheet);
    void mark_all_but_rows(Int left, Int right, Box allowed);

    const Link& link_;
    simd::Outline outline_{};
    simd::RimView view_{};
};

// Copies of the columns that are a neighbour's halo. Even and odd turns have their own, so that a neighbour
// can take the last turn's while this one's are made.
class Borders {
public:
    static Int words_needed(const Link& link, Int turn_rounds) {
        return link.joins_west || link.joins_east ? kCopies * halo_for(turn_rounds) * link.shape.lines : 0;
    }

    Borders(const Link& link, Int turn_rounds, Word* memory)
        : link_(link), halo_(halo_for(turn_rounds)), copies_(memory) {}

    void offer(const Sheet& sheet, Int turn_number);
    void take(const Borders& neighbour, Sheet& sheet, Int turn_number) const;

private:
    enum Side { West, East };
    static constexpr Int kCopies = 4;

    [[nodiscard]] Word* copy(Side side, Int turn_number) const {
        return copies_ + (turn_number % 2 * 2 + side) * halo_ * link_.shape.lines;
    }

    const Link& link_;
    Int halo_;
    Word* copies_;
};

}  // namespace grove::detail
