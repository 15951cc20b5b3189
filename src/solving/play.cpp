#include "grove/play.hpp"

#include "engine/engine.hpp"
#include "grove/errors.hpp"

namespace grove {

using namespace detail;

namespace {

void check(const Schedule& schedule) {
    if (schedule.every < 1) throw UsageError("rounds can be shown every 1 or more rounds");
    if (schedule.to_round && schedule.from_round > schedule.to_round)
        throw UsageError("the first round to show is after the last");
}

}  // namespace

Report play(Grove& grove, Int rounds, const Options& options) {
    if (rounds < 0) throw UsageError("rounds cannot be played backwards");
    return play_to(grove, grove.round() + std::min(rounds, kMaxRound + 1), options);
}

Report play_to(Grove& grove, Int round, const Options& options) {
    Engine engine(grove, options, round);
    return engine.run([&] { engine.play_to(round); });
}

Report settle(Grove& grove, const Options& options) {
    Engine engine(grove, options, std::nullopt);
    return engine.run([&] { engine.play_to(std::nullopt); });
}

Solution solve(Grove& grove, const Options& options, const std::function<void(Int)>& on_part1) {
    Engine engine(grove, options, std::nullopt);
    std::optional<Int> part1;
    Report report = engine.run([&] {
        if (grove.round() <= kPart1Round) {
            engine.play_to(kPart1Round);
            part1 = grove.empty_tiles();
            if (on_part1) engine.call_out([&] { on_part1(grove.empty_tiles()); });
        }
        engine.play_to(std::nullopt);
    });
    return {part1, grove.round() + 1, std::move(report)};
}

Report watch(Grove& grove, Schedule schedule, const std::function<void(const Snapshot&)>& show,
             const Options& options) {
    check(schedule);
    Engine engine(grove, options, schedule.to_round);
    engine.expect_to_see_who_moves();
    const Grove nobody;
    const auto show_round = [&](Int round, const Grove& moved) {
        const Snapshot snapshot{round, grove, moved};
        engine.call_out([&] { show(snapshot); });
    };
    return engine.run([&] {
        if (schedule.from_round <= grove.round()) show_round(grove.round(), nobody);
        while (!engine.settled() && grove.round() != schedule.to_round) {
            engine.play_to(schedule.next_after(grove.round()) - 1);
            const Grove& moved = engine.play_and_see_who_moves();
            engine.settled() ? show_round(grove.round() + 1, nobody) : show_round(grove.round(), moved);
        }
    });
}

Report history(Grove& grove, Schedule schedule, const std::function<void(std::span<const Figures>)>& show,
               const Options& options) {
    check(schedule);
    Engine engine(grove, options, schedule.to_round);
    engine.take_figures(schedule, show);
    const auto show_standing = [&](Int round, std::optional<Int> moved) {
        const Figures figures{round, moved, grove.bounds(), grove.empty_tiles()};
        engine.call_out([&] { show({&figures, 1}); });
    };
    return engine.run([&] {
        if (schedule.from_round <= grove.round())
            show_standing(grove.round(), grove.round() == 0 ? std::optional<Int>(0) : std::nullopt);
        engine.play_to(schedule.to_round);
        if (engine.settled()) show_standing(grove.round() + 1, 0);
    });
}

std::vector<Figures> history(Grove& grove, Schedule schedule, const Options& options) {
    std::vector<Figures> all;
    const auto keep = [&](std::span<const Figures> some) {
        if (all.size() + some.size() > all.capacity())
            require_memory(3 * std::ssize(all) * Int{sizeof(Figures)}, "the history",
                           options.beside(grove.bytes()));
        all.insert(all.end(), some.begin(), some.end());
    };
    history(grove, schedule, keep, options);
    return all;
}

}  // namespace grove
