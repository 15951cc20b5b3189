// One round over a sheet, in place and in one pass from west to east.
#pragma once

#include "column_walk.hpp"
#include "seam.hpp"

namespace grove::simd {

// The tiles of a column that have an elf on, above or below them.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void find_wall(const Grid<Isa, Lines>& grid, Index x, Tiles<Isa>* wall) {
    const Index last = grid.lines() - 1;
    Tiles<Isa>*tiles = grid.column(x), north = tiles[last].band_above();
#pragma GCC unroll 3
    for (Index y = 0; y < last; north = tiles[y++]) wall[y] = north | tiles[y] | tiles[y + 1];
    wall[last] = north | tiles[last] | tiles[0].band_below();
}

template <Direction First, bool AtSeam, class Isa, int Lines>
[[gnu::always_inline]] inline void walk_columns(const Grid<Isa, Lines>& grid, Index x, Index end,
                                                Trail<Isa, Lines>& far, Trail<Isa, Lines>& near,
                                                Column<Isa, Lines>& unfinished) {
    using Walk = ColumnWalk<Isa, First, Lines, AtSeam>;
    // Trails in registers trade places without a move if two columns go at a time.
    for (; Lines != 0 && x + 1 < end; x += 2) {
        Walk(grid, x, far, unfinished).play();
        Walk(grid, x + 1, near, unfinished).play();
    }
    for (; x < end; ++x) {
        Walk(grid, x, far, unfinished).play();
        trade_places(far, near);
    }
}

// Not inlined, so that a profile names the instruction set and the direction.
template <class Isa, Direction First, int Lines>
[[gnu::noinline]] void round(const SheetView& sheet) {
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

    walk_columns<First, true>(grid, 0, 2, far, near, unfinished);
    walk_columns<First, false>(grid, 2, last + 1, far, near, unfinished);

    // The last two columns of each lane meet the first two of the next.
    Seam<Isa, Lines> seam(sheet);
#pragma GCC unroll 3
    for (Index y = 0; y < lines; ++y) {
        T east{}, west{}, final = unfinished.at[y];
        meet(last_wall.at[y], far.eastbound.at[y], seam.lane_to_east(grid.seam_westbound(0)[y]),
             grid.column(last - 1)[y], final, east);
        meet(grid.seam_wall()[y], seam.lane_to_west(near.eastbound.at[y]), grid.seam_westbound(1)[y], west,
             grid.column(0)[y], grid.column(1)[y]);
        grid.column(0)[y] = grid.column(0)[y] ^ seam.lane_to_west(east);
        grid.column(last)[y] = final ^ seam.lane_to_east(west);
    }
    seam.set_ghosts(grid);
}

}  // namespace grove::simd
