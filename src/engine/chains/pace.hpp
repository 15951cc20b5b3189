// What the clock says about the threads. Every turn of a chain waits for the slowest of them.
#pragma once

#include "engine/chains/chains.hpp"

namespace grove::detail {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Of one plan, in seconds. All but the first are measured only on several threads.
struct Timing {
    double seconds = 0;
    double stalled = 0;  // in turns that took a time slice longer than they should
    std::vector<double> of_links{};
};

class Stopwatch {
public:
    // Without a team it stands still.
    explicit Stopwatch(const Team* team) : team_(team), start_(now()), turn_start_(start_) {}

    // Not after so many stalls that fewer threads may be better.
    bool may_go_on_after_turn(Timing& timing);

    [[nodiscard]] double seconds() const { return Seconds(now() - start_).count(); }

private:
    [[nodiscard]] Clock::time_point now() const {
        return team_ != nullptr ? team_->now() : Clock::time_point{};
    }

    const Team* team_;
    Clock::time_point start_, turn_start_;
    Seconds fastest_turn_ = Seconds::max();
};

class Pace {
public:
    // Before a plan, which then needs no memory to be learned from. One thread is timed only while others
    // rest.
    Stopwatch start(int threads, const Team& team) {
        if (threads > 1) speeds_.reserve(to_size(threads));
        return Stopwatch(threads > 1 || most_threads_ < kMaxThreads ? &team : nullptr);
    }
    void learn(const Chains& plan, const Timing& timing);

    // Time has passed in which the threads were not watched.
    void wait(double seconds) { decide(1, seconds, 0); }

    // Relative to each other. Cores differ, by their design or by what else runs on them.
    [[nodiscard]] std::span<const double> speeds() const { return speeds_; }

    // Fewer for a while, if the system keeps putting some of them aside.
    [[nodiscard]] int most_threads() const { return most_threads_; }

private:
    void learn_speeds(const Chains& plan, const Timing& timing);
    void decide(int threads, double seconds, double lost);

    std::vector<double> speeds_;
    int most_threads_ = kMaxThreads;
    double rest_ = 0;  // the seconds until more threads are tried, which grow with each trial that fails
    double seconds_ = 0, lost_ = 0;  // since the last decision
};

}  // namespace grove::detail
