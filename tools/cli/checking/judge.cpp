#include "checking/judge.hpp"

#include <utility>

namespace grove::cli {
namespace {

constexpr Int kTinyGrove = 8;  // elves
constexpr Int kLaterMaps = 6;  // that a diagnosis is tested on
constexpr Int kMapsToKeepAFailure = 8;

}  // namespace

Judge::Judge(RightRun& right, std::optional<Int> only_round)
    : right_(right), only_round_(only_round), standing_(Interpretation::all(right.is_small())) {
    if (only_round) {
        std::erase_if(standing_, [](const Interpretation& each) {
            return each.headings != Interpretation::Headings::Above || each.offset != 0;
        });
    }
}

bool Judge::take(PrintedMap map) {
    if (only_round_ && maps_ > 0) throw UsageError("--to-round is for a single map");
    if (only_round_) map.round = only_round_;
    right_.printed_bytes = map.grove.bytes();
    recent_.push_back(std::make_shared<Sighting>(std::move(map)));
    ++maps_;
    if (standing_.empty()) return ++maps_since_failing_ < kLaterMaps;

    std::erase_if(failures_,
                  [&](const Failure& old) { return old.interpretation.maps + kMapsToKeepAFailure < maps_; });
    if (std::ssize(recent_) > kMapsToKeepAFailure) recent_.pop_front();
    const PrintedMap& printed = recent_.back()->printed();
    std::vector<Interpretation> lost;
    std::optional<Int> found;
    const auto accept = [&](Interpretation interpretation, const std::optional<Match>& match) {
        if (!match) return false;
        found = match->round;
        interpretation.accept(*match, printed, right_.start().round());
        standing_.push_back(std::move(interpretation));
        return true;
    };

    // 1. The round that each interpretation expects.
    for (const Interpretation& each : std::exchange(standing_, {})) {
        const auto expected = match(each, expected_rounds(each));
        const bool is_first_window = expected && expected->sighting && !each.first_window;
        if (!expected || is_first_window) note_failure(each);
        if (!accept(each, expected) && !each.round_of(printed)) lost.push_back(each);
    }

    // 2. Without a heading, it may also be the last map again, the start of another run, or any later round.
    const Int start = right_.start().round();
    std::erase_if(lost, [&](const Interpretation& each) {
        if (!each.last) return false;
        std::vector<Int> rounds{start, start + 1};
        std::erase(rounds, each.last->round);
        if (!each.just_repeated) rounds.insert(rounds.begin(), each.last->round);
        return accept(each, match(each, rounds));
    });
    if (const auto round = found || lost.empty() ? found : search_ahead(lost)) {
        for (const Interpretation& each : lost) {
            if (*round > last_round(each)) accept(each, match(each, {&*round, 1}));
        }
    }

    if (right_.is_small()) return true;
    if (!standing_.empty()) recent_.clear(), failures_.clear(), right_.printed_bytes = 0;
    return !standing_.empty();
}

Int Judge::last_round(const Interpretation& interpretation) const {
    return interpretation.last ? interpretation.last->round : right_.start().round();
}

std::vector<Int> Judge::expected_rounds(const Interpretation& interpretation) const {
    if (const auto named = interpretation.round_of(recent_.back()->printed())) return {*named};
    const Int last = last_round(interpretation);
    if (!interpretation.last && interpretation.may_show_start) return {last, last + 1};
    return {last + 1, last + interpretation.gap};
}

std::optional<Judge::Match> Judge::match(const Interpretation& interpretation, std::span<const Int> rounds) {
    const PrintedMap& map = recent_.back()->turned(interpretation.axes);
    const Point last_shift = interpretation.last ? interpretation.last->shift : Point{};
    for (const Int round : rounds) {
        if (round < right_.start().round() || round > right_.last_round()) continue;
        const RightRun::State right = right_.after(round);
        if (const auto shift = shift_of_whole(map.grove, *right)) return Match{nullptr, round, *shift, maps_};
        if (const auto shift = shift_of_window(map, *right, last_shift))
            return Match{recent_.back(), round, *shift, maps_};
    }
    return std::nullopt;
}

std::optional<Int> Judge::search_ahead(std::span<const Interpretation> lost) {
    const Int first =
        last_round(std::ranges::min(lost, {}, [&](const auto& each) { return last_round(each); }));
    std::vector<std::pair<Axes, Point>> ways;
    for (const Interpretation& each : lost) {
        const std::pair way{each.axes, each.last ? each.last->shift : Point{}};
        if (std::ranges::count(ways, way) == 0) ways.push_back(way);
    }
    const RightRun::State from = right_.after(first);
    Grove grove(*from, right_.options().beside(-from->bytes()));
    const Options options = right_.options();
    const Int last = std::min(first + right_.rounds_to_spare(), right_.last_round());
    while (grove.round() < last && !play(grove, 1, options).settled_at) {
        for (const auto& [axes, shift] : ways) {
            const PrintedMap& map = recent_.back()->turned(axes);
            if (shift_of_whole(map.grove, grove) || is_window_at(shift, map, grove)) return grove.round();
        }
    }
    return std::nullopt;
}

void Judge::note_failure(const Interpretation& interpretation) {
    const Int last = last_round(interpretation);
    const auto add = [&](Int round, bool is_known) {
        if (round >= right_.start().round() && round <= kMaxRound)
            failures_.push_back({interpretation, recent_.back(), round, is_known});
    };
    if (const auto named = interpretation.round_of(recent_.back()->printed())) return add(*named, true);
    add(last + interpretation.gap, interpretation.gap_is_known);
    if (interpretation.gap_is_known) return;
    if (interpretation.gap > 1) add(last + 1, false);
    if (last + 1 < kPart1Round) add(kPart1Round, false);
}

double Judge::credit(const Interpretation& interpretation) const {
    return interpretation.credit(right_.start().elves() < kTinyGrove);
}

const Interpretation* Judge::agreement() const {
    const auto best = std::ranges::max_element(standing_, {}, [&](const auto& each) { return credit(each); });
    return maps_ > 0 && best != standing_.end() ? &*best : nullptr;
}

// A round that has been seen already, or one far ahead, is more likely a heading that was misunderstood.
double Judge::credit(const Failure& failure) const {
    const Interpretation& interpretation = failure.interpretation;
    const Int step = failure.round - last_round(interpretation);
    const bool is_odd = step <= 0 || step > std::max(interpretation.gap, kPart1Round);
    return credit(interpretation) - (is_odd ? 1 : 0);
}

std::vector<Failure> Judge::likely_failures() const {
    if (failures_.empty()) throw UsageError("the grove is already past the round of this map");
    constexpr double kOutOfTheRunning = 3;
    std::vector<Failure> all = failures_, likely;
    std::ranges::stable_sort(all, std::greater(), [&](const Failure& failure) { return credit(failure); });
    for (const Failure& failure : std::span(all).first(right_.is_small() ? all.size() : 1)) {
        const auto is_the_same = [&](const Failure& other) {
            return other.sighting == failure.sighting && other.round == failure.round &&
                   other.interpretation.axes == failure.interpretation.axes;
        };
        if (credit(failure) <= credit(all[0]) - kOutOfTheRunning || std::ranges::any_of(likely, is_the_same))
            continue;
        // A round that was only guessed may be the right one after all.
        if (!shift_of_whole(failure.map().grove, *right_.after(failure.round))) likely.push_back(failure);
    }

    // With equal credit, a later one has to come much closer to the map than an earlier one.
    const auto misplaced = [&](const Failure& failure) {
        const RightRun::State right = right_.after(failure.round);
        return best_fit(failure.map(), *right, *right, {}).misplaced;
    };
    constexpr Int kByChance = 4;
    Int fewest = likely.size() > 1 ? misplaced(likely[0]) : 0;
    std::size_t closest = 0;
    for (std::size_t i = 1; i < likely.size() && credit(likely[i]) >= credit(likely[0]); ++i) {
        if (const Int count = misplaced(likely[i]); 2 * count + kByChance <= fewest)
            fewest = count, closest = i;
    }
    if (closest > 0) likely.insert(likely.begin(), likely[closest]);
    return likely;
}

MapsAndRounds Judge::maps_from(const Failure& failure) const {
    const Interpretation& interpretation = failure.interpretation;
    MapsAndRounds later{{&failure.map(), failure.round}};
    auto next = std::ranges::find(recent_, failure.sighting);
    for (Int round = failure.round; next != recent_.end() && ++next != recent_.end();) {
        const PrintedMap& map = (*next)->turned(interpretation.axes);
        const Int named =
            interpretation.round_of(map).value_or(round + failure.round - last_round(interpretation));
        const bool begins_again = named <= round || shift_of_whole(map.grove, right_.start()) ||
                                  shift_of_whole(map.grove, *right_.after(right_.start().round() + 1));
        if (begins_again) break;
        const bool is_repeat =
            !interpretation.round_of(map) && shift_of_whole(map.grove, later.back().first->grove);
        if (is_repeat && map.grove.elves() >= kTinyGrove) continue;
        later.emplace_back(&map, round = named);
    }
    return later;
}

}  // namespace grove::cli
