// The engine plays a grove plan by plan. Between two plans the bitset is whole.
#pragma once

#include "bitset/state.hpp"
#include "engine/planner.hpp"
#include "grove/errors.hpp"
#include "grove/play.hpp"

namespace grove::detail {

// What the plans of a job have done, for tests and benchmarks.
struct Activity {
    double tiles_played = 0;  // all that the sheets held, summed over the rounds
    Int chains = 0, long_turns = 0, turns_around_jams = 0;
    Int tapes = 0, joined_links = 0;
};

class Engine {
public:
    using ShowFigures = std::function<void(std::span<const Figures>)>;

    // `last_round` is where the whole job ends, if known. Nothing else may change `grove` meanwhile.
    Engine(Grove& grove, const Options& options, std::optional<Int> last_round, Tuning tuning = {});
    ~Engine();

    // Calls `job`, and returns the report or gives it to the error that ended the job.
    Report run(const std::function<void()>& job);

    // Calls a function of the user's, whose time is not the engine's.
    void call_out(const std::function<void()>& function);

    // From now on `show` gets the figures of the schedule's rounds, after each plan.
    void take_figures(const Schedule& schedule, const ShowFigures& show) {
        schedule_ = &schedule, show_figures_ = &show;
    }

    // Its plans then leave memory for `play_and_see_who_moves`.
    void expect_to_see_who_moves() { shop_.leaves_room_for_a_copy = true; }

    // Plays until `round` has been played, or until the grove has settled.
    void play_to(std::optional<Int> round);

    // Plays one round, and returns the elves that moved in it. They last until the next call.
    const Grove& play_and_see_who_moves();

    [[nodiscard]] bool settled() const { return report_.settled_at.has_value(); }
    [[nodiscard]] const Report& report() const { return report_; }
    [[nodiscard]] const Activity& activity() const { return activity_; }
    [[nodiscard]] Resources& resources() { return resources_; }

private:
    // A job of so few rounds is probably one of many, and leaves the grove a note of where its pairs are.
    static constexpr Int kLongestStep = 8;
    [[nodiscard]] bool is_a_step() const {
        return last_round_ && *last_round_ - first_round_ <= kLongestStep;
    }
    template <class Kind>
    void carry_out(Kind& plan);
    void find_own_ground(Chains& plan);
    void find_own_ground(LongTurn& plan);
    Outcome play_plan(const Chains& plan);
    Outcome play_plan(const LongTurn& plan);
    void count(Int rounds, Int tiles);
    void show_figures();
    void show_progress();
    void publish() {
        if (round_ != grove_.round()) state_.publish(round_);
    }

    Clock::time_point start_ = Clock::now(), last_progress_ = start_;
    Grove& grove_;
    State& state_;
    Int round_, first_round_;
    std::optional<Int> last_round_;
    Box box_;  // for the report: about the bounding box, which grows where there is unrest
    Tuning tuning_;
    Resources resources_;
    Bitset::OnTheBooks books_;
    Workshop shop_;
    Planner planner_;
    Boxes own_ground_;  // of the plan at hand
    Report report_;
    Activity activity_;

    const Schedule* schedule_ = nullptr;
    const ShowFigures* show_figures_ = nullptr;
    Grove moved_;
    std::optional<Bitset::OnTheBooks> books_of_moved_;
    bool sees_who_moves_ = false;
};

}  // namespace grove::detail
