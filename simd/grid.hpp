// A sheet as vectors.
#pragma once

#include "tiles.hpp"

namespace grove::simd {

// `Lines` is the sheet's height where that is known to the compiler, and else 0.
template <class Isa, int Lines = 0>
class Grid {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] explicit Grid(const Sheet& sheet)
        : sheet_(sheet), tiles_(T::at(sheet.tiles)), columns_(sheet.columns), lines_(sheet.lines) {}

    [[nodiscard, gnu::always_inline]] Index columns() const { return columns_; }
    [[nodiscard, gnu::always_inline]] Index lines() const { return Lines != 0 ? Lines : lines_; }

    // Columns -1 and `columns()` are ghosts: copies of the nearest column in the lane to that side.
    [[nodiscard, gnu::always_inline]] T* column(Index x) const { return tiles_ + x * lines(); }
    [[nodiscard, gnu::always_inline]] T* working_column(Index i) const { return column(-2 - i); }

    [[nodiscard, gnu::always_inline]] T own_column(Index x) const { return T::at(sheet_.own_columns)[x]; }
    [[nodiscard, gnu::always_inline]] T own_line(Index y) const { return T::at(sheet_.own_lines)[y]; }

    // For each lane, what the next one to that side has in the same rows. Beyond the last there is empty
    // ground.
    [[nodiscard, gnu::always_inline]] T lane_to_west(T tiles) const {
        return tiles.lanes_up() >> T::load(sheet_.lower) << T::load(sheet_.higher);
    }
    [[nodiscard, gnu::always_inline]] T lane_to_east(T tiles) const {
        return (tiles << T::load(sheet_.lower) >> T::load(sheet_.higher)).lanes_down();
    }

    [[gnu::always_inline]] void set_ghosts(Index y) const {
        column(-1)[y] = lane_to_west(column(columns() - 1)[y]);
        column(columns())[y] = lane_to_east(column(0)[y]);
    }

private:
    const Sheet& sheet_;
    T* tiles_;  // copies, which the compiler need not load again after every store
    Index columns_, lines_;
};

// Calls `work<Lines>()`. A puzzle input has two or three lines, and loops that short have to be unrolled.
template <class Work>
[[gnu::always_inline]] inline auto with_lines(const Sheet& sheet, Work work) {
    switch (sheet.lines) {
        case 2: return work.template operator()<2>();
        case 3: return work.template operator()<3>();
        default: return work.template operator()<0>();
    }
}

}  // namespace grove::simd
