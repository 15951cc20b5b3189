// Work on plain rows of bits: counting elves and reading text.
#pragma once

#include <cstring>

#include "tiles.hpp"

namespace grove::simd {

template <class Isa>
Index count_elves(const Word* first, Index words) {
    Index elves = 0;
    for (Index word = 0; word < words; ++word) elves += __builtin_popcountll(first[word]);
    return elves;
}

template <class Isa>
Index parse_row(const char* text, Index width, Word* row) {
    Word valid = ~Word{0};
    Index elves = 0;
    const auto parse_word = [&](const char* characters, Index skipped) {
        const Word word = Isa::matches(characters, '#');
        valid &= word | Isa::matches(characters, '.');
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
    return valid == ~Word{0} ? elves : -1;
}

}  // namespace grove::simd
