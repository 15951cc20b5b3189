// Several rounds on one sheet, and the two questions asked before each: does anyone move, and is there room?
#pragma once

#include "round.hpp"

namespace grove::simd {

// The bits of a lane in line y whose rows lie above `row`.
template <class Isa>
typename Isa::Lane bands_above(const Grid<Isa>& grid, Index y, Index row) {
    using Lane = typename Isa::Lane;
    const Index bands = (row - y + grid.lines - 1) / grid.lines;
    return bands >= kLaneBits<Isa> ? ~Lane{0} : (Lane{1} << bands) - 1;
}

template <class Isa>
void mark_watched_columns(const Grid<Isa>& grid, Area watched) {
    using Lane = typename Isa::Lane;
    auto* const lanes = Lanes<Isa>::of(grid.watched_columns());
    for (Index x = 0; x < grid.columns; ++x) {
        for (Index lane = 0; lane < kLanes<Isa>; ++lane) {
            const Index column = lane * grid.columns + x;
            lanes[x * kLanes<Isa> + lane] = watched.left <= column && column < watched.right ? ~Lane{0} : 0;
        }
    }
}

enum class Pairs { None, Unwatched, Watched };

// Some elf moves exactly when two elves are neighbours. Every vector samples the whole sheet, so on a busy
// one the search ends with the first, which is cheaper than having the round collect its moves.
template <class Isa>
Pairs look_for_pairs(const Grid<Isa>& grid, Area watched) {
    using Tiles = typename Isa::Tiles;
    Tiles anywhere(0);
    for (Index y = 0; y < grid.lines; ++y) {
        const Tiles *line = grid.line(y), *below = grid.line(y + 1);
        const Tiles rows(bands_above(grid, y, watched.bottom) & ~bands_above(grid, y, watched.top));
        for (Index x = 0; x < grid.columns; ++x) {
            const Tiles pairs = line[x] & (line[x + 1] | below[x - 1] | below[x] | below[x + 1]);
            if (has_elf(pairs & rows & grid.watched_columns()[x])) return Pairs::Watched;
            anywhere |= pairs;
        }
    }
    return has_elf(anywhere) ? Pairs::Unwatched : Pairs::None;
}

// The outermost tiles are those that a step into the next band and back would lose.
template <class Isa>
bool elf_on_rim(const Grid<Isa>& grid) {
    using Tiles = typename Isa::Tiles;
    Tiles top(0), bottom(0), left(0), right(0);
    for (Index x = 0; x < grid.columns; ++x) {
        top |= grid.line(0)[x];
        bottom |= grid.line(grid.lines - 1)[x];
    }
    for (Index y = 0; y < grid.lines; ++y) {
        left |= grid.line(y)[0];
        right |= grid.line(y)[grid.columns - 1];
    }
    return has_elf((top ^ grid.band_above(grid.band_below(top))) |
                   (bottom ^ grid.band_below(grid.band_above(bottom))) |
                   (left ^ Isa::band_to_west(Isa::band_to_east(left))) |
                   (right ^ Isa::band_to_east(Isa::band_to_west(right))));
}

template <class Isa>
Outcome play_turn(Sheet sheet, const Turn& turn) {
    const Grid<Isa> grid(sheet);
    for (Index x = 0; x < grid.columns; ++x) grid.wrap_column(x, grid.line(0)[x], grid.line(grid.lines - 1)[x]);
    grid.wrap_lines();
    mark_watched_columns(grid, turn.watched);

    Index last_move = 0;
    for (Index played = 0; played < turn.rounds; ++played) {
        if (turn.stop_at_rim && elf_on_rim(grid)) return {last_move, true};
        const Pairs pairs = look_for_pairs(grid, turn.watched);
        if (pairs == Pairs::None) break;
        if (pairs == Pairs::Watched) last_move = played + 1;

        switch ((turn.rounds_before + played) % 4) {
            case North: play_round<Isa, North>(sheet); break;
            case South: play_round<Isa, South>(sheet); break;
            case West: play_round<Isa, West>(sheet); break;
            default: play_round<Isa, East>(sheet);
        }
    }
    return {last_move, false};
}

}  // namespace grove::simd
