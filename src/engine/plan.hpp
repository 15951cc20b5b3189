// What the planner decides and the player carries out.
//
//     +-- ground -------------------+    A piece reads its ground. Where that reaches into a neighbour's, or
//     into |  halo                       |    a sleeping jam, the cut makes it go wrong by three tiles a
//     round. The halo |    +-- own ------------+    |    is deep enough for a turn, and only the piece's own
//     ground is written back. |    |                   |    | |    +-------------------+    |    A cut
//     through still ground needs no halo, since taking elves away gives
//     +-----------------------------+    nobody a neighbour.
#pragma once

#include <array>
#include <vector>

#include "base/words.hpp"
#include "engine/tuning.hpp"
#include "kernel.hpp"

namespace grove::detail {

// Tiles a round. An elf steps one tile, and wakes a neighbour one further.
inline constexpr Int kUnrestSpeed = 2;

// One tile more than errors travel, so that the pairs across a cut can be seen at the end.
constexpr Int halo_for(Int rounds) { return simd::kReach * rounds + 1; }

// While no pair is this near to its edge, a piece in still ground is right for `rounds` more.
constexpr Int rim_for(Int rounds) { return kUnrestSpeed * rounds; }

struct Piece {
    // The tiles in one lane of its sheet. Only those of `ground` are filled.
    [[nodiscard]] Box lane(Int i) const {
        const Int top = tops[to_size(i)];
        return {left + i * columns, top, left + (i + 1) * columns, top + lines * kWordBits};
    }

    Box ground, own;
    Int left = 0, lanes = 0, columns = 0, lines = 0;
    std::array<Int, simd::kMostLanes> tops{};  // whole bands apart

    // Pieces of a chain have the same lines and bands, and refresh their halos from each other after every
    // turn.
    int west = -1, east = -1;  // in the plan
};

struct Plan {
    enum class Kind {
        Chains,    // pieces stay packed, and play short turns until unrest reaches a rim
        LongTurn,  // each piece is packed, played for one turn and unpacked
    };

    Kind kind = Kind::LongTurn;
    std::vector<Piece> pieces;
    Int turn = 0;
    Int most_rounds = 0;
    int threads = 1;
    bool finds_changes = false;
    bool jams_sleep = false;  // and so the grove cannot settle, whatever the pieces find
};

struct Unrest {
    std::vector<Box> pairs;    // holds every two neighbours, unless jams slept
    std::vector<Box> changes;  // holds every tile that the plan changed, if it looked
};

// What the planning of either kind starts from.
struct Brief {
    Box extent;  // holds every elf
    int threads;
    Int lanes;
    const Tuning& tuning;
};

// `pairs` holds every two neighbours. Has no pieces if they would be too large to stay packed.
Plan plan_chains(std::vector<Box> pairs, const Brief& brief);

// The pieces' own grounds share no word, and hold every tile that can change, or be in a pair, within
// `rounds`.
Plan plan_long_turn(const std::vector<Box>& pairs, Int rounds, const Brief& brief);

// The same, where `changes` holds every tile that is not as it was `rounds` ago.
Plan plan_around_jams(const std::vector<Box>& changes, Int rounds, const Brief& brief);

// For one round, in tiles. The seams add about two columns and half a line.
inline Int cost_of_sheet(Int width, Int height, Int lanes, const Tuning& tuning) {
    return (width + 2 * lanes) * (height + kWordBits / 2) + tuning.piece_overhead;
}

}  // namespace grove::detail
