// Work on plain rows of bits: counting elves and reading text.
#pragma once

#include <cstring>

#include "tiles.hpp"

namespace grove::simd {

template <class Isa>
[[gnu::always_inline]] inline Index count_bits(Tiles<Isa> bits) {
    Word lanes[std::size_t{kLanes<Isa>}];
    bits.store(lanes);
    Index ones = 0;
#pragma GCC unroll 8
    for (const Word lane : lanes) ones += __builtin_popcountll(lane);
    return ones;
}

// A full adder for each bit: adds `a` and `b` to `sum`, and returns what carries over.
template <class Isa>
[[gnu::always_inline]] inline Tiles<Isa> carry(Tiles<Isa>& sum, Tiles<Isa> a, Tiles<Isa> b) {
    // The sum comes in last, as each adder waits for the one before. The OR form is one three-input step.
    Tiles<Isa> overflow = (a & b) | (sum & (Isa::kThreeInputLogic ? a | b : a ^ b));
    sum = sum ^ (a ^ b);
    return overflow;
}

// Harley and Seal's way: full adders reduce 32 vectors to one that has to be counted.
template <class Isa>
Index count_elves(const Word* first, Index words) {
    using T = Tiles<Isa>;
    T ones{}, twos{}, fours{}, eights{}, sixteens{};
    const auto fours_in = [&](const Word* at) __attribute__((always_inline)) {
        T left = carry(ones, T::load(at), T::load(at + kLanes<Isa>));
        return carry(twos, left, carry(ones, T::load(at + 2 * kLanes<Isa>), T::load(at + 3 * kLanes<Isa>)));
    };
    const auto eights_in = [&](const Word* at) __attribute__((always_inline)) {
        T left = fours_in(at);
        return carry(fours, left, fours_in(at + 4 * kLanes<Isa>));
    };
    const auto sixteens_in = [&](const Word* at) __attribute__((always_inline)) {
        T left = eights_in(at);
        return carry(eights, left, eights_in(at + 8 * kLanes<Isa>));
    };
    Index elves = 0, word = 0;
    if (words >= 32 * kLanes<Isa>) {
        for (; word + 32 * kLanes<Isa> <= words; word += 32 * kLanes<Isa>) {
            T left = sixteens_in(first + word);
            elves += 32 * count_bits(carry(sixteens, left, sixteens_in(first + word + 16 * kLanes<Isa>)));
        }
        elves += 16 * count_bits(sixteens) + 8 * count_bits(eights) + 4 * count_bits(fours) +
                 2 * count_bits(twos) + count_bits(ones);
    }
#pragma GCC unroll 4
    for (; word < words; ++word) elves += __builtin_popcountll(first[word]);
    return elves;
}

template <class Isa>
Index parse_row(const char* text, Index width, Word* row) {
    Tiles<Isa> ok = Tiles<Isa>::all(~Word{0});
    Index elves = 0;
    const auto parse_word = [&](const char* characters, Index skipped) {
        const Word word = Isa::elves_in(characters, ok.bits);
        elves += __builtin_popcountll(word >> skipped);
        return word >> skipped;
    };

    const Index whole = width / kWordBits, rest = width % kWordBits;
    for (Index word = 0; word < whole; ++word) row[word] = parse_word(text + word * kWordBits, 0);
    if (rest != 0 && whole != 0) {
        row[whole] = parse_word(text + width - kWordBits, kWordBits - rest);  // overlaps the word before
    } else if (rest != 0) {
        char padded[kWordBits];
        std::memset(padded, '.', sizeof padded);
        std::memcpy(padded, text, static_cast<std::size_t>(rest));
        row[0] = parse_word(padded, 0);
    }
    return (~ok).any() ? -1 : elves;
}

}  // namespace grove::simd
