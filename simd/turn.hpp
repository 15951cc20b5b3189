// Several rounds on one sheet, and the question asked before each: does anyone move?
#pragma once

#include "round.hpp"
#include "survey.hpp"

namespace grove::simd {

// Some elf moves exactly when two elves are neighbours. The search starts at column `x`, and leaves it where
// it found a pair, so it seldom looks at a second column.
// That is cheaper than having the round collect its moves.
template <bool OwnOnly, class Isa, int Lines>
[[gnu::always_inline]] inline bool has_pair(const SheetView& sheet, const Grid<Isa, Lines>& grid, Index& x) {
    for (Index tried = 0; tried < grid.columns(); ++tried) {
        if (pairs_in<OwnOnly>(sheet, grid, x, 0, grid.lines()).any()) return true;
        if (++x == grid.columns()) x = 0;
    }
    return false;
}

template <class Isa>
void join_strips(const SheetView& sheet) {
    with_grid<Isa>(sheet, [&](const auto& grid) { set_ghosts(sheet, grid); });
}

template <int Width, class Isa, int Lines>
[[gnu::always_inline]] inline Played play_on(const SheetView& sheet, const Grid<Isa, Lines>& grid,
                                             Index rounds_before, Index rounds, const RimView* rim) {
    Index last_move = 0, next_look = rim != nullptr ? rim->turn_rounds : -1;
    for (Index played = 0, x = grid.columns() / 2; played < rounds; ++played) {
        if (has_pair<true>(sheet, grid, x)) {
            last_move = played + 1;
        } else if (!has_pair<false>(sheet, grid, x)) {  // in the halo, from where unrest could come
            break;
        }
        Lookout<Isa> lookout(rim);
        Lookout<Isa>* const looks =
            Lines == 0 && played + 1 == next_look && rim->tiles != nullptr ? &lookout : nullptr;
        switch ((rounds_before + played) & 3) {
            case North: round<Isa, North, Lines, Width>(sheet, looks); break;
            case South: round<Isa, South, Lines, Width>(sheet, looks); break;
            case West: round<Isa, West, Lines, Width>(sheet, looks); break;
            default: round<Isa, East, Lines, Width>(sheet, looks);
        }
        if (played + 1 != next_look) continue;
        if (lookout.finds_it_reached(sheet, grid)) return {played + 1, last_move, true};
        next_look += rim->turn_rounds;
    }
    return {rounds, last_move, false};
}

template <class Isa>
Played play_rounds(const SheetView& sheet, Index before, Index rounds, const RimView* rim) {
    // Two columns at a time store a quarter less, but need 32 registers and are slow to get going.
    constexpr Index kLeastLinesForTwins = 26;
    if constexpr (Isa::kThreeInputLogic) {
        if (sheet.lines >= kLeastLinesForTwins)
            return play_on<2>(sheet, Grid<Isa>(sheet), before, rounds, rim);
    }
    return with_grid<Isa>(sheet,
                          [&](const auto& grid) { return play_on<1>(sheet, grid, before, rounds, rim); });
}

}  // namespace grove::simd
