// Between rows and a sheet. A line of the sheet comes from one row in each band. Transposing those rows in
// square blocks gives a lane for every column, and the lanes are then dealt out to their vectors.
#pragma once

#include "grid.hpp"

namespace grove::simd {

// Swaps the upper right and lower left quarters of every square of 2 * Half bits.
template <int Half, class Words>
[[gnu::always_inline]] inline void swap_quarters(Words& upper, Words& lower) {
    const Words left_halves(~Word{0} / ((Word{1} << Half) + 1));
    const Words difference = ((upper >> Half) ^ lower) & left_halves;
    lower = lower ^ difference;
    upper = upper ^ (difference << Half);
}

// All swaps among `Count` rows that lie `Gap` apart.
template <int Gap, int Count, int Step = Count / 2, class Words>
[[gnu::always_inline]] inline void swap_within(Words* rows) {
#pragma GCC unroll 8
    for (int i = 0; i < Count; ++i) {
        if ((i & Step) == 0) swap_quarters<Gap * Step>(rows[i], rows[i + Step]);
    }
    if constexpr (Step > 1) swap_within<Gap, Count, Step / 2>(rows);
}

template <class Words, int Gap, int Count>
[[gnu::always_inline]] inline void transpose_group(Word* first, Index pitch) {
    for (Index word = 0; word < pitch; word += Index{sizeof(Words) / sizeof(Word)}) {
        Words rows[std::size_t{Count}];
#pragma GCC unroll 8
        for (int i = 0; i < Count; ++i) rows[i] = load_words<Words>(first + pitch * Gap * i + word);
        swap_within<Gap, Count>(rows);
#pragma GCC unroll 8
        for (int i = 0; i < Count; ++i) store_words(first + pitch * Gap * i + word, rows[i]);
    }
}

// Afterwards lane w of row i holds column w * kLaneBits + i. Its own inverse.
template <class Isa>
void transpose(Rows rows) {
    using Words = typename Isa::Words;
    constexpr int kGroup = 8;  // rows that stay in registers together
    constexpr int kGroups = kLaneBits<Isa> / kGroup;
    for (Index i = 0; i < kGroup; ++i) {
        transpose_group<Words, kGroup, kGroups>(rows.words + i * rows.pitch, rows.pitch);
    }
    for (Index i = 0; i < kGroups; ++i) {
        transpose_group<Words, 1, kGroup>(rows.words + i * kGroup * rows.pitch, rows.pitch);
    }
}

// Calls `copy(in_rows, in_sheet)` for the two homes of every column.
template <class Isa, class Copy>
[[gnu::always_inline]] inline void for_each_column(Rows rows, Sheet sheet, Index line, Copy copy) {
    constexpr Index kBits = kLaneBits<Isa>;
    const Index pitch = rows.pitch * kWordBits / kBits;
    auto* const vectors = Lanes<Isa>::of(Grid<Isa>(sheet).line(line));
    auto* block = Lanes<Isa>::of(rows.words) + rows.first_bit / kBits;
    Index row = rows.first_bit % kBits;

    for (Index lane = 0; lane < kLanes<Isa>; ++lane) {
        for (Index x = 0; x < sheet.columns;) {
            const Index run = kBits - row < sheet.columns - x ? kBits - row : sheet.columns - x;
#pragma GCC unroll 4
            for (Index i = 0; i < run; ++i) copy(block + (row + i) * pitch, vectors + (x + i) * kLanes<Isa> + lane);
            x += run, row += run;
            if (row == kBits) row = 0, ++block;
        }
    }
}

template <class Isa>
void pack_line(Rows rows, Sheet sheet, Index line) {
    using Lane = typename Lanes<Isa>::Lane;
    transpose<Isa>(rows);
    for_each_column<Isa>(rows, sheet, line, [](const Lane* in_rows, Lane* in_sheet) { *in_sheet = *in_rows; });
}

template <class Isa>
void unpack_line(Sheet sheet, Index line, Rows rows) {
    using Lane = typename Lanes<Isa>::Lane;
    for_each_column<Isa>(rows, sheet, line, [](Lane* in_rows, const Lane* in_sheet) { *in_rows = *in_sheet; });
    transpose<Isa>(rows);
}

}  // namespace grove::simd
