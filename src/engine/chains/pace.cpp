#include "engine/chains/pace.hpp"

#include <utility>

namespace grove::detail {

bool Stopwatch::may_go_on_after_turn() {
    constexpr Seconds kLongestStall{0.012};
    const auto end = now();
    const Seconds taken = end - std::exchange(turn_start_, end);
    fastest_turn_ = std::min(fastest_turn_, taken);
    if (taken > 2 * fastest_turn_ + kTimeSlice) stalled_ += taken;
    return stalled_ <= kLongestStall;
}

// Threads that lose too much in a short trial are halved, and all are tried again after a rest.
void Pace::learn(int threads, Timing timing) {
    constexpr Seconds kTrial{0.03}, kLongestRest{2};
    constexpr double kRestGrowth = 4, kMostLost = 0.4;
    spent_ += timing.whole;
    // Threads that share a core never stall for long, but their links are played one after the other.
    if (threads > 1) lost_ += std::max(timing.stalled, timing.whole - timing.playing);

    if (threads > 1 && spent_ > kTrial && lost_ > kMostLost * spent_) {
        most_threads_ = threads / 2;
        rest_ = std::min(kRestGrowth * std::max(rest_, kTrial), kLongestRest);
    } else if (spent_ > (most_threads_ < kMaxThreads ? rest_ : kTrial)) {
        if (most_threads_ == kMaxThreads) rest_ = {};
        most_threads_ = kMaxThreads;
    } else {
        return;
    }
    spent_ = lost_ = {};
}

}  // namespace grove::detail
