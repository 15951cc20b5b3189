// The rule for one elf at a time, to explain a move, and the ways in which people get it wrong.
// Nothing here is fast.
#pragma once

#include <array>
#include <string>

#include "grove/grove.hpp"

namespace grove::cli {

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

inline constexpr std::array<Point, 4> kSteps{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

std::string describe(Point tile);

enum class Mistake {
    None,
    LoneElvesMove,
    OrderNeverTurns,
    OrderTurnsBackwards,
    FirstRivalWins,
    LastRivalWins
};

// The step that this elf proposes in the round after `grove`'s.
std::optional<Point> proposal(const Grove& grove, Point elf, Mistake mistake = Mistake::None);

// The elf that proposes the same tile.
std::optional<Point> rival_of(const Grove& grove, Point elf, Mistake mistake = Mistake::None);

Grove after_a_round(const Grove& grove, Mistake mistake);

// A sentence or two on what the elf does in that round, and why.
std::string explain_move(const Grove& grove, Point elf);

}  // namespace grove::cli
