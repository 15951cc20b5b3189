// What the planner decides and the player carries out.
//
//     +-- ground -----------+    A piece reads its ground, and writes back only its own. A cut into a
//     |  halo               |    neighbour's ground or a sleeping jam makes it go wrong by three tiles a
//     |    +-- own ----+    |    round, so the halo is as deep as that for a turn.
//     |    |           |    |
//     |    +-----------+    |    A cut through still ground needs no halo, since taking elves away gives
//     +---------------------+    nobody a neighbour.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/words.hpp"
#include "engine/tuning.hpp"
#include "grove/options.hpp"
#include "kernel.hpp"

namespace grove::detail {

// Tiles a round. An elf steps one tile, and wakes a neighbour one further.
inline constexpr Int kUnrestSpeed = 2;

// One tile more than errors travel, so that the pairs across a cut can be seen at the end.
constexpr Int halo_for(Int rounds) { return simd::kReach * rounds + 1; }

// While no pair is this near to its edge, a piece in still ground is right for `rounds` more.
constexpr Int rim_for(Int rounds) { return kUnrestSpeed * rounds; }

// The ground that one lane of a sheet holds, or one half of a folded sheet's lane.
struct Strip {
    Int top = 0;  // of the lane's band 0, whether the strip has that or not
    Int first_band = 0, end_band = kWordBits;

    [[nodiscard]] Word bands() const { return bits_between(first_band, end_band); }
    friend bool operator==(const Strip&, const Strip&) = default;
};

struct Piece {
    // Strips lie side by side, and strip i is in lane `i % lanes`. This is where that whole lane lies for it.
    [[nodiscard]] Box frame(Int i) const {
        const Int top = strip(i).top;
        return {left + i * columns, top, left + (i + 1) * columns, top + lines * kWordBits};
    }

    // An empty row parts a strip from the one in the bands below it.
    [[nodiscard]] Box ground_in(Int i) const {
        const auto [top, first_band, end_band] = strip(i);
        return ground & Box{frame(i).left, top + first_band * lines, frame(i).right,
                            top + end_band * lines - (end_band < kWordBits ? 1 : 0)};
    }

    // Calls `visit(box)` for its own ground: at once if the strips are level, and else for each.
    template <class Visit>
    void for_own_ground(Visit visit) const {
        if (is_level()) return visit(own);
        for (Int i = 0; i < strip_count; ++i) visit(own & ground_in(i));
    }

    [[nodiscard]] bool is_level() const {
        return std::equal(strips.begin() + 1, strips.begin() + strip_count, strips.begin());
    }
    [[nodiscard]] const Strip& strip(Int i) const { return strips[to_size(i)]; }

    Box ground, own;  // as far as the strips go
    Int left = 0, lanes = 0, columns = 0, lines = 0;
    Int strip_count = lanes;  // or twice that, if the sheet is folded
    std::array<Strip, 2 * simd::kMostLanes> strips{};

    // Pieces of a chain follow each other in the plan. They have the same lines and bands, and refresh their
    // halos from each other after every turn.
    bool joins_west = false, joins_east = false;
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
    bool finds_pairs = true;  // chains always do
    bool finds_changes = false;
    bool jams_sleep = false;  // and so the grove cannot settle, whatever the pieces find
};

// In seconds. All but the first are measured only for chains on several threads.
struct Timing {
    double seconds = 0;
    double stalled = 0;  // in turns that took a time slice longer than they should
    std::vector<double> of_pieces{};
};

// What playing a plan has shown.
struct Findings {
    std::vector<Box> pairs;    // holds every two neighbours, unless jams slept
    std::vector<Box> changes;  // holds every tile that the plan changed, if it looked
    Timing timing;
};

// What the planning of either kind starts from.
struct Brief {
    Box extent;  // holds every elf
    int threads;
    Int lanes;
    const Tuning& tuning;
    std::span<const double> speeds{};  // of the threads, relative to each other, if known
};

// `pairs` holds every two neighbours, and may spread by `slack` before it reaches a rim. Has no pieces if
// they would be too large to stay packed.
Plan plan_chains(std::vector<Box> pairs, Int slack, const Brief& brief);

// The pieces' own grounds share no word, and hold every tile that can change, or be in a pair,
// within `rounds`.
Plan plan_long_turn(const std::vector<Box>& pairs, Int rounds, const Brief& brief);

// The same, where `changes` holds every tile that is not as it was `rounds` ago.
Plan plan_around_jams(const std::vector<Box>& changes, Int rounds, const Brief& brief);

// For one round, in tiles. The seams add about two columns and half a line.
inline Int cost_of_sheet(Int width, Int height, Int lanes, const Tuning& tuning) {
    return (width + 2 * lanes) * (height + kWordBits / 2) + tuning.piece_overhead;
}

}  // namespace grove::detail
