// The seam between the last column of each strip and the first of the next.
#pragma once

#include "grid.hpp"
#include "rule.hpp"

namespace grove::simd {

// Four lines go together, so that a move is loaded once for them all.
template <class Isa>
[[gnu::noinline]] void cross(Crossing crossing, const Tiles<Isa>* from, Tiles<Isa>* to, Index lines) {
    using T = Tiles<Isa>;
    constexpr Index kTogether = kShortLines + 1;
    for (Index next = 0; next < lines; next += kTogether) {
        const Index y = next < lines - kTogether ? next : lines - kTogether;
        T before[kTogether], after[kTogether]{};
#pragma GCC unroll 4
        for (Index i = 0; i < kTogether; ++i) before[i] = from[y + i];
        for (const Move* move = crossing.moves; move < crossing.moves + crossing.count; ++move) {
            T lanes = T::load(move->from), lower = T::load(move->lower), higher = T::load(move->higher),
              bands = T::load(move->bands);
#pragma GCC unroll 4
            for (Index i = 0; i < kTogether; ++i)
                after[i] = after[i] | (before[i].lanes_from(lanes) >> lower << higher & bands);
        }
#pragma GCC unroll 4
        for (Index i = 0; i < kTogether; ++i) to[y + i] = after[i];
    }
}

// Gives each strip what the next one to that side has in the same rows, or else empty ground.
template <Direction Side, int Lines, class Isa>
[[gnu::always_inline]] inline void take_from(const SheetView& sheet, const Tiles<Isa>* from, Tiles<Isa>* to) {
    if (Lines == 0 && !sheet.is_level)
        return cross(Side == West ? sheet.from_west : sheet.from_east, from, to, sheet.lines);
#pragma GCC unroll 3
    for (Index y = 0; y < (Lines != 0 ? Lines : sheet.lines); ++y)
        to[y] = Side == West ? from[y].lanes_up() : from[y].lanes_down();
}

// The empty row that parts two strips has to look empty in the ghosts too.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void clear_ends_of_ghosts(const SheetView& sheet,
                                                        const Grid<Isa, Lines>& grid) {
    if (Lines != 0) return;
    Tiles<Isa>&west = grid.column(-1)[grid.lines() - 1],
    &east = grid.column(grid.columns())[grid.lines() - 1];
    west = west & ~Tiles<Isa>::load(sheet.ends), east = east & ~Tiles<Isa>::load(sheet.ends);
}

template <class Isa>
void join_strips(const SheetView& sheet) {
    const Grid<Isa> grid(sheet);
    take_from<West, 0>(sheet, grid.column(grid.columns() - 1), grid.column(-1));
    take_from<East, 0>(sheet, grid.column(0), grid.column(grid.columns()));
    clear_ends_of_ghosts(sheet, grid);
}

}  // namespace grove::simd
