#include "rules.hpp"

#include <fmt/core.h>

namespace grove::checker {
namespace {

// Tells whether an elf stands a step away from this one. The nine tiles are read once.
auto neighbours_of(const Grove& grove, Point elf) {
    const std::array rows{grove.word_at(elf + Point{-1, -1}), grove.word_at(elf + kWest),
                          grove.word_at(elf + Point{-1, 1})};
    return [rows](Point step) {
        return (rows.at(static_cast<std::size_t>(step.y + 1)) >> (step.x + 1) & 1) != 0;
    };
}

std::optional<Point> blocker_of(Point step, const auto& is_neighbour) {
    for (const Int aside : {0, -1, 1}) {
        if (const Point tile = step + Point{aside * step.y, aside * step.x}; is_neighbour(tile)) return tile;
    }
    return std::nullopt;
}

// The direction that comes in this place, from 0.
Point direction(const Grove& grove, Int place, const Rules& rules) {
    return rules.order.at(static_cast<std::size_t>((grove.round() * rules.turns_by + place) & 3));
}

}  // namespace

std::string describe(Point tile) { return fmt::format("({}, {})", tile.x, tile.y); }

std::string name_of(Point step) {
    const std::string along = step.y < 0 ? "north" : step.y > 0 ? "south" : "";
    const std::string across = step.x < 0 ? "west" : step.x > 0 ? "east" : "";
    return along + (along.empty() || across.empty() ? "" : "-") + across;
}

std::optional<Point> proposal(const Grove& grove, Point elf, const Rules& rules) {
    const auto is_neighbour = neighbours_of(grove, elf);
    const auto counts = [&](Point step) { return step != rules.overlooked && is_neighbour(step); };
    if (!rules.lone_elves_move && std::ranges::none_of(kAround, counts)) return std::nullopt;
    for (Int place = 0; place < 4; ++place) {
        if (const Point step = direction(grove, place, rules); !blocker_of(step, is_neighbour)) return step;
    }
    return std::nullopt;
}

// Only the elf straight ahead can be one: any other would block the step.
static std::optional<Point> rival_of(const Grove& grove, Point elf, const Rules& rules = {}) {
    const auto step = proposal(grove, elf, rules);
    if (!step) return std::nullopt;
    const Point ahead = elf + *step + *step;
    return grove.at(ahead) && proposal(grove, ahead, rules) == Point{} - *step ? std::optional(ahead)
                                                                               : std::nullopt;
}

Point destination(const Grove& grove, Point elf, const Rules& rules) {
    using enum Rules::Rivals;
    const auto step = proposal(grove, elf, rules), rival = step ? rival_of(grove, elf, rules) : std::nullopt;
    const bool wins =
        !rival || rules.rivals == Merge || rules.rivals == (elf < *rival ? FirstWins : LastWins);
    return step && wins ? elf + *step : elf;
}

Grove after_a_round(const Grove& grove, const Rules& rules) {
    std::vector<Point> elves;
    for (const Point elf : grove) elves.push_back(destination(grove, elf, rules));
    Grove next(elves);
    next.set_round(grove.round() + 1);
    return next;
}

std::string explain_move(const Grove& grove, Point elf) {
    const std::string who = "The elf at " + describe(elf);
    const auto is_neighbour = neighbours_of(grove, elf);
    if (std::ranges::none_of(kAround, is_neighbour))
        return who + " should stay: it has no neighbour, and so proposes nothing.";

    const auto name = [&](Int place) { return name_of(direction(grove, place, {})); };
    std::string reasons = fmt::format("The order in round {} is {}, {}, {}, {}: ", grove.round() + 1, name(0),
                                      name(1), name(2), name(3));
    for (Int place = 0; place < 4; ++place) {
        const Point step = direction(grove, place, {});
        if (const auto other = blocker_of(step, is_neighbour)) {
            reasons += fmt::format("{}{} is blocked by {}", place > 0 ? ", " : "", name(place),
                                   describe(elf + *other));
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

}  // namespace grove::checker
