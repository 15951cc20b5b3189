#include "diff/rules.hpp"

#include <vector>

namespace grove::cli {
namespace {

constexpr std::array kNames{"north", "south", "west", "east"};

// The direction that comes in this place, from 0.
std::size_t direction(const Grove& grove, Int place, Mistake mistake) {
    const Int turned = mistake == Mistake::OrderNeverTurns       ? 0
                       : mistake == Mistake::OrderTurnsBackwards ? -grove.round()
                                                                 : grove.round();
    return static_cast<std::size_t>((turned + place) & 3);
}

std::optional<Point> blocker(const Grove& grove, Point elf, Point step) {
    for (const Int aside : {0, -1, 1}) {
        const Point tile = elf + step + Point{aside * step.y, aside * step.x};
        if (grove.at(tile)) return tile;
    }
    return std::nullopt;
}

bool has_neighbour(const Grove& grove, Point elf) {
    return std::ranges::any_of(kSteps, [&](Point step) { return blocker(grove, elf, step).has_value(); });
}

}  // namespace

std::string describe(Point tile) {
    return "(" + std::to_string(tile.x) + ", " + std::to_string(tile.y) + ")";
}

std::optional<Point> proposal(const Grove& grove, Point elf, Mistake mistake) {
    if (mistake != Mistake::LoneElvesMove && !has_neighbour(grove, elf)) return std::nullopt;
    for (Int place = 0; place < 4; ++place) {
        const Point step = kSteps.at(direction(grove, place, mistake));
        if (!blocker(grove, elf, step)) return step;
    }
    return std::nullopt;
}

// Only the elf straight ahead can be one: any other would block the step.
std::optional<Point> rival_of(const Grove& grove, Point elf, Mistake mistake) {
    const auto step = proposal(grove, elf, mistake);
    if (!step) return std::nullopt;
    const Point ahead = elf + *step + *step;
    return grove.at(ahead) && proposal(grove, ahead, mistake) == Point{} - *step ? std::optional(ahead)
                                                                                 : std::nullopt;
}

Grove after_a_round(const Grove& grove, Mistake mistake) {
    std::vector<Point> elves;
    for (const Point elf : grove) {
        const auto step = proposal(grove, elf, mistake),
                   rival = step ? rival_of(grove, elf, mistake) : std::nullopt;
        const bool moves =
            step && (!rival || mistake == (elf < *rival ? Mistake::FirstRivalWins : Mistake::LastRivalWins));
        elves.push_back(moves ? elf + *step : elf);
    }
    Grove next(elves);
    next.set_round(grove.round() + 1);
    return next;
}

std::string explain_move(const Grove& grove, Point elf) {
    const std::string who = "The elf at " + describe(elf);
    if (!has_neighbour(grove, elf))
        return who + " should stay: it has no neighbour, and so proposes nothing.";

    std::string order, reasons;
    for (Int place = 0; place < 4; ++place)
        order.append(place > 0 ? ", " : "").append(kNames.at(direction(grove, place, Mistake::None)));
    order = " The order in round " + std::to_string(grove.round() + 1) + " is " + order + ": ";
    for (Int place = 0; place < 4; ++place) {
        const std::size_t way = direction(grove, place, Mistake::None);
        const Point step = kSteps.at(way);
        const std::string name = kNames.at(way);
        if (const auto other = blocker(grove, elf, step)) {
            reasons += (place > 0 ? ", " : "") + name + " is blocked by " + describe(*other);
            continue;
        }
        reasons += (place > 0 ? ", and " : "") + name + " is free, so it proposes " + describe(elf + step);
        const auto rival = rival_of(grove, elf);
        return rival ? who + " should stay." + order + reasons + ". The elf at " + describe(*rival) +
                           " proposes the same tile, so neither moves."
                     : who + " should step " + name + "." + order + reasons + ". It has no rival.";
    }
    return who + " should stay." + order + reasons + ".";
}

}  // namespace grove::cli
