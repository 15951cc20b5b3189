// The right state after any round. A few are kept, since a printout asks for rounds that are close together.
#pragma once

#include <map>
#include <memory>

#include "grove/grove.hpp"

namespace grove::checker {

class RightRun {
public:
    using State = std::shared_ptr<const Grove>;

    RightRun(Grove start, const Options& options) : options_(options) {
        const Int round = start.round();
        states_[round] = std::make_shared<Grove>(std::move(start));
    }

    [[nodiscard]] const Grove& start() const { return *states_.begin()->second; }

    // Only then are several states and several printed maps kept at a time.
    [[nodiscard]] bool is_small() const { return start().bytes() <= kSmallBytes; }

    // So many rounds can be played in about a second, at `speed` times the pace of single steps.
    [[nodiscard]] Int rounds_to_spare(Int speed = 1) const {
        constexpr Int kBytesASecond = Int{1} << 28, kMost = 50'000;
        return std::clamp(speed * kBytesASecond / start().bytes(), kPart1Round, speed * kMost);
    }

    // For a job beside the states here and the `printed_bytes`.
    [[nodiscard]] Options options() const {
        Int bytes = printed_bytes;
        for (const auto& [round, state] : states_) bytes += state->bytes();
        return options_.beside(bytes);
    }

    State after(Int round) {
        constexpr std::size_t kMostKept = 8;
        const auto nearest = std::prev(states_.upper_bound(round));
        if (nearest->first == round) return nearest->second;

        auto state = std::make_shared<Grove>(*nearest->second, options().beside(-nearest->second->bytes()));
        if (states_.size() > (is_small() ? kMostKept : 1)) states_.erase(std::next(states_.begin()));
        play_to(*state, round, options());
        state->set_round(round);  // a settled grove has stopped counting
        return states_[round] = state;
    }

    // The start has no state before it, and stands for that too.
    State before(Int round) { return after(std::max(round - 1, start().round())); }

    Int printed_bytes = 0;

private:
    static constexpr Int kSmallBytes = 128 << 10;

    const Options& options_;
    std::map<Int, State> states_;
};

}  // namespace grove::checker
