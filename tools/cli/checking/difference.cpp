#include "checking/difference.hpp"

#include <fmt/format.h>

#include "checking/diagnosis.hpp"

namespace grove::cli {
namespace {

// A tile on which an elf stood tells the most, and most of all if that elf is not where it should be.
Point differing_tile(const Grove& before, const Grove& right, const Placed& theirs) {
    const auto differs = [&](Point tile) { return theirs.shows(tile) && right.at(tile) != theirs.at(tile); };
    for (const Grove* grove : {&before, &right}) {
        if (const auto elf = std::ranges::find_if(*grove, differs); elf != grove->end()) return *elf;
    }
    return *std::ranges::find_if(theirs.map.grove, [&](Point elf) { return differs(elf + theirs.shift); }) +
           theirs.shift;
}

std::string what_their_elf_did(Point elf, const Grove& before, const Grove& right, const Placed& theirs) {
    const Point should = destination(before, elf);
    if (theirs.at(elf) && should != elf && theirs.at(should)) return "In your map it is on both tiles.";
    if (theirs.at(elf) && should != elf) return "In your map it has stayed.";
    const auto is_extra = [&](Point step) { return theirs.at(elf + step) && !right.at(elf + step); };
    const Point proposed = proposal(before, elf).value_or(kNorth);
    const auto* other = std::ranges::find_if(kAround, is_extra);
    if (other == kAround.end()) return "In your map it is gone.";
    return fmt::format("In your map it has stepped {}.", name_of(is_extra(proposed) ? proposed : *other));
}

std::string explain(Point tile, const Grove& before, const Grove& right, const Placed& theirs) {
    if (before.round() == right.round())
        return fmt::format("No round has been played, and there is {} elf here.",
                           before.at(tile) ? "an" : "no");
    std::optional<Point> elf = before.at(tile) ? std::optional(tile) : std::nullopt;
    for (const Point step : std::span(kAround).first(4)) {
        if (before.at(tile) || !before.at(tile - step)) continue;
        const Point should = destination(before, tile - step);
        if (!elf || should == tile || (!theirs.at(should) && !right.at(tile))) elf = tile - step;
    }
    if (!elf) return "No elf is near enough to step onto " + describe(tile) + ", but your map has one there.";
    return explain_move(before, *elf) + " " + what_their_elf_did(*elf, before, right, theirs);
}

std::string side_by_side(Point centre, const Grove& before, const Grove& right, const Placed& theirs) {
    constexpr Int kRadius = 3;
    std::string text = " before             right              yours\n";
    for (Int y = centre.y - kRadius; y <= centre.y + kRadius; ++y) {
        for (const Grove* grove : {&before, &right, static_cast<const Grove*>(nullptr)}) {
            for (Int x = centre.x - kRadius; x <= centre.x + kRadius; ++x) {
                text += y != centre.y ? ' ' : x == centre.x ? '[' : x == centre.x + 1 ? ']' : ' ';
                const bool has_elf = grove != nullptr ? grove->at({x, y}) : theirs.at({x, y});
                text += has_elf ? '#' : grove != nullptr || theirs.shows({x, y}) ? '.' : '?';
            }
            text += grove == nullptr ? "\n" : "     ";
        }
    }
    return text;
}

// With nothing to say which round it is, a map has to look the part.
bool is_believable(const Failure& failure, const Fit& fit, Int last_right_round, Int elves) {
    const Interpretation& interpretation = failure.interpretation;
    const bool is_next = failure.round <= last_right_round + 1;
    const bool was_read_before =
        interpretation.maps > 0 || (!is_next && failure.map().grove.elves() == elves);
    const bool is_close = 4 * fit.misplaced <= fit.sampled || (is_next && fit.strays == 0);
    const bool has_enough =
        2 * failure.map().grove.elves() > elves || (failure.map().board && fit.sampled > kBeyondChance);
    return (failure.round_is_known && was_read_before) || (is_close && has_enough);
}

Int last_right_round(const Failure& failure, const RightRun& right_run) {
    const auto& last = failure.interpretation.last;
    return last && last->round <= failure.round ? last->round : right_run.start().round();
}

Point last_shift(const Failure& failure) {
    return failure.interpretation.last ? failure.interpretation.last->shift : Point{};
}

Difference describe_difference(const Failure& failure, const Placed& theirs,
                               std::optional<std::string> mistake, RightRun& right_run) {
    const RightRun::State before = right_run.before(failure.round), right = right_run.after(failure.round);
    const Point tile = differing_tile(*before, *right, theirs);
    Interpretation used = failure.interpretation;
    used.used_headings = used.used_headings || used.round_of(failure.map());
    ++used.maps;
    return {.round = failure.round,
            .line = failure.map().line,
            .elves = failure.map().grove.elves(),
            .maps = used.maps,
            .last_right_round = last_right_round(failure, right_run),
            .tile = tile,
            .ground = side_by_side(tile, *before, *right, theirs),
            .explanation = explain(tile, *before, *right, theirs),
            .mistake = std::move(mistake),
            .assumptions = used.assumptions()};
}

// The first window is then the first map that is wrong.
Difference describe_first_loss(const Failure& failure, RightRun& right_run) {
    const Interpretation::Match window = failure.interpretation.first_window.value();
    Failure loss{failure.interpretation, window.sighting, window.round};
    loss.interpretation.first_window.reset();
    loss.interpretation.maps = window.index - 1;
    loss.interpretation.last = {.sighting = nullptr, .round = window.round - 1, .shift = window.shift};
    return describe_difference(loss, {loss.map(), window.shift}, kFixedBoard, right_run);
}

// Elves that are off the board are not to blame, as long as something on it differs.
Placed place(const Failure& failure, Point shift, const Grove& right) {
    const PrintedMap& map = failure.map();
    const bool lacks_elves = map.board && 0 < map.grove.elves() && map.grove.elves() < right.elves();
    return {map, shift, lacks_elves && !is_window_at(shift, map, right)};
}

}  // namespace

std::optional<Difference> find_difference(const Judge& judge, std::span<const Failure> likely,
                                          RightRun& right_run) {
    const Int elves = right_run.start().elves();
    const Int bytes_to_replay = elves <= kMostMovesToReplay ? 2 * elves * Int{sizeof(Point)} : 0;
    require_memory(2 * right_run.start().bytes() + bytes_to_replay, "explaining the difference",
                   right_run.options());

    // 1. A mistake that gives all their maps also shows which interpretation is meant.
    for (const Failure& failure : likely) {
        const Int agreed = last_right_round(failure, right_run);
        if (&failure != likely.data() && failure.round > agreed + kPart1Round) continue;
        const auto diagnosis = replay_mistakes(*right_run.after(agreed), judge.maps_from(failure),
                                               last_shift(failure), right_run.options().stop);
        if (!diagnosis) continue;
        const Placed theirs = place(failure, diagnosis->shift, *right_run.after(failure.round));
        return describe_difference(failure, theirs, diagnosis->mistake, right_run);
    }

    // 2. Otherwise it is the likeliest, if its map is anything like the right one.
    const Failure& failure = likely.front();
    const RightRun::State before = right_run.before(failure.round), right = right_run.after(failure.round);
    const Fit fit = best_fit(failure.map(), *before, *right, last_shift(failure));
    const bool has_lost_elves = fit.sampled > 0 && lacks_only_outer_elves(*right, {failure.map(), fit.shift});
    if (failure.interpretation.first_window && (has_lost_elves || window_was_all_they_had(failure)))
        return describe_first_loss(failure, right_run);
    if (!is_believable(failure, fit, last_right_round(failure, right_run), right->elves()))
        return std::nullopt;

    std::optional<std::string> mistake;
    if (has_lost_elves) {
        mistake = kFixedBoard;
    } else if (elves <= kMostMovesToReplay && rivals_win_throughout(*before, judge.maps_from(failure))) {
        mistake = kOneRivalWins;
    }
    return describe_difference(failure, place(failure, fit.shift, *right), mistake, right_run);
}

}  // namespace grove::cli
