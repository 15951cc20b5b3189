// The engine's sizes. They change speed and never a result; tests shrink them so that small maps cross every
// kind of border. Areas and costs are in tiles.
#pragma once

#include "base/words.hpp"

namespace grove::detail {

struct Tuning {
    // A piece stays in a core's own cache, and is large enough that its halo is a small part of it.
    Int largest_piece = Int{8} << 20;

    // In rows. The columns that a round works on stay in the first-level cache.
    Int tallest_piece = 4096;

    // A chain cannot be cut across its height, and is still the better plan up to here.
    Int tallest_chain = 12288;

    // For each thread in a round. With less, its halo and the hand-over cost more than it gains.
    Int least_share = Int{48} << 10;

    // For each thread, in all the rounds that are asked for. Less does not make up for starting it.
    Int least_work = Int{24} << 20;

    // What a piece costs in every round however small it is.
    Int piece_overhead = Int{4} << 10;

    // What packing and unpacking cost, in rounds, and what cutting and covering a long turn cost.
    // Only the leading thread does those.
    double packing_rounds = 6;
    double planning_rounds = 2;

    // Chains stay packed, beside the bitset, up to this size.
    Int most_packed = Int{320} << 20;

    // The same for each thread, until a job has shown that it lasts. A few rounds do not pay for more memory.
    Int most_packed_at_first = Int{48} << 20;
    Int lasting_job = 512;

    // Each link of a chain is at least this many halos wide. More threads than that would mostly play halos.
    Int least_halos = 5;

    // What ends a turn of a chain, and so sets its length.
    double rim_rows = 56;      // the look at the rim takes as long as playing this many rows
    double hand_over = 160e3;  // meeting the other threads, for each doubling of their number
    Int shortest_turn = 2;
    Int longest_short_turn = 12;

    // The slack is the ground between unrest and the rim when chains are planned. It grows while they end
    // before `shortest_plan` rounds for each thread, since the threads wait while a plan is made.
    Int least_slack = 8;
    Int most_slack = 160;
    Int shortest_plan = 80;
    Int least_for_a_tape = 100'000;  // the vectors of a link, times the rounds of a plan

    // After this many rounds, or sooner if they are small, chains are planned anew: unrest may have shrunk.
    Int longest_plan = 2048;

    // The rounds for which a piece is played if it does not stay packed. A jam's period must divide it.
    Int long_turn = 24;

    // Less unrest than this is not searched for jams.
    Int least_jam = Int{400} << 10;

    // Jams sleep if that leaves at most this share of the work.
    double jam_share = 0.8;

    // For one round of a sheet. The seams add about two columns and half a line.
    [[nodiscard]] Int cost_of_sheet(Int width, Int height, Int lanes) const {
        return (width + 2 * lanes) * (height + kWordBits / 2) + piece_overhead;
    }
};

}  // namespace grove::detail
