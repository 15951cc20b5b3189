#include "grove/play.hpp"

#include "bitset/access.hpp"
#include "engine/engine.hpp"
#include "grove/errors.hpp"
#include "system/kernels.hpp"

namespace grove {
namespace {

using namespace detail;

// Turns `before` into the elves that moved since. An elf never steps onto a tile that was taken when the
// round began, so they are the ones on tiles that were free.
void keep_arrivals(Grove& before, const Grove& after, const simd::Kernel& kernel) {
    State& state = Access::state(before);
    const Box box = whole_words(before.bounds() | after.bounds());
    if (!state.bits.frame().contains(box)) state.bits.reframe(box, before.bounds());

    const Int words = box.width() / kWordBits;
    state.elves = 0;
    for (Int y = box.top; y < box.bottom; ++y) {
        Word* row = state.bits.word(box.left, y);
        const Word* now = Access::state(after).bits.word(box.left, y);
        for (Int i = 0; i < words; ++i) row[i] = now[i] & ~row[i];
        state.elves += kernel.count(row, words);
    }
    state.bounds = state.bits.bounds_within(box);
    state.round = after.round();
}

}  // namespace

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

Solution solve(Grove& grove, const Options& options) {
    Engine engine(grove, options, std::nullopt);
    std::optional<Int> part1;
    if (grove.round() <= kPart1Round) {
        engine.play_to(kPart1Round);
        part1 = grove.empty_tiles();
    }
    engine.play_to(std::nullopt);
    return {part1, grove.round() + 1, engine.report()};
}

Report watch(Grove& grove, Schedule schedule, const std::function<void(const Snapshot&)>& show,
             const Options& options) {
    if (schedule.every < 1) throw UsageError("rounds can be shown every 1 or more rounds");
    Engine engine(grove, options, schedule.to_round);
    const simd::Kernel& kernel = choose_kernel(options);
    const Int every = std::min(schedule.every, kMaxRound + 1);
    const Grove nobody;
    show({grove.round(), grove, nobody});

    while (grove.round() != schedule.to_round) {
        const Int multiple = (grove.round() / every + 1) * every;
        const Int next = std::min(multiple, schedule.to_round.value_or(multiple));
        engine.play_to(next - 1);
        Grove moved;
        if (!engine.settled()) {
            engine.set_aside(grove.bytes());
            moved = grove;
            engine.play_to(next);
        }
        if (engine.settled()) {
            show({grove.round() + 1, grove, nobody});
            break;
        }
        keep_arrivals(moved, grove, kernel);
        show({next, grove, moved});
    }
    return engine.report();
}

}  // namespace grove
