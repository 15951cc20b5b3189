// The seam between the last column of each lane and the first of the next.
#pragma once

#include "grid.hpp"

namespace grove::simd {

template <class Isa, int Lines>
class Seam {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] explicit Seam(const SheetView& sheet)
        : before_fold_(sheet.steps[0]), after_fold_(sheet.steps[1]), fold_(T::load(sheet.fold)) {}

    // For each lane, what the next one to that side has in the same rows.
    // Where it has none there is empty ground.
    [[nodiscard, gnu::always_inline]] T lane_to_west(T tiles) const {
        tiles = tiles.lanes_up();
        if constexpr (Lines != 0) return tiles & before_fold_.joined;
        return before_fold_.eastwards(tiles) | after_fold_.eastwards(tiles);
    }
    [[nodiscard, gnu::always_inline]] T lane_to_east(T tiles) const {
        if constexpr (Lines != 0) return (tiles & before_fold_.joined).lanes_down();
        return (before_fold_.westwards(tiles) | after_fold_.westwards(tiles)).lanes_down();
    }

    [[gnu::always_inline]] void set_ghosts(const Grid<Isa, Lines>& grid) const {
        const Index last = grid.lines() - 1;
        T *west = grid.column(-1), *east = grid.column(grid.columns());
#pragma GCC unroll 3
        for (Index y = 0; y <= last; ++y) {
            west[y] = lane_to_west(grid.column(grid.columns() - 1)[y]);
            east[y] = lane_to_east(grid.column(0)[y]);
        }
        if constexpr (Lines == 0) west[last] = ~fold_ & west[last], east[last] = ~fold_ & east[last];
    }

private:
    // Copies, which the compiler need not load again after every store.
    struct Step {
        [[gnu::always_inline]] explicit Step(const Steps& steps)
            : lower(T::load(steps.lower)), higher(T::load(steps.higher)), joined(T::load(steps.joined)) {}

        [[nodiscard, gnu::always_inline]] T eastwards(T tiles) const {
            return tiles >> lower << higher & joined;
        }
        [[nodiscard, gnu::always_inline]] T westwards(T tiles) const {
            return (tiles & joined) << lower >> higher;
        }

        T lower, higher, joined;
    };

    Step before_fold_, after_fold_;
    T fold_;
};

}  // namespace grove::simd
