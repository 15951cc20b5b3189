// One column of a round, from top to bottom.
//
// In plain form a round is two passes over the vectors v[x][y] of a sheet:
//
//     for every vector:
//         blocked[North] = v[x-1][y-1] | v[x][y-1] | v[x+1][y-1]     a *wall*; likewise for the other three
//         hope[x][y]     = hopes(v[x][y], blocked)                    rule.hpp
//     for every vector:
//         meet(hope[x][y-1][South], hope[x][y+1][North])              the two that want this tile, along each
//         meet(hope[x-1][y][East],  hope[x+1][y][West])               axis, cancel; one alone flips two tiles
//
// That stores five vectors for each and loads a dozen. The walk below does the same in one pass and in place:
//
// 1. A vector meets its rivals as soon as both have their hopes, so it looks only back: two lines north and
//    two columns west. Hopes for the south wait in registers (`Line`), and those for the east on a `Trail`.
// 2. The wall that blocks a tile to the south is the one that blocks the tile two further south to the north.
//    So each wall is worked out once, and waits beside the hopes. The same goes for east and west.
// 3. Column x + 1 has to see column x as it was. So the new tiles of column x wait in `unfinished`, and go
//    into the sheet while the walk is in column x + 1.
// 4. The first two lines and columns have their rivals across a seam, at the far end. They meet them last.
//
//         column   x-2        x-1         x         x+1
//                finished   going back   played    only read
//                here       into sheet   here
#pragma once

#include "grid.hpp"
#include "rule.hpp"

namespace grove::simd {

// A vector for each line: in registers if the lines are few, and else in a working column of the sheet.
template <class Isa, int Lines>
struct Column {
    [[gnu::always_inline]] explicit Column(Tiles<Isa>* /*memory*/) {}
    Tiles<Isa> at[std::size_t{Lines}]{};
};

template <class Isa>
struct Column<Isa, 0> {
    [[gnu::always_inline]] explicit Column(Tiles<Isa>* memory) : at(memory) {}
    Tiles<Isa>* at;
};

// What a column leaves for the one two further east.
template <class Isa, int Lines>
struct Trail {
    Column<Isa, Lines> wall;  // what blocked it to the east, and so blocks that one to the west
    Column<Isa, Lines> eastbound;
};

// Nobody asks whether the last direction is blocked. And with three inputs to an instruction, working a wall
// out again is cheaper than a store and a load.
template <class Isa, Direction First>
inline constexpr bool kKeepsWall = after(First, 3) != East && !Isa::kThreeInputLogic;

template <class Kept>
[[gnu::always_inline]] inline void trade_places(Kept& a, Kept& b) {
    Kept was_a = a;
    a = b, b = was_a;
}

// Vector by vector, or GCC would copy through memory.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void trade_places(Trail<Isa, Lines>& a,
                                                Trail<Isa, Lines>& b) requires(Lines != 0) {
#pragma GCC unroll 3
    for (int y = 0; y < Lines; ++y) {
        trade_places(a.wall.at[y], b.wall.at[y]);
        trade_places(a.eastbound.at[y], b.eastbound.at[y]);
    }
}

// Plays column x into `unfinished`, moves column x - 1 from there back into the sheet,
// and finishes column x - 2. Columns 0 and 1 are `AtSeam`.
template <class Isa, Direction First, int Lines, bool AtSeam>
class ColumnWalk {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] ColumnWalk(const Grid<Isa, Lines>& grid, Index x, Trail<Isa, Lines>& trail,
                                      Column<Isa, Lines>& unfinished)
        : last_(grid.lines() - 1),
          far_west_(grid.column(x - 2)),
          west_(grid.column(x - 1)),
          here_(grid.column(x)),
          east_(grid.column(x + 1)),
          seam_westbound_(grid.seam_westbound(x)),
          seam_wall_(grid.seam_wall()),
          trail_(trail),
          unfinished_(unfinished) {}

    [[gnu::always_inline]] void play() {
        Row top = row(0);
        above_ = row(last_).band_above(), own_ = top;
        Line far{above_.wall}, near{top.wall};
        T first_northbound = open<Even>(0, far, row(1));
        T second_northbound = open<Odd>(1, near, Lines == 2 ? top.band_below() : row(2));

        // Two lines at a time trade places without a move.
        Index y = 2;
        for (; y + 1 < last_; y += 2) {
            step<Even>(y, far, near, row(y + 1));
            step<Odd>(y + 1, near, far, row(y + 2));
        }
        if (y < last_) {
            step<Even>(y, far, near, row(y + 1));
            trade_places(far, near);
        }
        if constexpr (Lines != 2) {
            step<Odd>(last_, far, near, top.band_below());
            trade_places(far, near);
        }

        // The last two lines of each band meet the first two of the next.
        T below{}, above{}, first_flips{}, second_flips{};
        meet(far.wall, far.southbound, first_northbound.band_below(), far.tiles, near.tiles, below);
        meet(top.wall, near.southbound.band_above(), second_northbound, above, first_flips, second_flips);
        unfinished_.at[last_ - 1] = far.tiles;
        unfinished_.at[last_] = near.tiles ^ above.band_below();
        unfinished_.at[0] = unfinished_.at[0] ^ first_flips ^ below.band_above();
        unfinished_.at[1] = unfinished_.at[1] ^ second_flips;
    }

private:
    enum Parity { Even, Odd };

    // A line's elves in the three columns.
    struct Row {
        T west, east;
        T beside, wall;  // west or east; any of the three

        [[nodiscard, gnu::always_inline]] Row band_above() const {
            return {west.band_above(), east.band_above(), {}, wall.band_above()};
        }
        [[nodiscard, gnu::always_inline]] Row band_below() const {
            return {west.band_below(), east.band_below(), {}, wall.band_below()};
        }
    };

    // What a line leaves for the one two further south.
    struct Line {
        T wall;  // what blocked it to the south, and so blocks that one to the north
        T southbound{}, tiles{};
    };

    [[nodiscard, gnu::always_inline]] Row row(Index y) const {
        T west = west_[y], east = east_[y], beside = west | east;
        return {west, east, beside, beside | here_[y]};
    }

    // An even line and the odd one after it share an OR.
    template <Parity P>
    [[gnu::always_inline]] static T any_of(T above, T own, T below) {
        return P == Even ? above | (own | below) : (above | own) | below;
    }

    // Plays line y but for its moves north and south.
    // It replaces `line`, and returns its hopes for the north.
    template <Parity P>
    [[gnu::always_inline]] T open(Index y, Line& line, Row below) {
        T tiles = here_[y];
        Compass<T> blocked{
            line.wall, below.wall,
            kKeepsWall<Isa, First> ? trail_.wall.at[y] : any_of<P>(above_.west, own_.west, below.west),
            any_of<P>(above_.east, own_.east, below.east)};
        if constexpr (kKeepsWall<Isa, First>) trail_.wall.at[y] = blocked[East];

        Compass<T> hope = hopes<First>(tiles, blocked, own_.beside);
        T west = unfinished_.at[y];  // no sooner, or GCC would spill
        if constexpr (AtSeam) {
            seam_westbound_[y] = hope[West];
            seam_wall_[y] = blocked[West];
        } else {
            meet(blocked[West], trail_.eastbound.at[y], hope[West], far_west_[y], west, tiles);
        }
        trail_.eastbound.at[y] = hope[East];
        west_[y] = west;
        line = {below.wall, hope[South], tiles};
        above_ = own_, own_ = below;
        return hope[North];
    }

    // Plays line y, which replaces `far`, and passes on line y - 2.
    template <Parity P>
    [[gnu::always_inline]] void step(Index y, Line& far, Line& near, Row below) {
        Line rival = far;
        T northbound = open<P>(y, far, below);
        meet(rival.wall, rival.southbound, northbound, rival.tiles, near.tiles, far.tiles);
        unfinished_.at[y - 2] = rival.tiles;
    }

    Index last_;
    T *far_west_, *west_, *here_, *east_, *seam_westbound_, *seam_wall_;
    Trail<Isa, Lines>& trail_;
    Column<Isa, Lines>& unfinished_;
    Row above_{}, own_{};
};

}  // namespace grove::simd
