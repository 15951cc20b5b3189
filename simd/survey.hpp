// Where a sheet has unrest.
#pragma once

#include "grid.hpp"

namespace grove::simd {

enum class Among { OwnTiles, AllTiles };

// The bands in which column x has the top left of two by two tiles with two elves or more.
template <Among Where, class Isa, int Lines>
[[gnu::always_inline]] inline Tiles<Isa> pairs_in_column(const Grid<Isa, Lines>& grid, Index x) {
    const Tiles<Isa>*left = grid.column(x), *right = grid.column(x + 1);
    Tiles<Isa> pairs{}, below = (left[0] | right[0]).band_below();
    for (Index y = grid.lines() - 1; y >= 0; --y) {
        Tiles<Isa> either = left[y] | right[y];
        Tiles<Isa> found = (left[y] & right[y]) | (either & below);
        pairs = pairs | (Where == Among::OwnTiles ? found & grid.own_line(y) : found);
        below = either;
    }
    return Where == Among::OwnTiles ? pairs & grid.own_column(x) : pairs;
}

template <class Isa>
bool find_pairs(const Sheet& sheet, const Word* rim, Word* bands) {
    return with_lines(sheet, [&]<int Lines>() {
        const Grid<Isa, Lines> grid(sheet);
        Tiles<Isa> in_rim{};
        for (Index x = 0; x < grid.columns(); ++x) {
            Tiles<Isa> pairs = pairs_in_column<Among::OwnTiles>(grid, x);
            in_rim = in_rim | (pairs & Tiles<Isa>::at(rim)[x]);
            Tiles<Isa>::at(bands)[x] = pairs;
        }
        return in_rim.any();
    });
}

template <class Isa>
void find_changes(const Sheet& sheet, const Word* earlier_tiles, Word* bands) {
    const Grid<Isa> grid(sheet);
    const Tiles<Isa>* earlier = Tiles<Isa>::at(earlier_tiles);
    for (Index x = 0; x < grid.columns(); ++x, earlier += grid.lines()) {
        Tiles<Isa> changes{};
        for (Index y = 0; y < grid.lines(); ++y)
            changes = changes | ((grid.column(x)[y] ^ earlier[y]) & grid.own_line(y));
        Tiles<Isa>::at(bands)[x] = changes & grid.own_column(x);
    }
}

}  // namespace grove::simd
