// Whether unrest has come near the edge of a sheet.
#pragma once

#include "survey.hpp"

namespace grove::simd {

template <class Isa, int Lines>
[[gnu::always_inline]] inline bool has_elf_on(const Grid<Isa, Lines>& grid, const Tiles<Isa>* marks) {
    Tiles<Isa> found[std::size_t{Lines}]{},
        any{};  // a chain of ORs for each line, so that they run side by side
    const Index columns = grid.columns();
#pragma GCC unroll 4
    for (Index x = 0; x < columns; ++x) {
#pragma GCC unroll 3
        for (Index y = 0; y < Lines; ++y) found[y] = found[y] | (grid.column(x)[y] & marks[x * Lines + y]);
    }
#pragma GCC unroll 3
    for (Index y = 0; y < Lines; ++y) any = any | found[y];
    return any.any();
}

// Few columns have a pair even in the same band as a mark, and only those are looked at part by part.
template <class Isa>
bool has_pair_on(const SheetView& sheet, const Tiles<Isa>* marks, Index count) {
    using T = Tiles<Isa>;
    const Grid<Isa> grid(sheet);
    const Parts<Isa> parts(sheet.lines, count);
    for (Index x = 0; x < grid.columns(); ++x, marks += count) {
        T pairs = pairs_in(grid, x, 0, grid.lines());
        if (!(pairs & (marks[0] | marks[count - 1])).any()) continue;
        for (Index part = 0; part < count; ++part) {
            T suspects = pairs & marks[part];
            if (suspects.any() &&
                (suspects & pairs_in(grid, x, parts.start[part], parts.start[part + 1])).any())
                return true;
        }
    }
    return false;
}

template <class Isa, int Lines>
[[gnu::always_inline]] inline bool is_reached(const SheetView& sheet, const Grid<Isa, Lines>& grid,
                                              const RimView& rim) {
    if constexpr (Lines != 0) {
        return has_elf_on(grid, Tiles<Isa>::at(rim.marks));
    } else {
        return has_pair_on(sheet, Tiles<Isa>::at(rim.marks), rim.parts);
    }
}

template <class Isa>
bool rim_is_reached(const SheetView& sheet, const RimView& rim) {
    return with_lines(
        sheet, [&]<int Lines>() __attribute__((always_inline)) {
            return is_reached(sheet, Grid<Isa, Lines>(sheet), rim);
        });
}

}  // namespace grove::simd
