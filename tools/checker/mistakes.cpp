#include "mistakes.hpp"

#include <set>

namespace grove::checker {
namespace {

// What a solver would answer with each slip, the right way first. No answer if it would never end.
struct Slip {
    std::optional<Int> answer;
    const char* words;
};
using Slips = std::array<std::vector<Slip>, 2>;

Slips slips_under(const Rules& rules, const Evidence& seen, const std::stop_token& stop) {
    constexpr Int kTimesTheRightRounds = 4, kRoundsToSpare = 100;
    std::vector<Grove> after{seen.map};  // rounds 0 to 11
    Grove last = seen.map;
    std::optional<Int> end, later_end;  // the first round in which no elf moves, and the first past 10
    Box swept = seen.map.bounds();
    for (Int round = 1; round < kTimesTheRightRounds * seen.right_part2 + kRoundsToSpare && !later_end;
         ++round) {
        throw_if_stopped(stop);
        Grove next = after_a_round(last, rules);
        last.set_round(round);
        if (next == last) end = end.value_or(round);
        if (next == last && round > kPart1Round) later_end = round;
        if (round <= kPart1Round) swept = swept | next.bounds();
        if (round <= kPart1Round + 1) after.push_back(next);
        last = std::move(next);
    }
    const Box box = after[10].bounds();
    const auto empty_in = [&](Box other) {
        return other.area() -
               std::ranges::count_if(after[10], [&](Point elf) { return other.contains(elf); });
    };
    const auto plus = [](std::optional<Int> round, Int more) { return round ? *round + more : round; };
    return {
        {{{empty_in(box), nullptr},
          {after[9].empty_tiles(), "part 1 is taken after round 9; it comes after round 10"},
          {after[11].empty_tiles(), "part 1 is taken after round 11; it comes after round 10"},
          {last.empty_tiles(), "part 1 is taken after the last round; it comes after round 10"},
          {box.area(), "part 1 is the area of the box; only its empty tiles count"},
          {(box.width() - 1) * (box.height() - 1) - after[10].elves(),
           "the box of part 1 is a row and a column too small; a side is max - min + 1"},
          {empty_in({box.left, box.top, box.right - 1, box.bottom - 1}),
           "the box of part 1 lacks its last row and column; it holds every elf"},
          {empty_in(box | Box::of({})), "the box of part 1 always holds (0, 0); it holds only the elves"},
          {empty_in(box | seen.board), "the box of part 1 always holds the input; it holds only the elves"},
          {empty_in(swept), "the box of part 1 only ever grows; it holds the elves after round 10"},
          {empty_in(seen.board), "part 1 counts within the input's box; the box moves out with the elves"}},
         {{end, nullptr},
          {plus(end, -1), "part 2 is one too low; it is the first round in which no elf moves, from 1"},
          {plus(end, 1), "part 2 is one too high; it is the first round in which no elf moves, from 1"},
          {later_end, "part 2 is never below 11; the elves can settle during the ten rounds of part 1"},
          {plus(later_end, -kPart1Round),
           "part 2 leaves out the ten rounds of part 1; it counts them too"}}}};
}

// These rules and the first slip for each part that give every answer, in words. Empty if there are none.
std::string explain_by(const WrongRules& wrong, std::span<const Evidence> evidence,
                       const std::stop_token& stop) {
    constexpr Int kSoonestToGiveUp = 100;  // where the rules never settle, a solver stops at some round
    std::set<std::pair<std::size_t, std::size_t>> refuted;
    std::array<const char*, 2> first{};
    for (const Evidence& seen : evidence) {
        const Slips slips = slips_under(wrong.rules, seen, stop);
        for (const std::size_t part : kParts) {
            bool any_holds = false;
            for (std::size_t i = slips.at(part).size(); i-- > 0;) {
                const auto theirs = seen.answers.at(part), ours = slips.at(part)[i].answer;
                if (theirs && (ours ? theirs != ours : theirs < kSoonestToGiveUp)) refuted.insert({part, i});
                if (!refuted.contains({part, i})) any_holds = true, first.at(part) = slips.at(part)[i].words;
            }
            if (!any_holds) return "";
        }
    }
    std::string words = wrong.words;
    for (const char* slip : first)
        words += slip == nullptr ? "" : (words.empty() ? "" : ". Also, ") + std::string(slip);
    return words;
}

}  // namespace

std::span<const WrongRules> wrong_rules() {
    static const std::vector<WrongRules> kAll = [] {
        using enum Rules::Rivals;
        const char* const one_wins = "one of two rivals wins; if two elves propose one tile, neither moves";
        std::vector<WrongRules> all{
            {{.lone_elves_move = true}, "lone elves move; an elf without a neighbour does nothing"},
            {{.turns_by = 0}, "the order never turns; after each round the first direction goes to the back"},
            {{.turns_by = -1}, "the order turns backwards; it is the first direction that goes to the back"},
            {{.order = {kSouth, kWest, kEast, kNorth}},
             "the order turns before round 1; that round begins with north"},
            {{.order = {kNorth, kSouth, kEast, kWest}},
             "east comes before west; the order is north, south, west, east"},
            {{.order = {kNorth, kEast, kSouth, kWest}},
             "the order goes round the compass; it is north, south, west, east"},
            {{.rivals = FirstWins}, one_wins},
            {{.rivals = LastWins}, one_wins},
            {{.rivals = Merge}, "two rivals become one elf; if two elves propose one tile, neither moves"}};
        for (const Point step : kAround)
            all.push_back({{.overlooked = step},
                           "the neighbour to the " + name_of(step) + " is left out; all eight count"});
        return all;
    }();
    return kAll;
}

std::optional<std::string> known_mistake(std::span<const Evidence> evidence, const std::stop_token& stop) {
    std::string words = explain_by({}, evidence, stop);
    for (const WrongRules& wrong : wrong_rules())
        words = words.empty() ? explain_by(wrong, evidence, stop) : words;
    return words.empty() ? std::nullopt : std::optional(words);
}

}  // namespace grove::checker
