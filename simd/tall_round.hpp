// One round over a sheet of any height, in place and in one pass, a line at a time.
//
// Every elf meets its rivals two tiles back: the one to the west in registers, the one to the north in a
// line of southbound wishes. So the results trail the walk by two columns and two lines, and the tiles that
// it has yet to read are still the old ones.
#pragma once

#include "walk.hpp"

namespace grove::simd {

// Plays line y, finishes line y - 2 and leaves line y in `unfinished`. The rivals of the `Opening` lines 0
// and 1 are in the last two lines of the band above, so their northbound wishes wait for `close_seam`.
template <class Isa, Direction First, bool Opening>
class LineWalker {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] LineWalker(const Grid<Isa>& grid, Index y)
        : grid_(grid),
          y_(y),
          north_west_(at(-3, -1)),
          north_(at(-2, -1)),
          west_column_(column(-3)),
          own_column_(column(-2)) {}

    template <bool Own, bool Finishes>
    [[gnu::always_inline]] void step(Index x) {
        T tiles = at(x, 0);
        Compass<T> wish = propose<First>(tiles, look_around(x));
        if constexpr (Own) {
            T above = grid_.unfinished()[x];
            T& southbound = grid_.southbound(y_)[x];
            if constexpr (Opening) {
                grid_.northbound(y_)[x] = wish[North];
            } else {
                meet(southbound, wish[North], at(x, -2), above, tiles);
            }
            if (!Opening || y_ > 0) at(x, -1) = above;
            southbound = wish[South];
        }
        T done = trail_.advance(tiles, wish);
        if constexpr (Finishes) grid_.unfinished()[x - 2] = done;
    }

private:
    [[nodiscard, gnu::always_inline]] T& at(Index x, Index down) const { return grid_.line(y_ + down)[x]; }
    [[nodiscard, gnu::always_inline]] T column(Index x) const { return at(x, -1) | at(x, 0) | at(x, 1); }

    [[gnu::always_inline]] Compass<T> look_around(Index x) {
        T north_east = at(x + 1, -1);
        Compass<T> blocked;
        blocked[North] = north_west_ | north_ | north_east;
        blocked[South] = at(x - 1, 1) | at(x, 1) | at(x + 1, 1);
        blocked[West] = west_column_;
        blocked[East] = column(x + 1);

        north_west_ = north_, north_ = north_east;
        west_column_ = own_column_, own_column_ = blocked[East];
        return blocked;
    }

    Grid<Isa> grid_;
    Index y_;
    T north_west_, north_;  // kept here, because the line above is overwritten behind the walk
    T west_column_, own_column_;
    Trail<Isa> trail_;
};

// Lets the last two lines of each band meet the first two of the next.
template <class Isa>
[[gnu::always_inline]] inline void close_seam(const Grid<Isa>& grid) {
    using T = Tiles<Isa>;
    const Index last = grid.lines - 1;
    for (Index x = 0; x < grid.columns; ++x) {
        T far_south = grid.southbound(last - 1)[x], near_south = grid.southbound(last)[x];
        T near_north = grid.northbound(0)[x], far_north = grid.northbound(1)[x];

        // Each side applies the flips on its own two lines and ignores the other's.
        T ignored{}, first = grid.line(0)[x], final = grid.unfinished()[x];
        meet(far_south, near_north.band_below(), grid.line(last - 1)[x], final, ignored);
        meet(near_south, far_north.band_below(), final, ignored, ignored);
        meet(far_south.band_above(), near_north, ignored, ignored, first);
        meet(near_south.band_above(), far_north, ignored, first, grid.line(1)[x]);
        grid.line(0)[x] = first;
        grid.line(last)[x] = final;
        grid.wrap_column(x);
    }
}

// Needs three lines or more. Not inlined, so that a profile names the instruction set and the direction.
template <class Isa, Direction First>
[[gnu::noinline]] void tall_round(const Sheet& sheet) {
    Grid<Isa> grid(sheet);
    walk(LineWalker<Isa, First, true>(grid, 0), grid.columns);
    walk(LineWalker<Isa, First, true>(grid, 1), grid.columns);
    for (Index y = 2; y < grid.lines; ++y) walk(LineWalker<Isa, First, false>(grid, y), grid.columns);
    close_seam(grid);
    for (Index y = -1; y <= grid.lines; ++y) grid.wrap_line(y);
}

}  // namespace grove::simd
