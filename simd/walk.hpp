// The walk from west to east that both kinds of round make.
#pragma once

#include "grid.hpp"
#include "rule.hpp"

namespace grove::simd {

// The last two columns of a line, whose elves may yet meet a rival from the east.
template <class Isa>
class Trail {
public:
    // Takes in the next column and gives back the one that is two further west.
    [[gnu::always_inline]] Tiles<Isa> advance(Tiles<Isa> tiles, const Compass<Tiles<Isa>>& wish) {
        Tiles<Isa> done = far_;
        meet(far_eastbound_, wish[West], done, near_, tiles);
        far_ = near_, near_ = tiles;
        far_eastbound_ = near_eastbound_, near_eastbound_ = wish[East];
        return done;
    }

private:
    Tiles<Isa> far_{}, near_{}, far_eastbound_{}, near_eastbound_{};
};

// Calls `step<Own, Finishes>(x)` from two ghost columns before the first column to two after the last. Only
// the sheet's own columns take part in moves north and south. Each step finishes column x - 2, if there is
// one.
template <class Walker>
[[gnu::always_inline]] inline void walk(Walker walker, Index columns) {
    walker.template step<false, false>(-2);
    walker.template step<false, false>(-1);
    walker.template step<true, false>(0);
    walker.template step<true, false>(1);
    for (Index x = 2; x < columns; ++x) walker.template step<true, true>(x);
    walker.template step<false, true>(columns);
    walker.template step<false, true>(columns + 1);
}

}  // namespace grove::simd
