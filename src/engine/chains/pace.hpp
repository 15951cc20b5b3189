// What the clock says about the threads. Every turn of a chain waits for the slowest, so fewer are used for a
// while if the system keeps putting some aside, or runs them on one core.
#pragma once

#include "grove/options.hpp"
#include "system/team.hpp"

namespace grove::detail {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Of one plan.
struct Timing {
    Seconds whole{};
    Seconds stalled{};  // in turns that took a time slice longer than they should
    Seconds playing{};  // what it would have taken with every thread on a core of its own
};

class Stopwatch {
public:
    // Without a team it stands still.
    explicit Stopwatch(const Team* team) : team_(team), start_(now()), turn_start_(start_) {}

    // Not after so many stalls that fewer threads may be better.
    bool may_go_on_after_turn();

    [[nodiscard]] Timing timing(Seconds playing = {}) const { return {now() - start_, stalled_, playing}; }

private:
    [[nodiscard]] Clock::time_point now() const {
        return team_ != nullptr ? team_->now() : Clock::time_point{};
    }

    const Team* team_;
    Clock::time_point start_, turn_start_;
    Seconds fastest_turn_ = Seconds::max(), stalled_{};
};

class Pace {
public:
    // One thread is timed only while others rest.
    [[nodiscard]] Stopwatch start(int threads, const Team& team) const {
        return Stopwatch(threads > 1 || most_threads_ < kMaxThreads ? &team : nullptr);
    }
    void learn(int threads, Timing timing);

    [[nodiscard]] int most_threads() const { return most_threads_; }

private:
    int most_threads_ = kMaxThreads;
    Seconds rest_{};            // until more threads are tried, which grows with each trial that fails
    Seconds spent_{}, lost_{};  // since the last decision
};

}  // namespace grove::detail
