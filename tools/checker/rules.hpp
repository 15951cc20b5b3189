// The rule for one elf at a time, to explain a move and to play it wrongly. Nothing here is fast.
#pragma once

#include <array>
#include <string>

#include "grove/grove.hpp"

namespace grove::checker {

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

inline constexpr Point kNorth{0, -1}, kSouth{0, 1}, kWest{-1, 0}, kEast{1, 0};
inline constexpr std::array<Point, 8> kAround{
    {kNorth, kSouth, kWest, kEast, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

std::string describe(Point tile);

// Such as "north" or "south-west".
std::string name_of(Point step);

// As it stands, these are the right ones.
struct Rules {
    enum class Rivals { Stay, FirstWins, LastWins, Merge };

    std::array<Point, 4> order{kNorth, kSouth, kWest, kEast};
    Int turns_by = 1;
    bool lone_elves_move = false;
    Point overlooked{};  // a neighbour that does not keep an elf from being alone
    Rivals rivals = Rivals::Stay;
};

// The step that this elf proposes in the round after `grove`'s.
std::optional<Point> proposal(const Grove& grove, Point elf, const Rules& rules = {});

Point destination(const Grove& grove, Point elf, const Rules& rules = {});

// Counts the round even if no elf moves.
Grove after_a_round(const Grove& grove, const Rules& rules = {});

// A sentence or two on what the elf does in that round, and why.
std::string explain_move(const Grove& grove, Point elf);

}  // namespace grove::checker
