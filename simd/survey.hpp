// Where a sheet has unrest.
#pragma once

#include "grid.hpp"

namespace grove::simd {

// The bands that have the top left of a pair in column x, from line `first` up to `end`.
// `OwnOnly` leaves out those in the halo.
template <bool OwnOnly, class Isa, int Lines>
[[gnu::always_inline]] inline Tiles<Isa> pairs_in(const SheetView& sheet, const Grid<Isa, Lines>& grid,
                                                  Index x, Index first, Index end) {
    using T = Tiles<Isa>;
    // Two by two tiles hold a pair if two stand side by side in the upper line, or one in each line.
    const T *left = grid.column(x), *right = grid.column(x + 1);
    T pairs{}, below = end == grid.lines() ? grid.band_below(left[0] | right[0]) : left[end] | right[end];
#pragma GCC unroll 3
    for (Index y = end - 1; y >= first; --y) {
        T either = left[y] | right[y], found = (left[y] & right[y]) | (either & below);
        pairs = pairs | (OwnOnly ? found & T::at(sheet.own_lines)[y] : found), below = either;
    }
    return OwnOnly ? pairs & T::at(sheet.own_columns)[x] : pairs;
}

// Fills a survey with `find(x, first_line, end_line)`. In a short sheet each line is a layer.
template <class Isa, int Lines, class Find>
[[gnu::always_inline]] inline void fill_survey(const Grid<Isa, Lines>& grid, const Survey& survey,
                                               Find find) {
    using T = Tiles<Isa>;
    const Index count = Lines != 0 ? Lines : survey.layers, group_columns = survey.group_columns;
    Index start[kMostLayers + 1];  // of each layer, and then the end of the last
    for (Index layer = 0; layer <= count; ++layer) start[layer] = grid.lines() * layer / count;
    T *by_column = T::at(survey.by_column), *by_group = T::at(survey.by_group);
    for (Index x = 0; x < grid.columns(); by_group += count) {
        T in_group[kMostLayers]{};
        for (const Index end = x + group_columns; x < end && x < grid.columns(); ++x) {
            T in_column{};
#pragma GCC unroll 4
            for (Index layer = 0; layer < count; ++layer) {
                T found = Lines != 0 ? find(x, layer, layer + 1) : find(x, start[layer], start[layer + 1]);
                in_group[layer] = in_group[layer] | found;
                in_column = in_column | found;
            }
            by_column[x] = in_column;
        }
#pragma GCC unroll 4
        for (Index layer = 0; layer < count; ++layer) by_group[layer] = in_group[layer];
    }
}

template <class Isa>
void find_pairs(const SheetView& sheet, const Survey& survey) {
    with_grid<Isa>(sheet, [&](const auto& grid) {
        fill_survey(
            grid, survey, [&](Index x, Index first, Index end) __attribute__((always_inline)) {
                return pairs_in<true>(sheet, grid, x, first, end);
            });
    });
}

template <class Isa>
void find_changes(const SheetView& sheet, const Word* earlier, const Survey& survey) {
    using T = Tiles<Isa>;
    const Grid<Isa> grid(sheet);
    fill_survey(
        grid, survey, [&](Index x, Index first, Index end) __attribute__((always_inline)) {
            const T *now = grid.column(x), *then = T::at(earlier) + x * grid.lines();
            T changes{};
            for (Index y = first; y < end; ++y)
                changes = changes | ((now[y] ^ then[y]) & T::at(sheet.own_lines)[y]);
            return changes & T::at(sheet.own_columns)[x];
        });
}

}  // namespace grove::simd
