// A sheet as vectors.
#pragma once

#include "tiles.hpp"

namespace grove::simd {

// `Lines` is the sheet's height where that is known to the compiler, and else 0.
template <class Isa, int Lines = 0>
class Grid {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] explicit Grid(const SheetView& sheet)
        : has_split_strips_(sheet.has_split_strips),
          tiles_(T::at(sheet.tiles)),
          columns_(sheet.columns),
          lines_(sheet.lines) {}

    [[nodiscard, gnu::always_inline]] Index columns() const { return columns_; }
    [[nodiscard, gnu::always_inline]] Index lines() const { return Lines != 0 ? Lines : lines_; }

    // Columns -1 and `columns()` are ghosts: copies of the nearest column in the strip to that side.
    [[nodiscard, gnu::always_inline]] T* column(Index x) const { return tiles_ + x * lines(); }
    [[nodiscard, gnu::always_inline]] T* working_column(Index i) const { return column(-5 - i); }

    // What columns 0 and 1 leave for the seam: their hopes for the west, and what blocks column 1 there.
    [[nodiscard, gnu::always_inline]] T* seam_westbound(Index x) const { return column(-2 - (x & 1)); }
    [[nodiscard, gnu::always_inline]] T* seam_wall() const { return column(-4); }

    // The same place in the next band. It may be in the next lane, or be the empty row that ends a strip.
    [[nodiscard, gnu::always_inline]] T band_above(T tiles) const {
        return Lines == 0 && has_split_strips_ ? tiles << 1 | tiles.lanes_up() >> (kWordBits - 1)
                                               : tiles << 1;
    }
    [[nodiscard, gnu::always_inline]] T band_below(T tiles) const {
        return Lines == 0 && has_split_strips_ ? tiles >> 1 | tiles.lanes_down() << (kWordBits - 1)
                                               : tiles >> 1;
    }

private:
    bool has_split_strips_;
    T* tiles_;  // copies, which the compiler need not load again after every store
    Index columns_, lines_;
};

// Calls `work(grid)`. A puzzle input has two or three lines, and loops that short have to be unrolled.
template <class Isa, class Work>
[[gnu::always_inline]] inline auto with_grid(const SheetView& sheet, Work work) {
    static_assert(kShortLines == 3);
    switch (sheet.lines) {
        case 2: return work(Grid<Isa, 2>(sheet));
        case 3: return work(Grid<Isa, 3>(sheet));
        default: return work(Grid<Isa, 0>(sheet));
    }
}

}  // namespace grove::simd
