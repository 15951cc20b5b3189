// Between rows and a sheet. A line of the sheet comes from one row in each band. Transposing those 64 rows in
// squares gives a word for every column, and the words are then dealt out to their lanes.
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

template <class Isa, int Gap>
[[gnu::always_inline]] inline void transpose_group(Word* first, Index pitch) {
    for (Word* words = first; words < first + pitch; words += kLanes<Isa>) {
        Tiles<Isa> group[kGroup];
#pragma GCC unroll 8
        for (int i = 0; i < kGroup; ++i) group[i] = Tiles<Isa>::load(words + pitch * Gap * i);
        swap_within<Gap>(group);
#pragma GCC unroll 8
        for (int i = 0; i < kGroup; ++i) group[i].store(words + pitch * Gap * i);
    }
}

// Afterwards word w of band i holds column 64 * w + i. Its own inverse.
template <class Isa>
void transpose(Word* words, Index pitch) {
    for (Index i = 0; i < kGroup; ++i) transpose_group<Isa, kGroup>(words + i * pitch, pitch);
    for (Index i = 0; i < kGroup; ++i) transpose_group<Isa, 1>(words + i * kGroup * pitch, pitch);
}

// Calls `copy(in_rows, in_sheet)` with the two homes of every column of every line.
template <class Isa, class Copy>
[[gnu::always_inline]] inline void for_each_column(Rows rows, Sheet sheet, Copy copy) {
    for (Index line = 0; line < rows.lines; ++line) {
        auto* const lanes = reinterpret_cast<Word*>(Grid<Isa>(sheet).line(rows.first_line + line));
        Word* square = rows.words + line * rows.row_words;
        Index bit = rows.first_bit;
        for (Index lane = 0; lane < kLanes<Isa>; ++lane) {
            for (Index x = 0; x < sheet.columns;) {
                const Index run = kWordBits - bit < sheet.columns - x ? kWordBits - bit : sheet.columns - x;
#pragma GCC unroll 4
                for (Index i = 0; i < run; ++i)
                    copy(square[(bit + i) * rows.band_words], lanes[(x + i) * kLanes<Isa> + lane]);
                x += run, bit += run;
                if (bit == kWordBits) bit = 0, ++square;
            }
        }
    }
}

template <class Isa>
void pack(Rows rows, Sheet sheet) {
    transpose<Isa>(rows.words, rows.band_words);
    for_each_column<Isa>(rows, sheet, [](Word in_rows, Word& in_sheet) { in_sheet = in_rows; });
}

template <class Isa>
void unpack(Sheet sheet, Rows rows) {
    for_each_column<Isa>(rows, sheet, [](Word& in_rows, Word in_sheet) { in_rows = in_sheet; });
    transpose<Isa>(rows.words, rows.band_words);
}

}  // namespace grove::simd
