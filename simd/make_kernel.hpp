// Builds a kernel from an instruction set, which names its `Batch`, says if it has `kThreeInputLogic`, and
// supplies the few operations that xsimd 8 lacks or does slowly:
//
//     any(v)                whether a bit is set
//     lanes_up(v)           each lane takes the one before it; the first is cleared
//     lanes_down(v)         each lane takes the one after it; the last is cleared
//     halves_from(v, from)  with more than two lanes: each 32-bit half takes the one that `from` names
//     logic<table>(a, b, c) with three-input logic: that instruction
//     elves_in(text, ok)    a bit for each of 64 characters, set where it is '#'; clears some bit of `ok`
//                           if any is neither that nor '.'
#pragma once

#include "census.hpp"
#include "random.hpp"
#include "rows.hpp"
#include "transpose.hpp"
#include "turn.hpp"

namespace grove::simd {

template <class Isa>
constexpr Kernel make_kernel(const char* name) noexcept {
    static_assert(kLanes<Isa> <= kMostLanes);
    return {.name = name,
            .lanes = kLanes<Isa>,
            .transpose = transpose<Isa>,
            .join_strips = join_strips<Isa>,
            .play = play_rounds<Isa>,
            .mark_rim = mark_rim<Isa>,
            .rim_is_reached = rim_is_reached<Isa>,
            .find_pairs = find_pairs<Isa>,
            .find_changes = find_changes<Isa>,
            .take_census = take_census<Isa>,
            .parse_row = parse_row<Isa>,
            .random_words = random_words<Isa>,
            .count = count_elves<Isa>};
}

}  // namespace grove::simd
