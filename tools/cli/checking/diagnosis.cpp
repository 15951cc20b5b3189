#include "checking/diagnosis.hpp"

namespace grove::cli {
namespace {

std::optional<Point> shift_onto(const Grove& grove, const PrintedMap& map, Point likely) {
    const auto shift = shift_of_whole(map.grove, grove);
    return shift ? shift : is_window_at(likely, map, grove) ? std::optional(likely) : std::nullopt;
}

bool is_right_but_for_rivals(const Grove& before, const Placed& theirs) {
    const auto is_right_or_has_won = [&](Point elf) {
        if (theirs.at(destination(before, elf))) return true;
        const auto rival = rival_of(before, elf);
        return rival && theirs.at(*rival) && theirs.at(elf + proposal(before, elf).value());
    };
    return theirs.map.grove.elves() == before.elves() && std::ranges::all_of(before, is_right_or_has_won);
}

}  // namespace

std::optional<Diagnosis> replay_mistakes(const Grove& agreed, const MapsAndRounds& maps, Point likely,
                                         const std::stop_token& stop) {
    const Int last_round = agreed.round() + kMostMovesToReplay / agreed.elves();
    for (const auto& [rules, words] : wrong_rules()) {
        Grove grove = agreed;
        std::optional<Point> first_shift;
        const auto gives = [&, &rules = rules](const auto& map_and_round) {
            const auto [map, round] = map_and_round;
            if (round > last_round) return true;
            for (; grove.round() < round; throw_if_stopped(stop)) grove = after_a_round(grove, rules);
            const auto shift = shift_onto(grove, *map, likely);
            first_shift = first_shift ? first_shift : shift;
            return shift.has_value();
        };
        if (std::ranges::all_of(maps, gives) && first_shift) return Diagnosis{words, *first_shift};
    }
    return std::nullopt;
}

bool rivals_win_throughout(Grove before, const MapsAndRounds& maps) {
    for (const auto& [map, round] : maps) {
        if (round != before.round() + 1) return map != maps.front().first;
        const Placed theirs{*map, best_fit(*map, before, after_a_round(before), {}).shift};
        if (!is_right_but_for_rivals(before, theirs)) return false;
        before = theirs.moved();
        before.set_round(round);
    }
    return true;
}

bool lacks_only_outer_elves(const Grove& right, const Placed& theirs) {
    const Box box = theirs.map.grove.bounds();
    return theirs.map.grove.elves() < right.elves() &&
           std::ranges::all_of(theirs.map.grove, [&](Point elf) { return right.at(elf + theirs.shift); }) &&
           std::ranges::all_of(
               right, [&](Point elf) { return theirs.at(elf) || !box.contains(elf - theirs.shift); });
}

bool window_was_all_they_had(const Failure& failure) {
    const auto& last = failure.interpretation.last;
    if (!last || !last->sighting || failure.round <= last->round) return false;
    Grove grove = Placed{last->sighting->turned(failure.interpretation.axes), last->shift}.moved();
    grove.set_round(last->round);
    play_to(grove, failure.round);
    return shift_of_whole(failure.map().grove, grove) || shift_of_window(failure.map(), grove, last->shift);
}

}  // namespace grove::cli
