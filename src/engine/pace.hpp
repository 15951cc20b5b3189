// What the clock says about the threads. Every turn of a chain waits for the slowest of them.
#pragma once

#include "engine/plan.hpp"

namespace grove::detail {

class Pace {
public:
    void learn(const Plan& plan, const Timing& timing);

    // Relative to each other. Cores differ, by their design or by what else runs on them.
    [[nodiscard]] std::span<const double> speeds() const { return speeds_; }

    // Fewer for a while, if the system keeps putting some of them aside.
    [[nodiscard]] int most_threads() const { return most_threads_; }

private:
    void learn_speeds(const Plan& plan, const Timing& timing);

    std::vector<double> speeds_;
    int most_threads_ = kMaxThreads;
    double rest_ = 0;  // the seconds until more threads are tried, which grow with each trial that fails
    double seconds_ = 0, lost_ = 0;  // since the last decision
};

}  // namespace grove::detail
