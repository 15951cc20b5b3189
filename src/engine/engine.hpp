// The engine plays a grove plan by plan: the planner decides, and the player carries out. Between two plans
// the bitset is whole.
#pragma once

#include <chrono>
#include <optional>

#include "bitset/state.hpp"
#include "engine/planner.hpp"
#include "engine/player.hpp"
#include "grove/play.hpp"

namespace grove::detail {

class Engine {
public:
    // `last_round` is where the whole job ends, if known. Nothing else may change `grove` meanwhile.
    Engine(Grove& grove, const Options& options, std::optional<Int> last_round, Tuning tuning = {});

    // Plays until `round` has been played, or until the grove has settled.
    void play_to(std::optional<Int> round);

    [[nodiscard]] bool settled() const { return report_.settled_at.has_value(); }
    [[nodiscard]] const Report& report() const { return report_; }
    [[nodiscard]] Resources& resources() { return resources_; }

    // All that the sheets held, summed over the rounds.
    [[nodiscard]] double tiles_played() const { return tiles_played_; }

private:
    using Clock = std::chrono::steady_clock;

    void play_plan(Int rounds_left);
    void count(const Plan& plan, Int rounds, const Findings& findings);
    void show_progress();

    Grove& grove_;
    State& state_;
    Int round_;
    Box box_;  // for the report: about the bounding box, which grows where there is unrest
    std::optional<Int> last_round_;
    Tuning tuning_;
    Resources resources_;
    Bitset::OnTheBooks books_;
    Planner planner_;
    Player player_;
    Report report_;
    double tiles_played_ = 0;
    Clock::time_point last_progress_ = Clock::now();
};

}  // namespace grove::detail
