#include "engine/chains/pace.hpp"

#include <numeric>
#include <utility>

namespace grove::detail {
namespace {

// Threads that share a core never stall for long, but their links are played one after the other.
double seconds_lost(const Chains& plan, const Timing& timing) {
    if (plan.threads == 1) return 0;
    const double even_share = std::reduce(timing.of_links.begin(), timing.of_links.end()) / plan.threads;
    return std::max(timing.stalled, timing.seconds - std::max(even_share, std::ranges::max(timing.of_links)));
}

}  // namespace

bool Stopwatch::may_go_on_after_turn(Timing& timing) {
    constexpr double kLongestStall = 0.012;
    const auto end = now();
    const Seconds taken = end - std::exchange(turn_start_, end);
    fastest_turn_ = std::min(fastest_turn_, taken);
    if (taken > 2 * fastest_turn_ + kTimeSlice) timing.stalled += taken.count();
    return timing.stalled <= kLongestStall;
}

void Pace::learn(const Chains& plan, const Timing& timing) {
    if (timing.stalled == 0) learn_speeds(plan, timing);
    decide(plan.threads, timing.seconds, seconds_lost(plan, timing));
}

// Threads that lose too much in a short trial are halved, and all are tried again after a rest.
void Pace::decide(int threads, double seconds, double lost) {
    constexpr double kTrialSeconds = 0.03, kLongestRest = 2, kRestGrowth = 4, kMostLost = 0.4;
    seconds_ += seconds;
    lost_ += lost;
    if (threads > 1 && seconds_ > kTrialSeconds && lost_ > kMostLost * seconds_) {
        most_threads_ = threads / 2;
        rest_ = std::min(kRestGrowth * std::max(rest_, kTrialSeconds), kLongestRest);
    } else if (seconds_ > (most_threads_ < kMaxThreads ? rest_ : kTrialSeconds)) {
        if (most_threads_ == kMaxThreads) rest_ = 0;
        most_threads_ = kMaxThreads;
    } else {
        return;
    }
    seconds_ = lost_ = 0;
}

void Pace::learn_speeds(const Chains& plan, const Timing& timing) {
    constexpr double kSlowest = 0.6, kFastest = 1.4;
    const auto threads = to_size(plan.threads);
    if (threads == 1 || plan.links.size() < threads || !plan.links[threads - 1].joins_west) return;

    const auto speed = [&](std::size_t i) {
        return static_cast<double>(plan.links[i].shape.tiles()) / std::max(timing.of_links[i], 1e-9);
    };
    double mean = 0;
    for (std::size_t i = 0; i < threads; ++i) mean += speed(i) / static_cast<double>(threads);
    speeds_.resize(threads, 1);
    for (std::size_t i = 0; i < threads; ++i)
        speeds_[i] = std::midpoint(speeds_[i], std::clamp(speed(i) / mean, kSlowest, kFastest));
}

}  // namespace grove::detail
