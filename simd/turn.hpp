// Several rounds on one sheet, and the question asked before each: does anyone move?
#pragma once

#include "round.hpp"
#include "survey.hpp"

namespace grove::simd {

// Some elf moves exactly when two elves are neighbours. The search starts at column `x`, and leaves it where
// it found a pair, so it seldom looks at a second column.
// That is cheaper than having the round collect its moves.
template <class Isa, int Lines>
[[gnu::always_inline]] inline bool has_pair(const Grid<Isa, Lines>& grid, const Survey* own, Index& x) {
    for (Index tried = 0; tried < grid.columns(); ++tried) {
        Tiles<Isa> pairs = pairs_in(grid, x, 0, grid.lines(), own != nullptr ? own->own_lines : nullptr);
        if ((own != nullptr ? pairs & Tiles<Isa>::at(own->own_columns)[x] : pairs).any()) return true;
        if (++x == grid.columns()) x = 0;
    }
    return false;
}

template <class Isa>
Index play_turn(const Sheet& sheet, const Survey& own, Index rounds_before, Index rounds) {
    return with_lines(
        sheet, [&]<int Lines>() __attribute__((always_inline)) {
            const Grid<Isa, Lines> grid(sheet);
            Seam<Isa, Lines>(sheet).set_ghosts(grid);

            Index last_move = 0;
            for (Index played = 0, x = grid.columns() / 2; played < rounds; ++played) {
                if (has_pair(grid, &own, x)) {
                    last_move = played + 1;
                } else if (!has_pair(grid, nullptr, x)) {
                    break;
                }
                switch ((rounds_before + played) % 4) {
                    case North: round<Isa, North, Lines>(sheet); break;
                    case South: round<Isa, South, Lines>(sheet); break;
                    case West: round<Isa, West, Lines>(sheet); break;
                    default: round<Isa, East, Lines>(sheet);
                }
            }
            return last_move;
        });
}

}  // namespace grove::simd
