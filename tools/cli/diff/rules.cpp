#include "diff/rules.hpp"

#include <fmt/core.h>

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

std::string describe(Point tile) { return fmt::format("({}, {})", tile.x, tile.y); }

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

    const auto name = [&](Int place) { return kNames.at(direction(grove, place, Mistake::None)); };
    std::string reasons = fmt::format("The order in round {} is {}, {}, {}, {}: ", grove.round() + 1, name(0),
                                      name(1), name(2), name(3));
    for (Int place = 0; place < 4; ++place) {
        const Point step = kSteps.at(direction(grove, place, Mistake::None));
        if (const auto other = blocker(grove, elf, step)) {
            reasons +=
                fmt::format("{}{} is blocked by {}", place > 0 ? ", " : "", name(place), describe(*other));
            continue;
        }
        reasons += fmt::format("{}{} is free, so it proposes {}", place > 0 ? ", and " : "", name(place),
                               describe(elf + step));
        if (const auto rival = rival_of(grove, elf))
            return fmt::format("{} should stay. {}. The elf at {} proposes the same tile, so neither moves.",
                               who, reasons, describe(*rival));
        return fmt::format("{} should step {}. {}. It has no rival.", who, name(place), reasons);
    }
    return fmt::format("{} should stay. {}.", who, reasons);
}

}  // namespace grove::cli
