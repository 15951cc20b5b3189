// Letting jams sleep. A long turn can also find the tiles that it has changed. If those are far fewer than
// the unrest, the rest is a jam that repeats itself, and the next turn is planned around the changes alone.
#pragma once

#include <optional>

#include "engine/long_turn/long_turn.hpp"

namespace grove::detail {

class Jams {
public:
    Jams(const Tuning& tuning, Budget& budget)
        : tuning_(tuning), changes_(budget), unsearched_(budget), next_search_(tuning.long_turn) {}

    // How many rounds may pass before a turn should look for changes.
    [[nodiscard]] Int rounds_until_search(Int rounds_played) const { return next_search_ - rounds_played; }

    // The changes of the last plan, if they are few enough to try a turn around them.
    [[nodiscard]] std::optional<std::span<const Box>> few_changes(Int rounds_left);
    [[nodiscard]] std::optional<LongTurn> plan_around_them(const Bitset& bits, const Brief& brief);

    // Playing all `tiles` of unrest has this `cost`,
    // and the turn that searches ends with round `last_round` of the job.
    void begin_search(double cost, Int tiles, Int last_round);

    // After every plan, one of these. The first takes over `changes`.
    void learn(const LongTurn& plan, Unrest& changes, std::span<const Box> pairs, Int rounds_played);
    void forget() { period_ = 0; }

private:
    [[nodiscard]] bool leaves_a_pair_asleep(const LongTurn& plan, const Bitset& bits);

    const Tuning& tuning_;
    Unrest changes_;
    Int period_ = 0;    // the rounds over which `changes_` were found; 0 if they were not
    Boxes unsearched_;  // where pairs were when the jams fell asleep, less the ground that has woken since
    Int next_search_;
    double cost_awake_ = 0;
    Int tiles_awake_ = 0;
};

}  // namespace grove::detail
