// Deciding what to play next. The planner knows where the unrest is, and changes no tile.
#pragma once

#include <optional>

#include "bitset/bitset.hpp"
#include "engine/pace.hpp"
#include "system/resources.hpp"

namespace grove::detail {

class Planner {
public:
    Planner(const Bitset& bits, Box bounds, std::optional<Int> rounds_in_job, Resources& resources,
            const Tuning& tuning);

    // A plan for at most `rounds_left`, or none if the grove is still.
    std::optional<Plan> next_plan(Int rounds_left);

    void learn(const Plan& plan, Int rounds, Findings findings);

    // Holds every elf, and may be a little too large.
    [[nodiscard]] Box extent() const { return extent_; }

private:
    std::optional<Plan> let_jams_sleep(Int rounds_left);
    [[nodiscard]] bool leaves_a_pair_asleep(const Plan& plan);
    Plan cover_all_pairs(Int rounds_left);
    [[nodiscard]] Int long_turn(Int rounds_left, const Brief& brief) const;
    [[nodiscard]] Brief brief_for(const std::vector<Box>& unrest);
    [[nodiscard]] double cost(const Plan& plan) const;

    const Bitset& bits_;
    Resources& resources_;
    const Tuning& tuning_;
    std::optional<Int> rounds_in_job_;  // after the last, nobody asks where the unrest is
    Box extent_;
    Int slack_;
    Pace pace_;
    Int rounds_played_ = 0;

    std::optional<std::vector<Box>> pairs_;  // not kept up while jams sleep
    std::vector<Box> changes_;
    Int changed_within_ = 0;  // the rounds over which `changes_` were found; 0 if they were not
    Int next_search_;         // for jams, in rounds played
    double cost_awake_ = 0;   // of the last plan in which no jam slept
    Int tiles_awake_ = 0;
    Box sleeping_pair_;
};

}  // namespace grove::detail
