// Where a sheet found unrest, and the boxes that the planner makes of that.
#pragma once

#include "engine/plan.hpp"

namespace grove::detail {

// A survey sees rows in groups of about eight or more.
inline Int parts_of_a_band(const Piece& piece) {
    return std::clamp<Int>(piece.lines / 7, 1, simd::kMostParts);
}

// A few columns of one strip. Helpers report in these, which needs no allocation.
struct Sighting {
    Int left, right, top;
    std::array<Word, simd::kMostParts> bands;  // for each part
};

// Each tile seen stands for `size` by `size` tiles.
void add_boxes(std::span<const Sighting> sightings, const Piece& piece, Int size, std::vector<Box>& boxes);

}  // namespace grove::detail
