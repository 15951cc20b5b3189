// Where a sheet has unrest.
#pragma once

#include "grid.hpp"

namespace grove::simd {

// Goes up through lines `first` to `end` of column x. For each it tells which bands have the top left of two
// by two tiles with two elves or more: two side by side in this line, or one here and one in the line below.
template <class Isa, int Lines>
class PairFinder {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] PairFinder(const Grid<Isa, Lines>& grid, Index x, Index end)
        : left_(grid.column(x)),
          right_(grid.column(x + 1)),
          below_(end == grid.lines() ? (left_[0] | right_[0]).band_below() : left_[end] | right_[end]) {}

    [[gnu::always_inline]] T in_line(Index y) {
        T either = left_[y] | right_[y], found = (left_[y] & right_[y]) | (either & below_);
        below_ = either;
        return found;
    }

private:
    const T *left_, *right_;
    T below_;
};

template <class Isa, int Lines>
[[gnu::always_inline]] inline Tiles<Isa> pairs_in(const Grid<Isa, Lines>& grid, Index x, Index first,
                                                  Index end) {
    PairFinder finder(grid, x, end);
    Tiles<Isa> pairs{};
    Index y = end - 1;
    for (; y > first; y -= 2) {  // halves the chain of ORs, which is what takes the time
        Tiles<Isa> lower = finder.in_line(y);
        pairs = pairs | (lower | finder.in_line(y - 1));
    }
    return y == first ? pairs | finder.in_line(y) : pairs;
}

template <class Isa, int Lines>
[[gnu::always_inline]] inline Tiles<Isa> own_pairs_in(const SheetView& sheet, const Grid<Isa, Lines>& grid,
                                                      Index x, Index first, Index end) {
    using T = Tiles<Isa>;
    PairFinder finder(grid, x, end);
    T pairs{};
#pragma GCC unroll 3
    for (Index y = end - 1; y >= first; --y) pairs = pairs | (finder.in_line(y) & T::at(sheet.own_lines)[y]);
    return pairs & T::at(sheet.own_columns)[x];
}

// The lines at which the parts of a band start, and at which the last one ends.
template <class Isa>
struct Parts {
    [[gnu::always_inline]] Parts(Index lines, Index count) {
        for (Index part = 0; part <= count; ++part) start[part] = lines * part / count;
    }

    Index start[kMostParts + 1];
};

// Fills a survey with `find(x, first_line, end_line)`. In a short sheet each line is a part.
template <class Isa, int Lines, class Find>
[[gnu::always_inline]] inline void fill_survey(const Grid<Isa, Lines>& grid, const Survey& survey,
                                               Find find) {
    using T = Tiles<Isa>;
    const Index count = Lines != 0 ? Lines : survey.parts, group_columns = survey.group_columns;
    const Parts<Isa> parts(grid.lines(), count);
    T *by_column = T::at(survey.by_column), *by_group = T::at(survey.by_group);
    for (Index x = 0; x < grid.columns(); by_group += count) {
        T in_group[kMostParts]{};
        for (const Index end = x + group_columns; x < end && x < grid.columns(); ++x) {
            T in_column{};
#pragma GCC unroll 4
            for (Index part = 0; part < count; ++part) {
                T found =
                    Lines != 0 ? find(x, part, part + 1) : find(x, parts.start[part], parts.start[part + 1]);
                in_group[part] = in_group[part] | found;
                in_column = in_column | found;
            }
            by_column[x] = in_column;
        }
#pragma GCC unroll 4
        for (Index part = 0; part < count; ++part) by_group[part] = in_group[part];
    }
}

template <class Isa>
void find_pairs(const SheetView& sheet, const Survey& survey) {
    with_lines(
        sheet, [&]<int Lines>() __attribute__((always_inline)) {
            const Grid<Isa, Lines> grid(sheet);
            fill_survey(
                grid, survey, [&](Index x, Index first, Index end) __attribute__((always_inline)) {
                    return own_pairs_in(sheet, grid, x, first, end);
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
