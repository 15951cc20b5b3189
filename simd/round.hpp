// One round over a sheet, in place and in one pass from west to east.
#pragma once

#include "column_walk.hpp"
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

// Calls `entered(x)` when all who enter column x in this round have done so.
template <Direction First, int Width, bool AtSeam, class Isa, int Lines, class Entered>
[[gnu::always_inline]] inline void walk_columns(const Grid<Isa, Lines>& grid, Index x, Index end,
                                                Trail<Isa, Lines>& far, Trail<Isa, Lines>& near,
                                                Column<Isa, Lines>& unfinished, Entered entered) {
    using Walk = ColumnWalk<Isa, First, Lines, Width, AtSeam>;
    // Trails in registers trade places without a move if two columns go at a time.
    for (; Trail<Isa, Lines>::kInRegisters && x + 1 < end; x += 2) {
        Walk(grid, x, far, near, unfinished).play();
        Walk(grid, x + 1, near, far, unfinished).play();
        if (!AtSeam) entered(x - 1), entered(x);
    }
    for (; x < end; x += Width) {
        Walk(grid, x, far, near, unfinished).play();
        if (Width == 1) trade_places(far, near);
        if (!AtSeam) entered(x - 1);
    }
}

// The last two columns of each strip meet the first two of the next. Each side does the meeting in its own
// outermost column, and then shows that column to the other. An elf that wanted to cross has done so if its
// goal is now taken: nobody else can enter a tile that it stands beside and wants.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void close_seam(const SheetView& sheet, const Grid<Isa, Lines>& grid,
                                              Trail<Isa, Lines>& far, Trail<Isa, Lines>& near,
                                              Column<Isa, Lines>& last) {
    using T = Tiles<Isa>;
    const Index end = grid.columns(), lines = grid.lines();
    Column<Isa, Lines> first(grid.working_column(5)), west(grid.working_column(6)),
        east(grid.working_column(7));
    take_from<West, Lines>(sheet, near.eastbound.at, west.at);
    take_from<East, Lines>(sheet, grid.seam_westbound(0), east.at);
#pragma GCC unroll 3
    for (Index y = 0; y < lines; ++y) {
        T came_from_west{}, came_from_east{}, tiles = grid.column(0)[y];
        meet(far.wall.at[y], far.eastbound.at[y], east.at[y], grid.column(end - 2)[y], last.at[y],
             came_from_east);
        meet(grid.seam_wall()[y], west.at[y], grid.seam_westbound(1)[y], came_from_west, tiles,
             grid.column(1)[y]);
        first.at[y] = tiles, west.at[y] = came_from_west, east.at[y] = came_from_east;
    }

    Column<Isa, Lines> west_ghost(far.wall.at), east_ghost(far.eastbound.at);
    take_from<West, Lines>(sheet, last.at, west_ghost.at);
    take_from<East, Lines>(sheet, first.at, east_ghost.at);
#pragma GCC unroll 3
    for (Index y = 0; y < lines; ++y) {
        T eastbound = near.eastbound.at[y] & ~grid.column(end)[y];
        grid.column(0)[y] = first.at[y] ^ (grid.seam_westbound(0)[y] & west_ghost.at[y]);
        grid.column(-1)[y] = west_ghost.at[y] ^ west.at[y];
        grid.column(end - 1)[y] = last.at[y] ^ (eastbound & east_ghost.at[y]);
        grid.column(end)[y] = east_ghost.at[y] ^ east.at[y];
    }
    clear_ends_of_ghosts(sheet, grid);
}

// A short sheet may be given the `marks` of its rim, which are compared with tiles that are still in
// registers. Returns whether they are reached.
template <class Isa, Direction First, int Lines, int Width>
[[gnu::always_inline]] inline bool walk_sheet(const SheetView& sheet, const Tiles<Isa>* marks) {
    using Kept = typename Trail<Isa, Lines>::Kept;
    const Grid<Isa, Lines> grid(sheet);
    const Index last = grid.columns() - 1;
    Trail<Isa, Lines> far{Kept(grid.working_column(0)), Kept(grid.working_column(1))},
        near{Kept(grid.working_column(2)), Kept(grid.working_column(3))};
    Column<Isa, Lines> unfinished(grid.working_column(4));
    Tiles<Isa> on_the_rim{};
    const auto look_at = [&](Index x) __attribute__((always_inline)) {
        if (marks == nullptr) return;
#pragma GCC unroll 3
        for (Index y = 0; y < Lines; ++y)
            on_the_rim = on_the_rim | (grid.column(x)[y] & marks[x * Lines + y]);
    };

    walk_columns<First, Width, true>(grid, 0, 2, far, near, unfinished, look_at);
    walk_columns<First, Width, false>(grid, 2, last + 1, far, near, unfinished, look_at);
    if constexpr (!kKeepsWall<Isa, First, Lines>) find_wall(grid, last, far.wall.at);
    close_seam(sheet, grid, far, near, unfinished);
    look_at(0), look_at(last);
    return Lines != 0 && marks != nullptr && on_the_rim.any();
}

template <class Isa, int Lines, int Width>
inline constexpr bool kFillsTheRegisters = Width == 2 || Trail<Isa, Lines>::kInRegisters;

// Not inlined, so that a profile names the instruction set and the direction.
template <class Isa, Direction First, int Lines, int Width>
[[gnu::noinline]] bool round(const SheetView& sheet,
                             const Tiles<Isa>* marks) requires(!kFillsTheRegisters<Isa, Lines, Width>) {
    return walk_sheet<Isa, First, Lines, Width>(sheet, marks);
}

// Those walks are faster if GCC puts their instructions in order first, and the others are slower.
template <class Isa, Direction First, int Lines, int Width>
[[gnu::noinline, gnu::optimize("schedule-insns", "sched-pressure")]] bool round(
    const SheetView& sheet, const Tiles<Isa>* marks) requires kFillsTheRegisters<Isa, Lines, Width> {
    return walk_sheet<Isa, First, Lines, Width>(sheet, marks);
}

}  // namespace grove::simd
