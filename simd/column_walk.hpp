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
// 5. With registers to spare, columns x and x + 1 are played together as a `Twin`. The first then needs no
//    wait in `unfinished`, which saves a quarter of the stores.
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

// What a column leaves for the one two further east. It takes the 32 registers that come with three-input
// logic to hold two trails.
template <class Isa, int Lines>
struct Trail {
    static constexpr bool kInRegisters = Lines != 0 && Isa::kThreeInputLogic;
    using Kept = std::conditional_t<kInRegisters, Column<Isa, Lines>, Column<Isa, 0>>;

    Kept wall;  // what blocked it to the east, and so blocks that one to the west
    Kept eastbound;
};

// A wall is needed twice, unless east comes last. With three inputs to an instruction, working it out again
// is cheaper than a store and a load, so then it is kept only where there are registers for it.
template <class Isa, Direction First, int Lines>
inline constexpr bool kKeepsWall = after(First, 3) != East && (!Isa::kThreeInputLogic || Lines == 2);

template <class Kept>
[[gnu::always_inline]] inline void trade_places(Kept& a, Kept& b) {
    Kept was_a = a;
    a = b, b = was_a;
}

// Vector by vector, or GCC would copy through memory.
template <class Isa, int Lines>
[[gnu::always_inline]] inline void trade_places(
    Trail<Isa, Lines>& a, Trail<Isa, Lines>& b) requires Trail<Isa, Lines>::kInRegisters {
#pragma GCC unroll 3
    for (int y = 0; y < Lines; ++y) {
        trade_places(a.wall.at[y], b.wall.at[y]);
        trade_places(a.eastbound.at[y], b.eastbound.at[y]);
    }
}

// Two columns side by side, which are played as one.
template <class T>
struct Twin {
    [[gnu::always_inline]] Twin operator~() const { return {~west, ~east}; }
    [[gnu::always_inline]] Twin operator&(const Twin& b) const { return {west & b.west, east & b.east}; }
    [[gnu::always_inline]] Twin operator|(const Twin& b) const { return {west | b.west, east | b.east}; }
    [[gnu::always_inline]] Twin operator^(const Twin& b) const { return {west ^ b.west, east ^ b.east}; }

    T west, east;
};

template <class Gate, class T>
[[gnu::always_inline]] inline Twin<T> fused(Gate gate, Twin<T> spent, Twin<T> b, Twin<T> c) {
    return {fused(gate, spent.west, b.west, c.west), fused(gate, spent.east, b.east, c.east)};
}

// Plays column x into `unfinished`, moves column x - 1 from there back into the sheet, and finishes column
// x - 2. Columns 0 and 1 are `AtSeam`. A walk of `Width` 2 plays column x in place, and x + 1 into
// `unfinished`.
template <class Isa, Direction First, int Lines, int Width, bool AtSeam>
class ColumnWalk {
    using One = Tiles<Isa>;
    using T = std::conditional_t<Width == 1, One, Twin<One>>;
    static_assert(Width == 1 || !kKeepsWall<Isa, First, Lines>);

public:
    [[gnu::always_inline]] ColumnWalk(const Grid<Isa, Lines>& grid, Index x, Trail<Isa, Lines>& far,
                                      Trail<Isa, Lines>& near, Column<Isa, Lines>& unfinished)
        : grid_(grid),
          x_(x),
          last_(grid.lines() - 1),
          trail_(far),
          next_trail_(near),
          unfinished_(unfinished) {}

    [[gnu::always_inline]] void play() {
        Row top = row(0);
        above_ = band_above(row(last_)), own_ = top, below_ = row(1);
        Line far{above_.wall}, near{top.wall};
        Row bottom = band_below(top);
        T first_northbound = band_below(step<Even, true>(0, far, near));
        if (Lines == 2) below_ = bottom;
        T second_northbound = step<Odd, true>(1, near, far);

        // Two lines at a time trade places without a move.
        Index y = 2;
        for (; y + 1 < last_; y += 2) step<Even>(y, far, near), step<Odd>(y + 1, near, far);
        if (y < last_) step<Even>(y, far, near), trade_places(far, near);
        below_ = bottom;
        if constexpr (Lines != 2) step<Odd>(last_, far, near), trade_places(far, near);

        // The last two lines of each band meet the first two of the next.
        T below{}, above{}, first_flips{}, second_flips{};
        meet(far.wall, far.southbound, first_northbound, far.tiles, near.tiles, below);
        meet(top.wall, band_above(near.southbound), second_northbound, above, first_flips, second_flips);
        put(last_ - 1, far.tiles);
        put(last_, near.tiles ^ band_below(above));
        put(0, what_was_put(0) ^ first_flips ^ band_above(below));
        put(1, what_was_put(1) ^ second_flips);
    }

private:
    enum Parity { Even, Odd };

    // A line's elves in the three columns.
    struct Row {
        T west, here, east;
        T beside, wall;  // west or east; any of the three
    };

    // What a line leaves for the one two further south.
    struct Line {
        T wall;  // what blocked it to the south, and so blocks that one to the north
        T southbound{}, tiles{};
    };

    [[nodiscard, gnu::always_inline]] static T load(const One* column, const One* next, Index y) {
        if constexpr (Width == 1) return column[y];
        if constexpr (Width == 2) return {column[y], next[y]};
    }
    [[nodiscard, gnu::always_inline]] T what_was_put(Index y) const {
        if constexpr (Width == 1) return unfinished_.at[y];
        if constexpr (Width == 2) return {here_[y], unfinished_.at[y]};
    }
    [[gnu::always_inline]] void put(Index y, T tiles) {
        if constexpr (Width == 1) unfinished_.at[y] = tiles;
        if constexpr (Width == 2) here_[y] = tiles.west, unfinished_.at[y] = tiles.east;
    }

    [[nodiscard, gnu::always_inline]] T band_above(T tiles) const {
        if constexpr (Width == 1) return grid_.band_above(tiles);
        if constexpr (Width == 2) return {grid_.band_above(tiles.west), grid_.band_above(tiles.east)};
    }
    [[nodiscard, gnu::always_inline]] T band_below(T tiles) const {
        if constexpr (Width == 1) return grid_.band_below(tiles);
        if constexpr (Width == 2) return {grid_.band_below(tiles.west), grid_.band_below(tiles.east)};
    }
    [[nodiscard, gnu::always_inline]] Row band_above(const Row& row) const {
        return {band_above(row.west), {}, band_above(row.east), {}, band_above(row.wall)};
    }
    [[nodiscard, gnu::always_inline]] Row band_below(const Row& row) const {
        return {band_below(row.west), {}, band_below(row.east), {}, band_below(row.wall)};
    }

    [[nodiscard, gnu::always_inline]] Row row(Index y) const {
        T west = load(west_, here_, y), here = load(here_, east_, y), east = load(east_, far_east_, y);
        T beside = west | east;
        // Only a round that begins with north or south has another use for `beside`.
        constexpr auto kAny = [](auto a, auto b, auto c) { return a | c | b; };
        return {west, here, east, beside, First < West ? beside | here : fused(kAny, west, here, east)};
    }

    // An even line and the odd one after it share an OR.
    template <Parity P>
    [[gnu::always_inline]] static T any_of(T above, T own, T below) {
        return P == Even ? above | (own | below) : (above | own) | below;
    }

    // Column x + i meets its rivals two columns further west, or leaves that to the seam.
    [[gnu::always_inline]] void meet_west(Index i, Index y, One wall, One westbound, One eastbound,
                                          One& far_west, One& west, One& tiles) {
        One& rivals = (i == 0 ? trail_ : next_trail_).eastbound.at[y];
        if constexpr (AtSeam) {
            grid_.seam_westbound(x_ + i)[y] = westbound & ~wall;
            grid_.seam_wall()[y] = wall;
        } else {
            meet(wall, rivals, westbound, far_west, west, tiles);
        }
        rivals = eastbound;
    }

    // Plays line y, which replaces `far`, and passes on line y - 2. Lines 0 and 1 are `AtTop`, and leave it
    // to the caller to meet the hopes for the north, which are returned.
    template <Parity P, bool AtTop = false>
    [[gnu::always_inline]] T step(Index y, Line& far, Line& near) {
        T tiles = Isa::kThreeInputLogic ? own_.here
                                        : load(here_, east_, y);  // which spares one of only 16 registers
        Compass<T> blocked{far.wall, below_.wall, any_of<P>(above_.west, own_.west, below_.west),
                           any_of<P>(above_.east, own_.east, below_.east)};
        if constexpr (kKeepsWall<Isa, First, Lines>) {
            if constexpr (!AtSeam) blocked[West] = trail_.wall.at[y];
            trail_.wall.at[y] = blocked[East];
        }
        Compass<T> hope = hopes<First>(tiles, blocked, own_.beside);
        if constexpr (!AtTop) {
            meet(far.wall, far.southbound, hope[North], far.tiles, near.tiles, tiles);
            put(y - 2, far.tiles);
        }

        // The next row is loaded here, and is ready when the meeting below has been done. What the last lines
        // load from beyond the column is not used.
        above_ = own_, own_ = below_, below_ = row(y + 2);
        One west = unfinished_.at[y];
        if constexpr (Width == 1) {
            meet_west(0, y, blocked[West], hope[West], hope[East], far_west_[y], west, tiles);
        } else {
            meet_west(0, y, blocked[West].west, hope[West].west, hope[East].west, far_west_[y], west,
                      tiles.west);
            meet_west(1, y, blocked[West].east, hope[West].east, hope[East].east, west, tiles.west,
                      tiles.east);
        }
        west_[y] = west;
        far = {blocked[South], hope[South], tiles};
        return hope[North];
    }

    Grid<Isa, Lines> grid_;
    Index x_, last_;
    One *far_west_ = grid_.column(x_ - 2), *west_ = grid_.column(x_ - 1), *here_ = grid_.column(x_),
        *east_ = grid_.column(x_ + 1), *far_east_ = grid_.column(x_ + 2);
    Trail<Isa, Lines>&trail_, &next_trail_;
    Column<Isa, Lines>& unfinished_;
    Row above_{}, own_{}, below_{};
};

}  // namespace grove::simd
