#include "diff/judge.hpp"

#include <fmt/core.h>

namespace grove::checker {

std::optional<Int> Convention::round_of(const PrintedMap& map) const {
    const auto named = headings_are_below ? map.round_below : map.round;
    return named ? std::optional(*named + (counts_from_0 ? 1 : 0)) : std::nullopt;
}

std::string Convention::assumptions() const {
    const std::pair<bool, const char*> known[] = {{axes.swapped, "rows and columns are swapped"},
                                                  {axes.mirrored_x, "it is mirrored left to right"},
                                                  {axes.mirrored_y, "it is upside down"},
                                                  {headings_are_below, "each heading is below its map"},
                                                  {counts_from_0, "the rounds are counted from 0"},
                                                  {!has_headings && stride > 1, "some rounds are left out"},
                                                  {has_second_run, "a second run begins from the start"}};
    std::string words;
    for (const auto& [holds, text] : known)
        words += !holds ? "" : (words.empty() ? "" : "; ") + std::string(text);
    return words;
}

std::optional<WrongMap> Judge::read(const std::filesystem::path& printout, std::optional<Format> format) {
    Options reading = right_.options();
    std::optional<WrongMap> wrong;
    const auto visit = [&](PrintedMap& printed) {
        wrong = take(std::move(printed));
        by_axes_.clear(), right_.printed_bytes = 0, reading = right_.options();
        return !wrong;
    };
    for_each_map(printout, format, reading, visit, right_.start());
    if (wrong || maps_ > 0) return wrong;
    throw InputError({settings_.name},
                     "there is no map here; after each round, print rows of '#' and '.' and an empty line");
}

std::optional<WrongMap> Judge::take(PrintedMap printed) {
    constexpr Int kFirstMaps = 3, kFewElves = 10;
    if (settings_.only_round && maps_ > 0) throw UsageError("--to-round is for a single map");
    if (settings_.only_round) printed.round = settings_.only_round;
    if (settings_.is_window && !printed.board) printed.board = printed.grove.bounds();
    right_.printed_bytes = printed.grove.bytes() + printed.board.value_or(Box{}).area();  // with its text
    by_axes_[{}] = std::move(printed);
    if (maps_ == 0) list_conventions();

    std::vector<Convention> left;
    for (const Convention& each : possible_) {
        if (!by_axes_.contains(each.axes)) by_axes_[each.axes] = turned(map(), each.axes);
        for (const Int round : rounds_for(each)) {
            if (const auto next = if_it_is(*right_.after(round), each)) left.push_back(*next);
            if (!left.empty() && !right_.is_small()) break;  // another round would take another grove
        }
    }
    if (left.empty()) left = look_further();
    if (left.empty()) return blame();

    const auto way_of = [](const Convention& each) {
        return std::tuple(each.axes, each.headings_are_below, each.counts_from_0);
    };
    if (maps_ >= kFirstMaps && way_of(left.front()) != way_of(convention()))
        refuse("this map is right only if the first ones are read in another way; try a larger map");
    // A wrong solver can mirror the right map if the elves are few, or the start is symmetric.
    const Grove& start = right_.start();
    if (const Axes axes = left.front().axes;
        axes != Axes{} && maps_ < kFirstMaps &&
        (start.elves() < kFewElves || shift_of_whole(turned({start}, axes).grove, start)))
        refuse("this map is right only if it is mirrored or turned, which so plain a start cannot show; try "
               "a larger map");
    possible_ = std::move(left), ++maps_;
    return std::nullopt;
}

// A large grove is not turned, which would take many times its memory.
void Judge::list_conventions() {
    for (int bits = 0; bits < (right_.is_small() ? 8 : 1); ++bits) {
        const Axes axes{
            .swapped = (bits & 1) != 0, .mirrored_y = (bits & 2) != 0, .mirrored_x = (bits & 4) != 0};
        for (const bool below : {false, true}) {
            if (below && (map().round || !map().round_below)) continue;
            possible_.push_back({axes, below, false});
            if (!settings_.only_round) possible_.push_back({axes, below, true});
        }
    }
}

// Rounds are counted from 0 only if the first heading says 0. Under any other, an extra round would pass.
// Round 1 can look like the start, as when all elves take the same step, and then the next map decides.
std::vector<Int> Judge::rounds_for(const Convention& convention) const {
    const Int start = right_.start().round();
    if (const auto named = convention.round_of(map())) {
        const bool may_be =
            *named >= start && (!convention.counts_from_0 || convention.has_headings || *named == 1);
        return may_be ? std::vector{*named} : std::vector<Int>{};
    }
    if (!convention.last_round) return {start, start + 1};
    return {*convention.last_round + std::max<Int>(convention.stride, 1)};
}

// The convention as it is after the map at hand, if that is the right one.
std::optional<Convention> Judge::if_it_is(const Grove& right, Convention convention) const {
    const PrintedMap& theirs = by_axes_.at(convention.axes);
    auto shift = shift_of_whole(theirs.grove, right);
    if (!shift && settings_.is_window) shift = shift_of_window(theirs, right, convention.shift);
    if (!shift) return std::nullopt;
    const Int step = right.round() - convention.last_round.value_or(right.round());
    const bool is_named = convention.round_of(theirs).has_value();
    convention.has_headings |= is_named, convention.has_second_run |= step < 0;
    if (step > 0 && (convention.stride == 0 || is_named)) convention.stride = step;
    convention.last_round = right.round(), convention.shift = *shift;
    return convention;
}

// A map without a heading may be of any later round while the stride is not known, or the settled grove, or
// the first of a second run. A right map of another round gets no verdict, unless its heading is due.
std::vector<Convention> Judge::look_further() {
    has_searched_all_ =
        settings_.only_round || std::ranges::any_of(possible_, [&](const Convention& each) {
            return each.has_headings &&
                   each.round_of(map()) == each.last_round.value() + std::max<Int>(each.stride, 1);
        });
    if (has_searched_all_) return {};
    std::vector<Convention> left;
    std::optional<Int> seen;
    const Int start = right_.start().round(), reached = convention().last_round.value_or(start);
    const Int ahead = settings_.is_window ? 2 * kPart1Round : right_.rounds_to_spare();  // windows are slow
    for (Int round = start; round <= reached + ahead && left.empty() && !has_searched_all_; ++round) {
        const RightRun::State right = right_.after(round);
        has_searched_all_ = right->is_still();
        for (const Convention& each : possible_) {
            const auto next = if_it_is(*right, each);
            const Int last = each.last_round.value_or(round - 1);
            const bool may_be =
                round > last ? each.stride == 0 || has_searched_all_ : round < last && round <= start + 1;
            if (next) seen = round;
            if (next && may_be && !each.round_of(map())) left.push_back(*next);
        }
    }
    if (!left.empty() || !seen) return left;
    refuse(
        fmt::format("this is the right map for round {}, which is not due here; print each map once, under a "
                    "line such as `Round 1` that names the round that has just been played",
                    *seen));
}

// The map is right for no round. It was meant for the one whose map is nearest to it.
WrongMap Judge::blame() {
    std::optional<WrongMap> nearest;
    for (const Convention& each : possible_) {
        for (const Int round : rounds_for(each)) {
            const RightRun::State before = right_.before(round);
            const Fit fit = best_fit(by_axes_.at(each.axes), *before, *right_.after(round), each.shift);
            const Int agreed =
                each.last_round && each.last_round < round ? *each.last_round : right_.start().round();
            if (!nearest || fit.distance() < nearest->fit.distance())
                nearest = {{}, each, round, agreed, fit};
        }
    }
    if (!nearest) refuse("the grove is already past the round of this map");
    auto& [theirs, convention, round, agreed, fit] = *nearest;
    const Int elves = right_.start().elves(), printed = map().grove.elves();
    const Box box = by_axes_.at(convention.axes).grove.bounds(), right_box = right_.after(round)->bounds();

    // Clipping makes the box of a grid smaller, and a list may be cut off anywhere.
    const bool fills_the_box =
        map().board && box.width() >= right_box.width() && box.height() >= right_box.height();
    if (!settings_.is_window && printed < elves && !fills_the_box) {
        refuse(fmt::format(
            "this map has only {} of the {} elves. If it is clipped, add --window; if it shows all "
            "that your solver has, its board is too small and loses elves",
            printed, elves));
    }
    // A map that has all elves and names its round is wrong for certain. Any other has to look the part.
    const bool is_next = round <= agreed + 1;
    const bool is_named = convention.round_of(map()).has_value();
    const bool is_certain = printed == elves && is_named && (maps_ > 0 || !is_next);
    const bool is_close = (is_next && fit.strays == 0) ||
                          ((is_named || !is_next) && has_searched_all_ && 4 * fit.misplaced <= fit.sampled);
    const bool is_placed =
        (2 * printed > elves || printed > kBeyondChance) &&
        !(settings_.is_window && is_window_at(fit.shift, by_axes_.at(convention.axes), *right_.after(round)));
    if (!is_certain && !(is_close && is_placed)) {
        refuse(fmt::format(
            "this map of {} elves is like no round of the start's {}; print every round in '#' and '.' under "
            "a line such as `Round 3`, or name the round of a single map with --to-round",
            printed, elves));
    }
    theirs = std::move(by_axes_.at(convention.axes));
    return std::move(*nearest);
}

void Judge::refuse(const std::string& cause) const {
    throw InputError({settings_.name, map().line}, "no verdict: " + cause);
}

}  // namespace grove::checker
