// The well-known ways to get the puzzle wrong. Each is worded as what happens, and what should.
#pragma once

#include <span>

#include "checking/rules.hpp"

namespace grove::cli {

inline constexpr const char* kOneRivalWins =
    "one of two rivals wins; if two elves propose one tile, neither moves";
inline constexpr const char* kFixedBoard = "a fixed board loses elves; the ground is endless on every side";

// The elves times the rounds that one replay may take: about a puzzle input until it has settled.
inline constexpr Int kMostMovesToReplay = 3'000'000;

struct WrongRules {
    Rules rules;
    std::string words;
};

std::span<const WrongRules> wrong_rules();

// A solver's two answers. It may have given neither.
using Answers = std::array<std::optional<Int>, 2>;

struct Evidence {
    Grove map;
    Box board;  // the tiles of its file
    Int right_part2 = 0;
    Answers answers;
    bool never_ended = false;
};

// The fewest well-known mistakes that give every one of these answers.
std::optional<std::string> mistake_behind(std::span<const Evidence> evidence, const std::stop_token& stop);

}  // namespace grove::cli
