// What makes a plan exact, checked tile by tile and without the planners' own reasoning.
// Builds with asserts ask these of every plan.
#pragma once

#include "engine/chains/chains.hpp"
#include "engine/long_turn/long_turn.hpp"

namespace grove::detail {

bool holds_every_pair(std::span<const Box> boxes, const Bitset& bits);

// `unrest` is what the plan was made for, and `extent` holds every elf.
bool is_sound(const Chains& plan, std::span<const Box> unrest, Box extent);
bool is_sound(const LongTurn& plan, std::span<const Box> unrest, Box extent);

}  // namespace grove::detail
