// The figures of a round, put together from what the pieces count on their own ground.
#pragma once

#include "bitset/bitset.hpp"

namespace grove::detail {

struct Tally {
    Int round, moved = 0;
    Box bounds{};
};

// Adds the elves that are on none of the boxes in `own`, and so have stood still,
// to the bounds of each tally. The boxes share no tile.
void add_still_elves(std::span<Tally> tallies, const Bitset& bits, std::span<const Box> own);

}  // namespace grove::detail
