// One round over a sheet, in place and in one pass from west to east.
#pragma once

#include "column_walk.hpp"
#include "rim.hpp"
#include "seam.hpp"

namespace grove::simd {

// The tiles of a column that have an elf on, above or below them.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void find_wall(const Grid<Isa, Lines>& grid, Index x, Tiles<Isa>* wall) {
    const Index last = grid.lines() - 1;
    Tiles<Isa>*tiles = grid.column(x), north = grid.band_above(tiles[last]);
#pragma GCC unroll 3
    for (Index y = 0; y < last; north = tiles[y++]) wall[y] = north | tiles[y] | tiles[y + 1];
    wall[last] = north | tiles[last] | grid.band_below(tiles[0]);
}

template <Direction First, int Width, bool AtSeam, class Isa, int Lines>
[[gnu::always_inline]] inline void walk_columns(const Grid<Isa, Lines>& grid, Index x, Index end,
                                                Trail<Isa, Lines>& far, Trail<Isa, Lines>& near,
                                                Column<Isa, Lines>& unfinished) {
    using Walk = ColumnWalk<Isa, First, Lines, Width, AtSeam>;
    // Trails in registers trade places without a move if two columns go at a time.
    for (; Lines != 0 && x + 1 < end; x += 2) {
        Walk(grid, x, far, near, unfinished).play();
        Walk(grid, x + 1, near, far, unfinished).play();
    }
    for (; x < end; x += Width) {
        Walk(grid, x, far, near, unfinished).play();
        if (Width == 1) trade_places(far, near);
    }
}

inline constexpr Index kColumnsBetweenLooks = 8;

// Not inlined, so that a profile names the instruction set and the direction.
// A `lookout` sees the columns that are finished, while they are still in the first-level cache.
template <class Isa, Direction First, int Lines, int Width>
[[gnu::noinline]] void round(const SheetView& sheet, Lookout<Isa>* lookout) {
    using T = Tiles<Isa>;
    const Grid<Isa, Lines> grid(sheet);
    const Index last = grid.columns() - 1, lines = grid.lines();
    const auto column = [&](Index i) __attribute__((always_inline)) {
        return Column<Isa, Lines>(grid.working_column(i));
    };
    Trail<Isa, Lines> far{column(0), column(1)}, near{column(2), column(3)};
    Column<Isa, Lines> unfinished = column(4), last_wall = column(5);
    if constexpr (kKeepsWall<Isa, First>) {
        find_wall(grid, -1, far.wall.at);
        find_wall(grid, 0, near.wall.at);
    }
    find_wall(grid, last, last_wall.at);

    walk_columns<First, Width, true>(grid, 0, 2, far, near, unfinished);
    const Index stretch = Lines == 0 && lookout != nullptr ? kColumnsBetweenLooks : last;
    for (Index x = 2, end = 0; x <= last; x = end) {
        end = x + stretch <= last ? x + stretch : last + 1;
        walk_columns<First, Width, false>(grid, x, end, far, near, unfinished);
        if (Lines == 0 && lookout != nullptr) lookout->look_up_to(sheet, end - 2);
    }

    // The last two columns of each strip meet the first two of the next. Each side does one of the two
    // meetings, and hands back the flips of the tile that lies across the seam.
    Column<Isa, Lines> to_east = column(6), to_west = column(7);
    take_from<East, Lines>(sheet, grid.seam_westbound(0), to_east.at);
    take_from<West, Lines>(sheet, near.eastbound.at, to_west.at);
#pragma GCC unroll 3
    for (Index y = 0; y < lines; ++y) {
        T east{}, west{};
        meet(last_wall.at[y], far.eastbound.at[y], to_east.at[y], grid.column(last - 1)[y], unfinished.at[y],
             east);
        meet(grid.seam_wall()[y], to_west.at[y], grid.seam_westbound(1)[y], west, grid.column(0)[y],
             grid.column(1)[y]);
        to_east.at[y] = east, to_west.at[y] = west;
    }
    take_from<West, Lines>(sheet, to_east.at, near.eastbound.at);
    take_from<East, Lines>(sheet, to_west.at, far.eastbound.at);
#pragma GCC unroll 3
    for (Index y = 0; y < lines; ++y) {
        grid.column(0)[y] = grid.column(0)[y] ^ near.eastbound.at[y];
        grid.column(last)[y] = unfinished.at[y] ^ far.eastbound.at[y];
    }
    set_ghosts(sheet, grid);
}

}  // namespace grove::simd
