#include "checking/mistakes.hpp"

#include <fmt/format.h>

#include <vector>

namespace grove::cli {
namespace {

// What a solver could take its answers from.
struct Run {
    [[nodiscard]] const Grove& after(Int round) const {
        return first_rounds.at(static_cast<std::size_t>(round));
    }
    [[nodiscard]] Int empty_tiles_in(Box box) const {
        return box.area() - std::ranges::count_if(after(10), [&](Point elf) { return box.contains(elf); });
    }

    Box board;
    std::vector<Grove> first_rounds;  // 0 to 11
    Grove last;
    std::optional<Int> settled_at{};
    std::optional<Int> settled_after_part1{};  // the first round past 10 in which no elf moves
};

Run run_under(const Rules& rules, const Evidence& evidence, const std::stop_token& stop) {
    constexpr Int kTimesTheRightRounds = 4, kRoundsToSpare = 100;
    const bool needs_the_end = evidence.answers[1] || evidence.never_ended;
    const Int last_round = needs_the_end ? kTimesTheRightRounds * evidence.right_part2 + kRoundsToSpare
                                         : evidence.right_part2 + kPart1Round + 1;
    Run run{evidence.board, {evidence.map}, evidence.map};
    while (run.last.round() < last_round && !run.settled_after_part1) {
        throw_if_stopped(stop);
        Grove next = after_a_round(run.last, rules);
        const Int round = next.round();
        run.last.set_round(round);
        if (next == run.last) run.settled_at = run.settled_at.value_or(round);
        if (next == run.last && round > kPart1Round) run.settled_after_part1 = round;
        if (round <= kPart1Round + 1) run.first_rounds.push_back(next);
        run.last = std::move(next);
    }
    return run;
}

struct Slip {
    std::optional<Int> (*answer)(const Run& run);  // none if such a solver would never end
    const char* words;                             // none for the right way
};

std::optional<Int> plus(std::optional<Int> number, Int more) {
    return number ? std::optional(*number + more) : number;
}

using Answer = std::optional<Int>;
constexpr Slip kSlipsInPart1[] = {
    {[](const Run& run) -> Answer { return run.after(10).empty_tiles(); }, nullptr},
    {[](const Run& run) -> Answer { return run.after(9).empty_tiles(); },
     "part 1 is taken after round 9; it comes after round 10"},
    {[](const Run& run) -> Answer { return run.after(11).empty_tiles(); },
     "part 1 is taken after round 11; it comes after round 10"},
    {[](const Run& run) -> Answer { return run.last.empty_tiles(); },
     "part 1 is taken after the last round; it comes after round 10"},
    {[](const Run& run) -> Answer { return run.after(10).bounds().area(); },
     "part 1 is the area of the box; only its empty tiles count"},
    {[](const Run& run) -> Answer {
         const Box box = run.after(10).bounds();
         return (box.width() - 1) * (box.height() - 1) - run.after(10).elves();
     },
     "the box of part 1 is a row and a column too small; a side is its greatest less its least, plus 1"},
    {[](const Run& run) -> Answer {
         const Box box = run.after(10).bounds();
         return run.empty_tiles_in({box.left, box.top, box.right - 1, box.bottom - 1});
     },
     "the box of part 1 lacks its last row and column; it holds every elf"},
    {[](const Run& run) -> Answer { return run.empty_tiles_in(run.after(10).bounds() | Box::of({})); },
     "the box of part 1 always holds (0, 0); it is the smallest that holds the elves"},
    {[](const Run& run) -> Answer { return run.empty_tiles_in(run.after(10).bounds() | run.board); },
     "the box of part 1 always holds the input; it is the smallest that holds the elves"},
    {[](const Run& run) -> Answer {
         Box box;
         for (Int round = 0; round <= kPart1Round; ++round) box = box | run.after(round).bounds();
         return run.empty_tiles_in(box);
     },
     "the box of part 1 only ever grows; it is the smallest that holds the elves after round 10"},
    {[](const Run& run) -> Answer { return run.empty_tiles_in(run.board); },
     "part 1 counts within the input's box; the box moves out with the elves"},
};

constexpr Slip kSlipsInPart2[] = {
    {[](const Run& run) { return run.settled_at; }, nullptr},
    {[](const Run& run) { return plus(run.settled_at, -1); },
     "part 2 is one too low; it is the first round in which no elf moves, counted from 1"},
    {[](const Run& run) { return plus(run.settled_at, 1); },
     "part 2 is one too high; it is the first round in which no elf moves, counted from 1"},
    {[](const Run& run) { return run.settled_after_part1; },
     "part 2 is never below 11; the elves can settle during the ten rounds of part 1"},
    {[](const Run& run) { return plus(run.settled_after_part1, -kPart1Round); },
     "part 2 leaves out the ten rounds of part 1; it counts from the start"},
};

// The first slip that gives every answer, for each part.
std::optional<std::vector<std::string>> slips_under(const Rules& rules,
                                                    std::span<const Evidence* const> evidence,
                                                    const std::stop_token& stop) {
    std::array<std::vector<Slip>, 2> left{{{std::begin(kSlipsInPart1), std::end(kSlipsInPart1)},
                                           {std::begin(kSlipsInPart2), std::end(kSlipsInPart2)}}};
    for (const Evidence* seen : evidence) {
        const Run run = run_under(rules, *seen, stop);
        if (seen->never_ended && run.settled_at) return std::nullopt;
        for (const std::size_t part : {0U, 1U}) {
            // Where the rules never settle, a solver gives up at some round or other.
            constexpr Int kSoonestToGiveUp = 100;
            std::erase_if(left.at(part), [&](const Slip& slip) {
                const Answer theirs = seen->answers.at(part), ours = slip.answer(run);
                return theirs && (ours ? theirs != ours : theirs < kSoonestToGiveUp);
            });
            if (left.at(part).empty()) return std::nullopt;
        }
    }
    std::vector<std::string> words;
    for (const std::vector<Slip>& slips : left) {
        if (slips[0].words != nullptr) words.emplace_back(slips[0].words);
    }
    return words;
}

}  // namespace

std::span<const WrongRules> wrong_rules() {
    static const std::vector<WrongRules> kAll = [] {
        using enum Rules::Rivals;
        std::vector<WrongRules> all{
            {{.turns_by = 0}, "the order never turns; after each round the first direction goes to the back"},
            {{.turns_by = -1}, "the order turns backwards; it is the first direction that goes to the back"},
            {{.order = {kSouth, kWest, kEast, kNorth}},
             "the order turns before round 1; that round begins with north"},
            {{.order = {kNorth, kSouth, kEast, kWest}},
             "east comes before west; the order is north, south, west, east"},
            {{.order = {kNorth, kEast, kSouth, kWest}},
             "the order goes round the compass; it is north, south, west, east"},
            {{.rivals = FirstWins}, kOneRivalWins},
            {{.rivals = LastWins}, kOneRivalWins},
            {{.rivals = Merge}, "two rivals become one elf; if two elves propose one tile, neither moves"}};
        for (const Point step : kAround) {
            all.push_back(
                {{.overlooked = step},
                 fmt::format(
                     "the neighbour to the {} is left out of the test for being alone; all eight count",
                     name_of(step))});
        }
        all.insert(all.begin(),
                   {{.lone_elves_move = true}, "lone elves move; an elf without a neighbour does nothing"});
        return all;
    }();
    return kAll;
}

std::optional<std::string> mistake_behind(std::span<const Evidence> evidence, const std::stop_token& stop) {
    // Small maps refute most mistakes at little cost.
    std::vector<const Evidence*> by_size;
    const auto moves = [](const Evidence* seen) { return seen->map.elves() * seen->right_part2; };
    for (const Evidence& seen : evidence) {
        if (moves(&seen) <= kMostMovesToReplay) by_size.push_back(&seen);
    }
    std::ranges::sort(by_size, {}, moves);
    if (std::ranges::none_of(by_size,
                             [](const Evidence* seen) { return seen->answers[0] || seen->answers[1]; }))
        return std::nullopt;

    auto fewest = slips_under({}, by_size, stop);
    for (const auto& [rules, words] : wrong_rules()) {
        if (fewest && fewest->size() <= 1) break;
        auto slips = slips_under(rules, by_size, stop);
        if (!slips || (fewest && slips->size() + 1 >= fewest->size())) continue;
        slips->insert(slips->begin(), words);
        fewest = slips;
    }
    if (!fewest || fewest->empty()) return std::nullopt;
    return joined(*fewest, ". Also, ");
}

}  // namespace grove::cli
