// One round over a sheet of two or three lines, which is what a puzzle input needs. A whole column fits in
// registers, so there is no seam, no ghost line, and one store for each vector instead of four.
#pragma once

#include "walk.hpp"

namespace grove::simd {

template <class Isa, int Lines>
class Column {
public:
    // The column that has `tiles(y)` in line y.
    template <class Function>
    [[gnu::always_inline]] explicit Column(Function tiles) {
#pragma GCC unroll 4
        for (int y = 0; y < Lines; ++y) lines_[y] = tiles(y);
    }

    // Lines above and below the column are in the next band.
    [[gnu::always_inline]] Tiles<Isa> operator[](int y) const {
        if (y < 0) return lines_[y + Lines].band_above();
        if (y >= Lines) return lines_[y - Lines].band_below();
        return lines_[y];
    }

private:
    Tiles<Isa> lines_[std::size_t{Lines}];
};

template <class Isa, Direction First, int Lines>
class ColumnWalker {
    using T = Tiles<Isa>;
    using C = Column<Isa, Lines>;

public:
    [[gnu::always_inline]] explicit ColumnWalker(const Grid<Isa>& grid)
        : grid_(grid), west_side_(side(column(-3))), own_side_(side(column(-2))) {}

    template <bool Own, bool Finishes>
    [[gnu::always_inline]] void step(Index x) {
        C west = column(x - 1), here = column(x), east = column(x + 1), east_side = side(east);
        C across([&](int y) { return west[y] | here[y] | east[y]; });
        Compass<T> wish[std::size_t{Lines}];
#pragma GCC unroll 4
        for (int y = 0; y < Lines; ++y) {
            wish[y] = propose<First>(here[y],
                                     Compass<T>{across[y - 1], across[y + 1], west_side_[y], east_side[y]});
        }
        west_side_ = own_side_, own_side_ = east_side;

        // `meet` again, told by edges, which needs fewer shifts. Edge y lies below line y. Two rivals want
        // the edges on either side of one tile, and a move flips the tiles on either side of its edge.
        C northbound([&](int y) { return wish[y][North]; });
        C wanted([&](int y) { return wish[y][South] | northbound[y + 1]; });
        C crossed([&](int y) { return wanted[y] & ~(wanted[y - 1] | wanted[y + 1]); });
#pragma GCC unroll 4
        for (int y = 0; y < Lines; ++y) {
            T done = trails_[y].advance(here[y] ^ crossed[y - 1] ^ crossed[y], wish[y]);
            if constexpr (Finishes) grid_.line(y)[x - 2] = done;
        }
    }

private:
    [[nodiscard, gnu::always_inline]] C column(Index x) const {
        return C([&](int y) { return grid_.line(y)[x]; });
    }

    // The tiles for which a column to one side is blocked.
    [[gnu::always_inline]] static C side(const C& tiles) {
        return C([&](int y) { return tiles[y - 1] | tiles[y] | tiles[y + 1]; });
    }

    Grid<Isa> grid_;
    C west_side_, own_side_;
    Trail<Isa> trails_[std::size_t{Lines}];
};

template <class Isa, Direction First, int Lines>
[[gnu::noinline, gnu::flatten]] void short_round(const Sheet& sheet) {
    Grid<Isa> grid(sheet);
    walk(ColumnWalker<Isa, First, Lines>(grid), grid.columns);
    for (int y = 0; y < Lines; ++y) grid.wrap_line(y);
}

}  // namespace grove::simd
