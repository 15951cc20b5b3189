// Builds a kernel from an instruction set, which names its `Batch` and supplies the four
// operations that xsimd 8 lacks or does slowly:
//
//     any(v)             whether a bit is set
//     lanes_up(v)        each lane takes the one before it; the first becomes zero
//     lanes_down(v)      each lane takes the one after it; the last becomes zero
//     matches(text, c)   a bit for each of 64 characters, set where it is c
#pragma once

#include "pack.hpp"
#include "rows.hpp"
#include "turn.hpp"

namespace grove::simd {

template <class Isa>
constexpr Kernel make_kernel(const char* name) noexcept {
    static_assert(sizeof(Tiles<Isa>) <= kWidestVectorBytes);
    return {.name = name,
            .lanes = kLanes<Isa>,
            .pack = pack<Isa>,
            .unpack = unpack<Isa>,
            .play = play_turn<Isa>,
            .find_pairs = find_pairs<Isa>,
            .parse_row = parse_row<Isa>,
            .count = count_elves<Isa>};
}

}  // namespace grove::simd
