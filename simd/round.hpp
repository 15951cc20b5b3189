// One round over a sheet, in place and in one pass: from west to east, and down each column.
//
// Every elf meets its rivals two tiles back: the one to the north in registers, the one to the west in a
// working column. So the results trail the walk by two lines and two columns, and the tiles that it has yet
// to read are still the old ones. The first two lines and columns have their rivals across a seam, and meet
// them last.
#pragma once

#include "grid.hpp"
#include "rule.hpp"

namespace grove::simd {

// What the walk keeps from one column for the next ones.
template <class Isa>
struct Trail {
    template <int Lines>
    [[gnu::always_inline]] Trail(const Grid<Isa, Lines>& grid, Index x)
        : wall(grid.working_column(x & 1)),
          eastbound(grid.working_column(2 + (x & 1))),
          unfinished(grid.working_column(4)),
          first_westbound(grid.working_column(5 + (x & 1))),
          first_wall(grid.working_column(7)) {}

    Tiles<Isa>* wall;        // from column x - 2: what blocked it to the east, and so blocks x to the west
    Tiles<Isa>* eastbound;   // its hopes
    Tiles<Isa>* unfinished;  // column x - 1, which cannot be overwritten until x has looked at it
    Tiles<Isa>* first_westbound;  // for the seam: the hopes of columns 0 and 1,
    Tiles<Isa>* first_wall;       // and what blocks column 1 to the west
};

// Plays column x and finishes column x - 2. Columns 0 and 1 are `AtSeam`.
template <class Isa, Direction First, int Lines, bool AtSeam>
class ColumnWalk {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] ColumnWalk(const Grid<Isa, Lines>& grid, Index x)
        : last_(grid.lines() - 1),
          far_west_(grid.column(x - 2)),
          west_(grid.column(x - 1)),
          here_(grid.column(x)),
          east_(grid.column(x + 1)),
          trail_(grid, x) {}

    [[gnu::always_inline]] void play() {
        T top_wall = across(0);
        Line even{.wall = across(last_).band_above()}, odd{.wall = top_wall};
        T first_northbound = open(even, 0, across(1), east_[last_].band_above() | east_[0] | east_[1]);
        T second_northbound = Lines == 2 ? open(odd, 1, top_wall.band_below(), last_east_wall())
                                         : open(odd, 1, across(2), east_[0] | east_[1] | east_[2]);
        Index y = 2;
        for (; y + 1 < last_; y += 2) {
            T shared = east_[y] | east_[y + 1];
            step(even, odd, y, across(y + 1), east_[y - 1] | shared);
            step(odd, even, y + 1, across(y + 2), shared | east_[y + 2]);
        }
        if (y < last_) {
            step(even, odd, y, across(y + 1), east_[y - 1] | east_[y] | east_[y + 1]);
            Line t = even;
            even = odd;
            odd = t;
        }
        if constexpr (Lines != 2) {
            step(even, odd, last_, top_wall.band_below(), last_east_wall());
            Line t = even;
            even = odd;
            odd = t;
        }
        Line &far = even, &near = odd;

        // The last two lines of each band meet the first two of the next.
        T below{}, above{}, first_flips{}, second_flips{};
        meet(far.wall, far.southbound, first_northbound.band_below(), far.tiles, near.tiles, below);
        meet(top_wall, near.southbound.band_above(), second_northbound, above, first_flips, second_flips);
        trail_.unfinished[last_ - 1] = far.tiles;
        trail_.unfinished[last_] = near.tiles ^ above.band_below();
        trail_.unfinished[0] = trail_.unfinished[0] ^ first_flips ^ below.band_above();
        trail_.unfinished[1] = trail_.unfinished[1] ^ second_flips;
    }

private:
    struct Line {
        T wall, southbound{}, tiles{};
    };

    [[nodiscard, gnu::always_inline]] T across(Index y) const { return west_[y] | here_[y] | east_[y]; }
    [[nodiscard, gnu::always_inline]] T last_east_wall() const {
        return east_[last_ - 1] | east_[last_] | east_[0].band_below();
    }

    [[gnu::always_inline]] T open(Line& line, Index y, T south_wall, T east_wall) {
        T tiles = here_[y];
        Compass<T> blocked{line.wall, south_wall, trail_.wall[y], east_wall};
        Compass<T> hope = hopes<First>(tiles, blocked);
        meet_from_west(y, tiles, hope, blocked);
        line = {south_wall, hope[South], tiles};
        return hope[North];
    }

    [[gnu::always_inline]] void step(Line& far, Line& near, Index y, T south_wall, T east_wall) {
        T tiles = here_[y];
        Compass<T> blocked{far.wall, south_wall, trail_.wall[y], east_wall};
        Compass<T> hope = hopes<First>(tiles, blocked);
#ifdef VFIRST
        meet(blocked[North], far.southbound, hope[North], far.tiles, near.tiles, tiles);
        trail_.unfinished[y - 2] = far.tiles;
        meet_from_west(y, tiles, hope, blocked);
#else
        meet_from_west(y, tiles, hope, blocked);
        meet(blocked[North], far.southbound, hope[North], far.tiles, near.tiles, tiles);
        trail_.unfinished[y - 2] = far.tiles;
#endif
        far = {south_wall, hope[South], tiles};
    }

    [[gnu::always_inline]] void meet_from_west(Index y, T& tiles, const Compass<T>& hope,
                                               const Compass<T>& blocked) {
        trail_.wall[y] = blocked[East];
        T west = trail_.unfinished[y];
        if constexpr (AtSeam) {
            trail_.first_westbound[y] = hope[West];
            trail_.first_wall[y] = blocked[West];
        } else {
            meet(blocked[West], trail_.eastbound[y], hope[West], far_west_[y], west, tiles);
        }
        west_[y] = west;
        trail_.eastbound[y] = hope[East];
    }

    Index last_;
    T *far_west_, *west_, *here_, *east_;
    Trail<Isa> trail_;
};

// Leaves the trail that columns -2 and -1 would.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void open_seam(const Grid<Isa, Lines>& grid) {
    const Index last = grid.lines() - 1;
    for (Index x = 0; x < 2; ++x) {
        Tiles<Isa>*tiles = grid.column(x - 1), *wall = Trail<Isa>(grid, x).wall;
        Tiles<Isa> north = tiles[last].band_above();
        for (Index y = 0; y < last; north = tiles[y++]) wall[y] = north | tiles[y] | tiles[y + 1];
        wall[last] = north | tiles[last] | tiles[0].band_below();
    }
}

// The last two columns of each lane meet the first two of the next.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void close_seam(const Grid<Isa, Lines>& grid) {
    using T = Tiles<Isa>;
    const Index last = grid.columns() - 1;
    const Trail<Isa> far(grid, last - 1), near(grid, last), first(grid, 0), second(grid, 1);
    for (Index y = 0; y < grid.lines(); ++y) {
        T east{}, west{}, final = near.unfinished[y];
        meet(far.wall[y], far.eastbound[y], grid.lane_to_east(first.first_westbound[y]),
             grid.column(last - 1)[y], final, east);
        meet(second.first_wall[y], grid.lane_to_west(near.eastbound[y]), second.first_westbound[y], west,
             grid.column(0)[y], grid.column(1)[y]);
        grid.column(0)[y] = grid.column(0)[y] ^ grid.lane_to_west(east);
        grid.column(last)[y] = final ^ grid.lane_to_east(west);
        grid.set_ghosts(y);
    }
}

// Not inlined, so that a profile names the instruction set and the direction.
template <class Isa, Direction First, int Lines>
[[gnu::noinline]] void round(const Sheet& sheet) {
    const Grid<Isa, Lines> grid(sheet);
    open_seam(grid);
    for (Index x = 0; x < 2; ++x) ColumnWalk<Isa, First, Lines, true>(grid, x).play();
    for (Index x = 2; x < grid.columns(); ++x) ColumnWalk<Isa, First, Lines, false>(grid, x).play();
    close_seam(grid);
}

}  // namespace grove::simd
