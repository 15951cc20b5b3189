// A piece is ground that one thread plays for some rounds without hearing from any other.
//
//     +-- ground -----------+    It reads its ground, and writes back only its own. A cut into a neighbour's
//     |  halo               |    ground or a sleeping jam makes it go wrong by three tiles a round, so the
//     |    +-- own ----+    |    halo is as deep as that for a turn.
//     |    |           |    |
//     |    +-----------+    |    A cut through still ground needs no halo, since taking elves away makes
//     +---------------------+    no pair. It only has to stay ahead of the unrest.
#pragma once

#include "base/words.hpp"
#include "kernel.hpp"

namespace grove::detail {

struct Piece {
    Box ground, own;
};

// After this many rounds the order of directions has come round.
inline constexpr Int kDirections = 4;

// Unrest spreads by two tiles a round: an elf steps one, and wakes a neighbour one further.
constexpr Int spread_in(Int rounds) { return 2 * rounds; }

// How far a tile can affect others.
constexpr Int reach_in(Int rounds) { return simd::kReach * rounds; }

// One tile more than errors travel, so that the pairs across a cut can be seen at the end.
constexpr Int halo_for(Int rounds) { return reach_in(rounds) + 1; }

// How a plan ended.
struct Outcome {
    Int rounds = 0;  // in which an elf moved
    bool settled = false;
};

// The figures of a round, as far as the pieces count them on their own ground.
struct Tally {
    Int round, moved = 0;
    Box bounds{};
};

}  // namespace grove::detail
