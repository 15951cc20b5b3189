// One round over a sheet, in place and in one pass.
//
// Each line is walked from west to east. Every elf meets its rivals two tiles back: the one to the west in
// registers, the one to the north in a line of southbound wishes. So the results trail the walk by two
// columns and two lines, and the tiles that it has yet to read are still the old ones.
#pragma once

#include "grid.hpp"
#include "rule.hpp"

namespace grove::simd {

// The wishes along one line, a column at a time, starting two columns into the western ghosts.
template <class Tiles, Direction First>
class Wishes {
public:
    [[gnu::always_inline]] Wishes(const Tiles* line, Index stride)
        : above_(line - stride),
          line_(line),
          below_(line + stride),
          north_west_(above_[-3]),
          north_(above_[-2]),
          west_column_(column(-3)),
          own_column_(column(-2)) {}

    [[gnu::always_inline]] Compass<Tiles> next(Index x) {
        const Tiles north_east = above_[x + 1];
        const Tiles east_column = column(x + 1);

        Compass<Tiles> blocked;
        blocked[North] = north_west_ | north_ | north_east;
        blocked[South] = below_[x - 1] | below_[x] | below_[x + 1];
        blocked[West] = west_column_;
        blocked[East] = east_column;

        north_west_ = north_, north_ = north_east;
        west_column_ = own_column_, own_column_ = east_column;
        return propose<First>(line_[x], blocked);
    }

private:
    [[gnu::always_inline]] [[nodiscard]] Tiles column(Index x) const { return above_[x] | line_[x] | below_[x]; }

    const Tiles *above_, *line_, *below_;
    Tiles north_west_, north_;  // kept here, because the line above is overwritten behind the walk
    Tiles west_column_, own_column_;
};

// The last two columns of a walk, whose elves may yet meet a rival from the east.
template <class Tiles>
class Trail {
public:
    // Takes in the next column and gives back the one that is two further west.
    [[gnu::always_inline]] Tiles advance(Tiles tiles, const Compass<Tiles>& wish) {
        Tiles done = far_;
        meet(far_eastbound_, wish[West], done, near_, tiles);
        far_ = near_, near_ = tiles;
        far_eastbound_ = near_eastbound_, near_eastbound_ = wish[East];
        return done;
    }

private:
    Tiles far_ = Tiles(0), near_ = Tiles(0);  // not braces, which xsimd 8 takes for a list of lanes
    Tiles far_eastbound_ = Tiles(0), near_eastbound_ = Tiles(0);
};

// Plays line y, finishes line y - 2 and leaves line y in `unfinished`. The rivals of the `Opening` lines 0 and
// 1 are in the last two lines of the band above, so their northbound wishes wait for `close_seam`.
template <class Isa, Direction First, bool Opening>
[[gnu::always_inline]] inline void walk_line(const Grid<Isa>& grid, Index y) {
    using Tiles = typename Isa::Tiles;
    Tiles* const line = grid.line(y);
    Tiles* const one_up = grid.line(y - 1);
    Tiles* const two_up = grid.line(y - 2);
    Tiles* const unfinished = grid.unfinished();
    Tiles* const southbound = grid.southbound(y);
    Wishes<Tiles, First> wishes(line, grid.stride);
    Trail<Tiles> trail;

    const auto ghost_column = [&](Index x) __attribute__((always_inline)) {
        return trail.advance(Tiles(0), wishes.next(x));
    };
    const auto own_column = [&](Index x) __attribute__((always_inline)) {
        const Compass<Tiles> wish = wishes.next(x);
        Tiles tiles = line[x];
        Tiles above = unfinished[x];
        if constexpr (Opening) {
            grid.northbound(y)[x] = wish[North];
        } else {
            meet(southbound[x], wish[North], two_up[x], above, tiles);
        }
        if (y > 0) one_up[x] = above;
        southbound[x] = wish[South];
        return trail.advance(tiles, wish);
    };

    ghost_column(-2);
    ghost_column(-1);
    own_column(0);
    own_column(1);
#pragma GCC unroll 2
    for (Index x = 2; x < grid.columns; ++x) unfinished[x - 2] = own_column(x);
    unfinished[grid.columns - 2] = ghost_column(grid.columns);
    unfinished[grid.columns - 1] = ghost_column(grid.columns + 1);
}

// Lets the last two lines of each band meet the first two of the next.
template <class Isa>
[[gnu::always_inline]] inline void close_seam(const Grid<Isa>& grid) {
    using Tiles = typename Isa::Tiles;
    const Index last = grid.lines - 1;
    for (Index x = 0; x < grid.columns; ++x) {
        const Tiles far_south = grid.southbound(last - 1)[x], near_south = grid.southbound(last)[x];
        const Tiles near_north = grid.northbound(0)[x], far_north = grid.northbound(1)[x];

        // Each side works out the flips on its own two lines and ignores the other's.
        Tiles ignored(0), before_last(0), last_line = grid.unfinished()[x], first(0), second(0);
        meet(far_south, grid.band_below(near_north), before_last, last_line, ignored);
        meet(near_south, grid.band_below(far_north), last_line, ignored, ignored);
        meet(grid.band_above(far_south), near_north, ignored, ignored, first);
        meet(grid.band_above(near_south), far_north, ignored, first, second);

        grid.line(last)[x] = last_line;
        grid.line(last - 1)[x] ^= before_last;
        grid.line(1)[x] ^= second;
        grid.line(0)[x] ^= first;
        grid.wrap_column(x, grid.line(0)[x], grid.line(last)[x]);
    }
}

// Not inlined, so that a profile names the instruction set and the direction.
template <class Isa, Direction First>
[[gnu::noinline]] void play_round(Sheet sheet) {
    const Grid<Isa> grid(sheet);
    walk_line<Isa, First, true>(grid, 0);
    walk_line<Isa, First, true>(grid, 1);
    for (Index y = 2; y < grid.lines; ++y) walk_line<Isa, First, false>(grid, y);
    close_seam(grid);
    grid.wrap_lines();
}

}  // namespace grove::simd
