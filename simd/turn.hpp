// Several rounds on one sheet, and the question asked before each: does anyone move?
#pragma once

#include "rim.hpp"
#include "round.hpp"
#include "survey.hpp"

namespace grove::simd {

// Some elf moves exactly when two elves are neighbours. The search starts at column `x`, and leaves it where
// it found a pair, so it seldom looks at a second column.
// That is cheaper than having the round collect its moves.
template <bool OwnOnly, class Isa, int Lines>
[[gnu::always_inline]] inline bool has_pair(const SheetView& sheet, const Grid<Isa, Lines>& grid, Index& x) {
    constexpr Index kFewLines = 4;
    if (Lines == 0 && grid.lines() > kFewLines && pairs_in<OwnOnly>(sheet, grid, x, 0, kFewLines).any())
        return true;
    for (Index tried = 0; tried < grid.columns(); ++tried) {
        if (pairs_in<OwnOnly>(sheet, grid, x, 0, grid.lines()).any()) return true;
        if (++x == grid.columns()) x = 0;
    }
    return false;
}

// Returns whether the rim, if one is given, is then reached.
template <class Isa, int Lines, int Width>
[[gnu::always_inline]] inline bool next_round(const SheetView& sheet, Index rounds_before,
                                              const RimView* rim) {
    const Tiles<Isa>* marks = Lines != 0 && rim != nullptr ? Tiles<Isa>::at(rim->marks) : nullptr;
    const auto first = static_cast<Direction>(rounds_before & 3);
    const bool reached = first == North   ? round<Isa, North, Lines, Width>(sheet, marks)
                         : first == South ? round<Isa, South, Lines, Width>(sheet, marks)
                         : first == West  ? round<Isa, West, Lines, Width>(sheet, marks)
                                          : round<Isa, East, Lines, Width>(sheet, marks);
    return Lines != 0 ? reached : rim != nullptr && rim_is_reached<Isa>(sheet, *rim);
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
        const RimView* const look = played + 1 == next_look ? rim : nullptr;
        if (look != nullptr) next_look += rim->turn_rounds;
        if (next_round<Isa, Lines, Width>(sheet, rounds_before + played, look))
            return {played + 1, last_move, true};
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
