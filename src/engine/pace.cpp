#include "engine/pace.hpp"

#include <numeric>

namespace grove::detail {
namespace {

// Threads that share a core never stall for long, but their pieces are played one after the other.
double seconds_lost(const Plan& plan, const Timing& timing) {
    if (plan.kind != Plan::Kind::Chains || plan.threads == 1) return 0;
    const double even_share = std::reduce(timing.of_pieces.begin(), timing.of_pieces.end()) / plan.threads;
    return std::max(timing.stalled,
                    timing.seconds - std::max(even_share, std::ranges::max(timing.of_pieces)));
}

}  // namespace

void Pace::learn(const Plan& plan, const Timing& timing) {
    constexpr double kTrialSeconds = 0.03, kLongestRest = 2, kMostLost = 0.4;
    if (timing.stalled == 0) learn_speeds(plan, timing);
    seconds_ += timing.seconds;
    lost_ += seconds_lost(plan, timing);
    if (plan.threads > 1 && seconds_ > kTrialSeconds && lost_ > kMostLost * seconds_) {
        most_threads_ = plan.threads / 2;
        rest_ = std::min(4 * std::max(rest_, kTrialSeconds), kLongestRest);
    } else if (seconds_ > (most_threads_ < kMaxThreads ? rest_ : kTrialSeconds)) {
        if (most_threads_ == kMaxThreads) rest_ = 0;
        most_threads_ = kMaxThreads;
    } else {
        return;
    }
    seconds_ = lost_ = 0;
}

void Pace::learn_speeds(const Plan& plan, const Timing& timing) {
    constexpr double kSlowest = 0.6, kFastest = 1.4;
    const auto threads = to_size(plan.threads);
    if (threads == 1 || plan.pieces.size() < threads || !plan.pieces[threads - 1].joins_west) return;

    const auto speed = [&](std::size_t i) {
        return static_cast<double>(plan.pieces[i].frame(0).area()) / std::max(timing.of_pieces[i], 1e-9);
    };
    double mean = 0;
    for (std::size_t i = 0; i < threads; ++i) mean += speed(i) / static_cast<double>(threads);
    speeds_.resize(threads, 1);
    for (std::size_t i = 0; i < threads; ++i)
        speeds_[i] = std::midpoint(speeds_[i], std::clamp(speed(i) / mean, kSlowest, kFastest));
}

}  // namespace grove::detail
