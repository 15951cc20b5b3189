// Several rounds on one sheet, and the question asked before each: does anyone move?
#pragma once

#include "rim.hpp"
#include "round.hpp"

namespace grove::simd {

// Some elf moves exactly when two elves are neighbours. The search starts at column `x`, and leaves it where
// it found a pair, so it seldom looks at a second column.
// That is cheaper than having the round collect its moves.
template <bool OwnOnly, class Isa, int Lines>
[[gnu::always_inline]] inline bool has_pair(const SheetView& sheet, const Grid<Isa, Lines>& grid, Index& x) {
    for (Index tried = 0; tried < grid.columns(); ++tried) {
        if ((OwnOnly ? own_pairs_in(sheet, grid, x, 0, grid.lines()) : pairs_in(grid, x, 0, grid.lines()))
                .any())
            return true;
        if (++x == grid.columns()) x = 0;
    }
    return false;
}

template <class Isa>
void join_lanes(const SheetView& sheet) {
    with_lines(
        sheet, [&]<int Lines>() __attribute__((always_inline)) {
            Seam<Isa, Lines>(sheet).set_ghosts(Grid<Isa, Lines>(sheet));
        });
}

template <class Isa>
Played play_rounds(const SheetView& sheet, Index rounds_before, Index rounds, const RimView* rim) {
    return with_lines(
        sheet, [&]<int Lines>() __attribute__((always_inline)) {
            const Grid<Isa, Lines> grid(sheet);
            Index last_move = 0, next_look = rim != nullptr ? rim->turn_rounds : -1;
            for (Index played = 0, x = grid.columns() / 2; played < rounds; ++played) {
                if (has_pair<true>(sheet, grid, x)) {
                    last_move = played + 1;
                } else if (!has_pair<false>(sheet, grid, x)) {  // in the halo, from where unrest could come
                    break;
                }
                switch ((rounds_before + played) & 3) {
                    case North: round<Isa, North, Lines>(sheet); break;
                    case South: round<Isa, South, Lines>(sheet); break;
                    case West: round<Isa, West, Lines>(sheet); break;
                    default: round<Isa, East, Lines>(sheet);
                }
                if (played + 1 != next_look) continue;
                if (is_reached(sheet, grid, *rim)) return Played{played + 1, last_move, true};
                next_look += rim->turn_rounds;
            }
            return Played{rounds, last_move, false};
        });
}

}  // namespace grove::simd
