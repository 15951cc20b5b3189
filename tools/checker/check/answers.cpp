#include "check/answers.hpp"

#include <map>

#include "check/numbers.hpp"

namespace grove::checker {
namespace {

// Digits in groups come first, since a wrong 3,896 should not be reported as 3.
constexpr std::array kBothWays{Commas::GroupDigits, Commas::PartNumbers};

// One run's numbers, to be looked up by their places.
class Numbers {
public:
    Numbers(std::string_view text, Commas commas) : all(numbers_in(text, commas)) {
        for (std::size_t i = 0; i < all.size(); ++i) by_kind_[all[i].kind].push_back(i);
    }

    [[nodiscard]] Int count(const std::string& kind) const {
        const auto found = by_kind_.find(kind);
        return found != by_kind_.end() ? std::ssize(found->second) : 0;
    }

    [[nodiscard]] const Number* at(const std::string& kind, Int index) const {
        if (index < 0) index += count(kind);
        if (index < 0 || index >= count(kind)) return nullptr;
        return &all[by_kind_.at(kind)[static_cast<std::size_t>(index)]];
    }

    // Among more or fewer numbers of its kind than on the probes, only the right value shows which is meant.
    [[nodiscard]] const Number* at(const Place& place, Int right) const {
        if (place.count == 0 || place.count == count(place.kind)) return at(place.kind, place.index);
        for (const Number* number :
             {at(place.kind, place.index), at(place.kind, place.index - place.count)}) {
            if (number != nullptr && number->value == right) return number;
        }
        return nullptr;
    }

    std::vector<Number> all;

private:
    std::map<std::string, std::vector<std::size_t>> by_kind_;
};

// A place whose number follows the map.
struct Follower {
    [[nodiscard]] bool is_in_a_series() const { return place.count == 0; }

    Place place;
    Int line = 0;
    unsigned labels = 0;  // since the follower before it
    bool is_plain = false;
    std::array<bool, 2> is_right{}, is_off_by_one{};  // for each part, on every probe
};

std::vector<Follower> followers_in(std::span<const Probe> probes, std::string Printed::*stream,
                                   Commas commas) {
    std::vector<Numbers> runs;
    for (const Probe& probe : probes) runs.emplace_back(probe.printed.*stream, commas);
    const auto follows = [&](Follower& follower) {
        std::vector<Int> values;
        follower.is_right = follower.is_off_by_one = {true, true};
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const Number* number = runs[run].at(follower.place.kind, follower.place.index);
            if (number == nullptr) return false;
            values.push_back(number->value);
            for (const std::size_t part : kParts) {
                const Int right = probes[run].right.at(part);
                follower.is_right.at(part) &= number->value == right;
                follower.is_off_by_one.at(part) &= number->value == right - 1 || number->value == right + 1;
            }
        }
        return values.front() == values.back() && std::ranges::count(values, values[0]) < std::ssize(values);
    };

    std::vector<Follower> followers;
    std::map<std::string, Int> seen;
    Follower next;
    for (const char* line = nullptr; const Number& number : runs.front().all) {
        if (std::exchange(line, number.line.data()) != number.line.data()) ++next.line, next.labels = 0;
        next.labels |= number.labels, next.is_plain = number.is_plain;
        const Int index = seen[number.kind]++, count = runs.front().count(number.kind);
        const bool is_steady =
            std::ranges::all_of(runs, [&](const Numbers& run) { return run.count(number.kind) == count; });
        const std::size_t before = followers.size();
        next.place = {number.kind, index, is_steady ? count : 0};
        if (follows(next)) followers.push_back(next);
        next.place.index -= count;
        if (!is_steady && follows(next)) followers.push_back(next);
        if (followers.size() > before) next.labels = 0;
    }
    return followers;
}

using Chosen = std::array<const Follower*, 2>;

// The numbered steps of answers.hpp.
Chosen choose(std::span<const Follower> followers, std::array<bool, 2> asked) {
    Chosen chosen{}, right{};
    for (const Follower& each : followers) {
        for (const std::size_t part : kParts) {
            if (each.labels == part + 1) chosen.at(part) = &each;
            if (each.is_right.at(part) && each.labels != 2 - part) right.at(part) = &each;
        }
    }
    const Chosen claimed = chosen;
    for (const std::size_t part : kParts) {
        if (claimed.at(part) == nullptr) chosen.at(part) = right.at(part);
    }
    std::vector<const Follower*> left;
    for (const Follower& each : followers) {
        if (&each != chosen[0] && &each != chosen[1]) left.push_back(&each);
    }

    const auto is_doubtful = [&](std::size_t part) {
        const Follower& answer = *chosen.at(part);
        // As in `Part 1: 12 * 11 - 22 = 110`.
        if (!answer.is_right.at(part))
            return right.at(part) != nullptr &&
                   (answer.is_in_a_series() || !(answer.is_plain || answer.is_off_by_one.at(part)));
        // It may only count the rounds, with a wrong answer beside it or below it.
        return claimed.at(part) == nullptr && std::ranges::any_of(left, [&](const Follower* other) {
                   return other->line >= answer.line &&
                          (other->is_off_by_one.at(part) ||
                           (answer.is_in_a_series() && !other->is_in_a_series()));
               });
    };
    Chosen sure{};
    std::vector<std::size_t> open;
    for (const std::size_t part : kParts) {
        if (chosen.at(part) == nullptr) open.push_back(part);
        if (chosen.at(part) != nullptr && !is_doubtful(part)) sure.at(part) = chosen.at(part);
    }

    std::erase_if(left, [](const Follower* each) { return each->is_in_a_series(); });
    if (left.size() != open.size()) std::erase_if(open, [&](std::size_t part) { return !asked.at(part); });
    for (std::size_t i = 0; left.size() == open.size() && i < open.size(); ++i) {
        const Follower* other = chosen.at(1 - open[i]);
        const bool is_in_order = other == nullptr || (left[i] < other) == (open[i] == 0);
        if (is_in_order || left[i]->is_off_by_one.at(open[i])) sure.at(open[i]) = left[i];
    }
    return sure;
}

// Of two ways to read the commas, the better gives more right answers, and then more answers.
constexpr Int merit_of(bool is_right) { return is_right ? 4 : 1; }

}  // namespace

AnswerFinder::AnswerFinder(std::span<const Probe> probes, std::array<bool, 2> asked) {
    Int best = 0;
    for (const auto stream : {&Printed::out, &Printed::err}) {
        if (best > 0) break;
        for (const Commas commas : kBothWays) {
            const std::vector<Follower> followers = followers_in(probes, stream, commas);
            follows_the_map_ = follows_the_map_ || !followers.empty();
            const Chosen chosen = choose(followers, asked);
            Int merit = 0;
            decltype(places_) places;
            for (const std::size_t part : kParts) {
                if (!asked.at(part) || chosen.at(part) == nullptr) continue;
                merit += merit_of(chosen.at(part)->is_right.at(part));
                places.at(part) = chosen.at(part)->place;
            }
            if (merit > best) best = merit, places_ = places, stream_ = stream;
        }
    }
}

Found AnswerFinder::find(const Printed& printed, const Answers& right) const {
    std::map<Int, Found> by_merit;
    for (const Commas commas : kBothWays) {
        const Numbers numbers(printed.*stream_, commas);
        Int merit = 0;
        Found found;
        for (const std::size_t part : kParts) {
            const auto& place = places_.at(part);
            const Number* number = place && right.at(part) ? numbers.at(*place, *right.at(part)) : nullptr;
            if (number == nullptr) continue;
            merit += merit_of(number->value == right.at(part));
            found.answers.at(part) = number->value, found.lines.at(part) = number->line;
        }
        by_merit.emplace(merit, found);
    }
    return by_merit.rbegin()->second;
}

}  // namespace grove::checker
