// The engine with its sizes made tiny, and maps that try its borders.
#pragma once

#include "engine/engine.hpp"
#include "maps.hpp"

namespace grove::testing {

using detail::Tuning;

inline Tuning tiny_long_turns(Int turn, Int largest_piece) {
    return {.largest_piece = largest_piece,
            .tallest_piece = 40,
            .least_share = 16,
            .least_work = 1,
            .piece_overhead = 0,
            .most_packed = 0,
            .long_turn = turn,
            .least_jam = 0,
            .jam_share = 1e9};
}

inline Tuning tiny_chains(Int turn, Int slack) {
    return {.largest_piece = 3000,
            .least_share = 16,
            .least_work = 1,
            .packing_rounds = 1e9,
            .least_halos = 2,
            .longest_short_turn = turn,
            .least_slack = slack,
            .most_slack = 2 * slack,
            .least_for_a_tape = 0,
            .longest_plan = 50,
            .long_turn = 20};
}

struct Seen : detail::Activity {
    double skipped;  // the share of the box
};

inline Seen expect_like(const Reference& reference, Grove grove, Int last_round, const Options& options,
                        const Tuning& tuning) {
    SCOPED_TRACE(std::to_string(options.threads) + " threads, long turns of " +
                 std::to_string(tuning.long_turn));
    detail::Engine engine(grove, options, last_round, tuning);
    engine.play_to(last_round);
    EXPECT_TRUE(same_state(grove, reference));
    EXPECT_EQ(engine.report().settled_at, reference.settled_at);
    return {engine.activity(), engine.report().skipped_tiles / engine.report().box_tiles};
}

// Of each round in which an elf moves.
inline std::vector<Figures> figures_to(Int last_round, Reference& reference) {
    std::vector<Figures> figures;
    while (reference.round < last_round && (reference.step(), !reference.settled_at)) {
        const Box box = reference.bounds();
        figures.push_back(
            {reference.round, std::ssize(reference.moved), box, box.area() - std::ssize(reference.elves)});
    }
    return figures;
}

inline Points operator+(Points elves, const Points& more) {
    elves.insert(elves.end(), more.begin(), more.end());
    return elves;
}

inline Points lattice(Box box, Point step) {
    Points elves;
    for (Int x = box.left; x < box.right; x += step.x) {
        for (Int y = box.top; y < box.bottom; y += step.y) elves.push_back({x, y});
    }
    return elves;
}

}  // namespace grove::testing
