#include "grove/play.hpp"

#include "engine/engine.hpp"
#include "grove/errors.hpp"

namespace grove {

using namespace detail;

Report play(Grove& grove, Int rounds, const Options& options) {
    if (rounds < 0) throw UsageError("rounds cannot be played backwards");
    return play_to(grove, grove.round() + std::min(rounds, kMaxRound + 1), options);
}

Report play_to(Grove& grove, Int round, const Options& options) {
    Engine engine(grove, options, round);
    engine.play_to(round);
    return engine.report();
}

Report settle(Grove& grove, const Options& options) {
    Engine engine(grove, options, std::nullopt);
    engine.play_to(std::nullopt);
    return engine.report();
}

Solution solve(Grove& grove, const Options& options, const std::function<void(Int)>& on_part1) {
    Engine engine(grove, options, std::nullopt);
    std::optional<Int> part1;
    if (grove.round() <= kPart1Round) {
        engine.play_to(kPart1Round);
        part1 = grove.empty_tiles();
        if (on_part1) on_part1(*part1);
    }
    engine.play_to(std::nullopt);
    return {part1, grove.round() + 1, engine.report()};
}

Report watch(Grove& grove, Schedule schedule, const std::function<void(const Snapshot&)>& show,
             const Options& options) {
    if (schedule.every < 1) throw UsageError("rounds can be shown every 1 or more rounds");
    if (schedule.to_round && schedule.from_round > schedule.to_round)
        throw UsageError("the first round to show is after the last");
    Engine engine(grove, options, schedule.to_round);
    Budget& budget = engine.resources().budget;
    const Int every = std::min(schedule.every, kMaxRound + 1);
    const Grove nobody;
    if (schedule.from_round <= grove.round()) show({grove.round(), grove, nobody});

    while (grove.round() != schedule.to_round) {
        const Int multiple =
            schedule.from_round > grove.round() ? schedule.from_round : (grove.round() / every + 1) * every;
        const Int next = std::min(multiple, schedule.to_round.value_or(multiple));
        engine.play_to(next - 1);
        Grove moved;
        const Bitset::OnTheBooks books(State::of(moved).bits_to_play(), budget);
        if (!engine.settled()) {
            State::of(moved).bits_to_play().assign(State::of(grove).bits());
            engine.play_to(next);
            State::of(moved).bits_to_play().cover(grove.occupied());
        }
        if (engine.settled()) {
            show({grove.round() + 1, grove, nobody});
            break;
        }
        State::of(moved).become_arrivals(State::of(grove));
        show({next, grove, moved});
    }
    return engine.report();
}

}  // namespace grove
