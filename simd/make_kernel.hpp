// Builds a kernel from an instruction set, which supplies its types (see tiles.hpp) and three functions:
//
//     band_to_west(tiles)   each lane takes the one before it; the first becomes empty
//     band_to_east(tiles)   each lane takes the one after it; the last becomes empty
//     matches(text, c)      a bit for each of 64 characters, set where it is c
#pragma once

#include "pack.hpp"
#include "rows.hpp"
#include "turn.hpp"

namespace grove::simd {

template <class Isa>
constexpr Kernel make_kernel(const char* name) noexcept {
    static_assert(sizeof(typename Isa::Tiles) <= kWidestVectorBytes);
    return {.name = name,
            .lanes = kLanes<Isa>,
            .lane_bits = kLaneBits<Isa>,
            .pack = pack_line<Isa>,
            .unpack = unpack_line<Isa>,
            .play = play_turn<Isa>,
            .find_pairs = find_pairs<Isa>,
            .parse_row = parse_row<Isa>,
            .count = count_elves<Isa>};
}

}  // namespace grove::simd
