// Between rows and a sheet. The 64 rows that share a line, one from each band, are a square of bits in every
// 64 columns. Transposing that square gives a word for each column.
#pragma once

#include "grid.hpp"

namespace grove::simd {

inline constexpr int kGroup = 8;  // rows that stay in registers together

// Swaps the upper right and lower left quarters of every square of 2 * Half bits.
template <int Half, class Isa>
[[gnu::always_inline]] inline void swap_quarters(Tiles<Isa>& upper, Tiles<Isa>& lower) {
    auto left_halves = Tiles<Isa>::all(~Word{0} / ((Word{1} << Half) + 1));
    Tiles<Isa> difference = ((upper >> Half) ^ lower) & left_halves;
    lower = lower ^ difference;
    upper = upper ^ (difference << Half);
}

// All swaps within a group whose rows lie `Gap` apart.
template <int Gap, int Step = kGroup / 2, class Isa>
[[gnu::always_inline]] inline void swap_within(Tiles<Isa>* group) {
#pragma GCC unroll 8
    for (int i = 0; i < kGroup; ++i) {
        if ((i & Step) == 0) swap_quarters<Gap * Step>(group[i], group[i + Step]);
    }
    if constexpr (Step > 1) swap_within<Gap, Step / 2>(group);
}

// The rows of a group are `Gap` bands apart.
template <int Gap, class Isa>
[[gnu::always_inline]] inline void transpose_group(Tiles<Isa>* first, Index lines) {
    for (Tiles<Isa>* tiles = first; tiles < first + lines; ++tiles) {
        Tiles<Isa> group[kGroup];
#pragma GCC unroll 8
        for (int i = 0; i < kGroup; ++i) group[i] = tiles[lines * Gap * i];
        swap_within<Gap>(group);
#pragma GCC unroll 8
        for (int i = 0; i < kGroup; ++i) tiles[lines * Gap * i] = group[i];
    }
}

template <class Isa>
void transpose(const SheetView& sheet) {
    const Grid<Isa> grid(sheet);
    for (Index x = 0; x < grid.columns(); x += kWordBits) {
        for (Index i = 0; i < kGroup; ++i) transpose_group<kGroup>(grid.column(x + i), grid.lines());
        for (Index i = 0; i < kGroup; ++i) transpose_group<1>(grid.column(x + i * kGroup), grid.lines());
    }
}

}  // namespace grove::simd
