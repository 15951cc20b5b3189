// The engine's sizes. They change speed and never a result; tests shrink them so that small maps cross every
// kind of border.
#pragma once

#include "grove/box.hpp"

namespace grove::detail {

struct Tuning {
    // In tiles. A piece stays in a core's own cache, and is large enough that its halo is a small part of it.
    Int largest_piece = Int{8} << 20;

    // In rows. The columns that a round works on stay in the first-level cache.
    Int tallest_piece = 4096;

    // A chain cannot be cut across its height, and is still the better plan up to here.
    Int tallest_chain = 12288;

    // A thread that gets fewer tiles than this loses more to the halo and the hand-over than it gains.
    Int least_share = Int{48} << 10;

    // What a piece costs in every round however small it is, in tiles.
    Int piece_overhead = Int{4} << 10;

    // What packing and unpacking cost, in rounds.
    double packing_rounds = 6;

    // Pieces stay packed, beside the bitset, up to this many tiles.
    Int most_packed = Int{128} << 20;

    // The same for each thread, at the start of a job and for a few rounds, which do not pay for more memory.
    Int most_packed_at_first = Int{24} << 20;

    // Each such piece is at least this many halos wide. More threads than that would mostly play halos.
    Int least_halos = 5;

    // What ends a turn of theirs: a look at the rim, in rounds, and a hand-over for each doubling of the
    // threads, in tiles.
    double rim_rounds = 0.4;
    double hand_over = 80e3;
    Int shortest_turn = 2;
    Int longest_short_turn = 12;

    // The tiles between unrest and the rim when a plan begins.
    // They grow while plans end sooner than they should.
    Int least_slack = 8;
    Int most_slack = 40;
    Int shortest_plan = 64;

    // Less unrest than this, in tiles, gains nothing from a fold.
    Int least_folded = Int{200} << 10;

    // After this many rounds a plan is made anew, since unrest may have shrunk.
    // For small unrest it is sooner.
    Int longest_plan = 512;

    // The rounds for which a piece is played if it does not stay packed.
    // A jam sleeps if its period divides this.
    Int long_turn = 24;

    // Less unrest than this, in tiles, is not searched for jams.
    Int least_jam = Int{400} << 10;

    // Jams sleep if that leaves at most this share of the work.
    double jam_share = 0.8;
};

}  // namespace grove::detail
