// Cutting the busy ground into pieces.
//
// The plane is divided into cells, k-d tree fashion, and each cell near busy ground gets one piece. Two
// speeds decide its window. An error at a cut travels three tiles a round. Unrest travels only two: an elf
// steps one tile and wakes a neighbour one further. Cutting through ground that stays still is harmless,
// since taking elves away gives nobody a neighbour.
#pragma once

#include <vector>

#include "engine/piece.hpp"
#include "engine/tuning.hpp"

namespace grove::detail {

// `extent` holds every elf and `busy` all that have a neighbour. The pieces' targets share no word, and hold
// every tile that can change, or have a neighbour, within `rounds`. There is work in them for `threads`.
std::vector<Piece> plan_pieces(const std::vector<Box>& busy, Box extent, Int rounds, int threads,
                               const simd::Kernel& kernel, const Tuning& tuning);

}  // namespace grove::detail
