// The well-known ways to get the puzzle wrong. Each is worded as what happens, and what should.
#pragma once

#include <span>

#include "rules.hpp"

namespace grove::checker {

// The elves times the rounds that one replay may take: about a puzzle input until it has settled.
inline constexpr Int kMostMovesToReplay = 3'000'000;

struct WrongRules {
    Rules rules;
    std::string words;
};

std::span<const WrongRules> wrong_rules();

// A solver's two answers. It may have given neither.
using Answers = std::array<std::optional<Int>, 2>;
inline constexpr std::array<std::size_t, 2> kParts{0, 1};

struct Evidence {
    Grove map;
    Box board;  // the tiles of its file
    Int right_part2 = 0;
    Answers answers;
};

// The well-known mistakes that give every one of these answers.
std::optional<std::string> known_mistake(std::span<const Evidence> evidence, const std::stop_token& stop);

}  // namespace grove::checker
