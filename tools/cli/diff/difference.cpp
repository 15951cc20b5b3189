#include "diff/difference.hpp"

#include <algorithm>
#include <vector>

#include "diff/rules.hpp"

namespace grove::cli {
namespace {

constexpr const char* kOneRivalWins = "one of two rivals wins; if two elves propose one tile, neither moves";

Point corner_of(const Grove& grove) { return {grove.bounds().left, grove.bounds().top}; }

// Their map in our coordinates.
struct Placed {
    [[nodiscard]] bool at(Point tile) const { return grove.at(tile - shift); }

    const Grove& grove;
    Point shift;
};

// One wrong elf can move a side of the box, so each side is tried as the anchor, and the best fit is taken.
Point best_shift(const Grove& theirs, const Grove& right, const Grove& before) {
    constexpr Int kLeeway = 2, kMostTried = 4096;
    std::vector<Point> sample;
    for (Int i = 0; const Point elf : theirs) {
        if (i++ % (theirs.elves() / kMostTried + 1) == 0) sample.push_back(elf);
    }
    const auto candidates = [&](Int Box::*low, Int Box::*high) {
        const Int a = right.bounds().*low - theirs.bounds().*low,
                  b = right.bounds().*high - theirs.bounds().*high;
        std::vector<Int> shifts;
        for (Int off = -kLeeway; off <= kLeeway; ++off) shifts.insert(shifts.end(), {a + off, b + off});
        return shifts;
    };

    Point best;
    Int best_score = -1;
    for (const Int x : candidates(&Box::left, &Box::right)) {
        for (const Int y : candidates(&Box::top, &Box::bottom)) {
            Int score = 0;
            for (const Point elf : sample)
                score += (right.at(elf + Point{x, y}) ? 2 : 0) + (before.at(elf + Point{x, y}) ? 1 : 0);
            if (score > best_score) best = {x, y}, best_score = score;
        }
    }
    return best;
}

struct Diagnosis {
    std::string mistake;
    Point shift;
};

std::optional<Diagnosis> replay_mistakes(const Grove& agreed, Int round, const Grove& theirs,
                                         const Options& options) {
    constexpr Int kMostMoves = 3'000'000;  // a puzzle input until it has settled
    constexpr std::pair<Mistake, const char*> kKnown[] = {
        {Mistake::LoneElvesMove, "lone elves move; an elf without a neighbour does nothing"},
        {Mistake::OrderNeverTurns,
         "the order never turns; after each round the first direction goes to the back"},
        {Mistake::OrderTurnsBackwards,
         "the order turns backwards; it is the first direction that goes to the back"},
        {Mistake::FirstRivalWins, kOneRivalWins},
        {Mistake::LastRivalWins, kOneRivalWins}};
    if (theirs.elves() != agreed.elves() || round - agreed.round() > kMostMoves / agreed.elves())
        return std::nullopt;
    for (const auto& [mistake, words] : kKnown) {
        Grove grove = agreed;
        while (grove.round() < round) {
            throw_if_stopped(options.stop);
            grove = after_a_round(grove, mistake);
        }
        if (same_but_for_a_shift(grove, theirs))
            return Diagnosis{words, corner_of(grove) - corner_of(theirs)};
    }
    return std::nullopt;
}

// Mistakes that have many outcomes, and so are recognised instead of replayed.
std::optional<std::string> recognise_mistake(const Grove& before, const Grove& right, const Placed& theirs) {
    const Box box = theirs.grove.bounds();
    const bool only_outer_ones_lost =
        theirs.grove.elves() < right.elves() &&
        std::ranges::all_of(theirs.grove, [&](Point elf) { return right.at(elf + theirs.shift); }) &&
        std::ranges::all_of(right,
                            [&](Point elf) { return theirs.at(elf) || !box.contains(elf - theirs.shift); });
    if (only_outer_ones_lost) return "a fixed board loses elves; the ground is endless on every side";

    const auto won = [&](Point elf) {
        const auto rival = before.at(elf) ? rival_of(before, elf) : std::nullopt;
        return rival && theirs.at(*rival) && theirs.at(elf + proposal(before, elf).value());
    };
    if (theirs.grove.elves() == right.elves() &&
        std::ranges::all_of(right, [&](Point elf) { return theirs.at(elf) || won(elf); }))
        return kOneRivalWins;
    return std::nullopt;
}

// A tile on which an elf stood tells the most.
Point differing_tile(const Grove& before, const Grove& right, const Placed& theirs) {
    for (const Grove* grove : {&before, &right}) {
        for (const Point elf : *grove) {
            if (right.at(elf) != theirs.at(elf)) return elf;
        }
    }
    return *std::ranges::find_if(theirs.grove, [&](Point elf) { return !right.at(elf + theirs.shift); }) +
           theirs.shift;
}

std::string explain(const Grove& before, Point tile, bool stands_still) {
    if (stands_still)
        return before.at(tile) ? "No round has been played, and there is an elf here."
                               : "No round has been played, and there is no elf here.";
    if (before.at(tile)) return explain_move(before, tile);
    std::optional<Point> beside;
    for (const Point step : kSteps) {
        if (!before.at(tile - step)) continue;
        beside = tile - step;
        if (proposal(before, tile - step) == step) break;
    }
    return beside ? explain_move(before, *beside)
                  : "No elf is near enough to step onto " + describe(tile) + ".";
}

std::string side_by_side(Point centre, const std::array<Placed, 3>& maps) {
    constexpr Int kRadius = 3;
    std::string text = " before             right              yours\n";
    for (Int y = centre.y - kRadius; y <= centre.y + kRadius; ++y) {
        for (const Placed& map : maps) {
            for (Int x = centre.x - kRadius; x <= centre.x + kRadius; ++x) {
                text += y != centre.y ? ' ' : x == centre.x ? '[' : x == centre.x + 1 ? ']' : ' ';
                text += map.at({x, y}) ? '#' : '.';
            }
            text += &map == &maps.back() ? "\n" : "     ";
        }
    }
    return text;
}

}  // namespace

bool same_but_for_a_shift(const Grove& a, const Grove& b) {
    if (a.elves() != b.elves()) return false;
    const Point shift = corner_of(b) - corner_of(a);
    std::vector<std::uint64_t> ours, others;
    return std::ranges::all_of(a.occupied(), [&](Box box) {
        ours.resize(Grove::words_to_read(box));
        others.resize(ours.size());
        a.read(box, ours);
        b.read({box.left + shift.x, box.top + shift.y, box.right + shift.x, box.bottom + shift.y}, others);
        return ours == others;
    });
}

Difference find_difference(const Grove& agreed, Int round, const Grove& theirs, const Options& options) {
    const bool stands_still = round == agreed.round();
    require_memory(3 * agreed.bytes(), "explaining the difference", options);
    Grove before = agreed;
    if (!stands_still) play_to(before, round - 1, options);
    Grove right = before;
    play_to(right, round, options.beside(before.bytes()));

    auto diagnosis = replay_mistakes(agreed, round, theirs, options);
    const Placed placed{theirs, diagnosis ? diagnosis->shift : best_shift(theirs, right, before)};
    const Point tile = differing_tile(before, right, placed);
    Difference difference{tile, side_by_side(tile, {{{before, {}}, {right, {}}, placed}}),
                          explain(before, tile, stands_still),
                          diagnosis ? diagnosis->mistake : recognise_mistake(before, right, placed)};

    Grove next = right;
    play(next, 1, options.beside(before.bytes() + right.bytes()));
    if (!difference.mistake && same_but_for_a_shift(next, theirs))
        difference.mistake =
            "the rounds are counted from 0; this is the map after round " + std::to_string(round + 1);
    return difference;
}

}  // namespace grove::cli
