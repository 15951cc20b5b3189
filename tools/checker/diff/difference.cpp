// Finding an elf that went wrong in a map that differs, and the mistake behind it.
#include <fmt/core.h>

#include "diff/judge.hpp"
#include "mistakes.hpp"

namespace grove::checker {
namespace {

// A tile on which an elf stood tells the most, and most of all if that elf is not where it should be.
Point differing_tile(const Grove& before, const Grove& right, const Placed& theirs) {
    const auto differs = [&](Point tile) { return theirs.shows(tile) && right.at(tile) != theirs.at(tile); };
    for (const Grove* grove : {&before, &right}) {
        if (const auto elf = std::ranges::find_if(*grove, differs); elf != grove->end()) return *elf;
    }
    const auto is_extra = [&](Point elf) { return differs(elf + theirs.shift); };
    return *std::ranges::find_if(theirs.map.grove, is_extra) + theirs.shift;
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

}  // namespace

Difference difference_in(const WrongMap& wrong, bool is_window, RightRun& right_run) {
    Placed theirs{wrong.map, wrong.fit.shift, is_window};
    std::optional<std::string> mistake;
    const Int elves = right_run.start().elves();
    if (wrong.round - wrong.last_right_round <= kMostMovesToReplay / elves) {
        require_memory(2 * elves * Int{sizeof(Point)}, "explaining the difference", right_run.options());
        for (const auto& [rules, words] : wrong_rules()) {
            Grove grove = *right_run.after(wrong.last_right_round);
            for (; grove.round() < wrong.round; throw_if_stopped(right_run.options().stop))
                grove = after_a_round(grove, rules);
            const auto shift = shift_of_whole(wrong.map.grove, grove);
            if (!shift && !(is_window && is_window_at(theirs.shift, wrong.map, grove))) continue;
            mistake = words, theirs.shift = shift.value_or(theirs.shift);
            break;
        }
    }
    const RightRun::State before = right_run.before(wrong.round), right = right_run.after(wrong.round);
    const Point tile = differing_tile(*before, *right, theirs);
    const std::string ground = side_by_side(tile, *before, *right, theirs);
    return {tile, ground, explain(tile, *before, *right, theirs), mistake};
}

}  // namespace grove::checker
