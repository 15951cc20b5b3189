// Where a sheet has unrest.
#pragma once

#include "grid.hpp"

namespace grove::simd {

// The bands in which these lines of column x have the top left of two by two tiles with two elves or more.
template <class Isa, int Lines>
[[gnu::always_inline]] inline Tiles<Isa> pairs_in(const Grid<Isa, Lines>& grid, Index x, Index first,
                                                  Index end, const Word* own_lines) {
    using T = Tiles<Isa>;
    const T *left = grid.column(x), *right = grid.column(x + 1);
    T pairs{}, below = end == grid.lines() ? (left[0] | right[0]).band_below() : left[end] | right[end];
    const auto in_line = [&](Index y) __attribute__((always_inline)) {
        T either = left[y] | right[y], found = (left[y] & right[y]) | (either & below);
        below = either;
        return found;
    };
    Index y = end - 1;
    if (own_lines != nullptr) {
        for (; y >= first; --y) pairs = pairs | (in_line(y) & T::at(own_lines)[y]);
        return pairs;
    }
    for (; y > first; y -= 2) {  // halves the chain of ORs, which is what takes the time
        T lower = in_line(y);
        pairs = pairs | (lower | in_line(y - 1));
    }
    return y == first ? pairs | in_line(y) : pairs;
}

// The lines at which the parts of a band start, and at which the last one ends.
template <class Isa>
struct Parts {
    [[gnu::always_inline]] Parts(const Sheet& sheet, const Survey& survey) : count(survey.parts) {
        for (Index part = 0; part <= count; ++part) start[part] = sheet.lines * part / count;
    }

    Index count, start[kMostParts + 1];
};

// Stores `find(x, first_line, end_line)` for each part of each column.
template <class Isa, class Find>
[[gnu::always_inline]] inline void survey_parts(const Sheet& sheet, const Survey& survey, Find find) {
    const Parts<Isa> parts(sheet, survey);
    Tiles<Isa>* found = Tiles<Isa>::at(survey.found);
    for (Index x = 0; x < sheet.columns; ++x) {
        for (Index part = 0; part < parts.count; ++part)
            *found++ =
                find(x, parts.start[part], parts.start[part + 1]) & Tiles<Isa>::at(survey.own_columns)[x];
    }
}

template <class Isa>
void find_pairs(const Sheet& sheet, const Survey& survey) {
    const Grid<Isa> grid(sheet);
    survey_parts<Isa>(
        sheet, survey, [&](Index x, Index first, Index end) __attribute__((always_inline)) {
            return pairs_in(grid, x, first, end, survey.own_lines);
        });
}

template <class Isa>
void find_changes(const Sheet& sheet, const Survey& survey, const Word* earlier_tiles) {
    using T = Tiles<Isa>;
    const Grid<Isa> grid(sheet);
    survey_parts<Isa>(
        sheet, survey, [&](Index x, Index first, Index end) __attribute__((always_inline)) {
            const T *now = grid.column(x), *earlier = T::at(earlier_tiles) + x * grid.lines();
            T changes{};
            for (Index y = first; y < end; ++y)
                changes = changes | ((now[y] ^ earlier[y]) & T::at(survey.own_lines)[y]);
            return changes;
        });
}

// Few columns have a pair even in the same band as the rim, and only those are looked at part by part.
template <class Isa>
bool pair_in_rim(const Sheet& sheet, const Survey& survey) {
    using T = Tiles<Isa>;
    return with_lines(
        sheet, [&]<int Lines>() __attribute__((always_inline)) {
            const Grid<Isa, Lines> grid(sheet);
            const T *rim = T::at(survey.rim), *own_columns = T::at(survey.own_columns);
            if constexpr (Lines != 0) {  // one part to a band
                T found{};
                for (Index x = 0; x < grid.columns(); ++x)
                    found = found | (pairs_in(grid, x, 0, Lines, nullptr) & own_columns[x] & rim[x]);
                return found.any();
            }
            const Parts<Isa> parts(sheet, survey);
            for (Index x = 0; x < grid.columns(); ++x, rim += parts.count) {
                T pairs = pairs_in(grid, x, 0, grid.lines(), nullptr) & own_columns[x];
                // What is not rim is one range of rows,
                // so a band with any rim has it in its first part or its last.
                if (!(pairs & (rim[0] | rim[parts.count - 1])).any()) continue;
                for (Index part = 0; part < parts.count; ++part) {
                    T suspects = pairs & rim[part];
                    if (suspects.any() &&
                        (suspects & pairs_in(grid, x, parts.start[part], parts.start[part + 1], nullptr))
                            .any())
                        return true;
                }
            }
            return false;
        });
}

}  // namespace grove::simd
