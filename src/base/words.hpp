// Tiles by the word: 64 of a row, the westmost in the lowest bit.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "grove/box.hpp"

namespace grove::detail {

using Word = std::uint64_t;

inline constexpr Int kWordBits = 64;
inline constexpr Int kWordBytes = sizeof(Word);
inline constexpr Int kCacheLineWords = 8;

constexpr Int word_floor(Int x) { return x & -kWordBits; }
constexpr Int word_ceil(Int x) { return word_floor(x + kWordBits - 1); }
constexpr Int words_for(Int tiles) { return word_ceil(tiles) / kWordBits; }

// The bits from `first` up to `end`. Either may lie outside the word.
constexpr Word bits_between(Int first, Int end) {
    const auto below = [](Int count) {
        return count >= kWordBits ? ~Word{0} : (Word{1} << std::max<Int>(count, 0)) - 1;
    };
    return below(end) & ~below(first);
}

// The bits of the word that starts at `x` which lie in the columns of `box`.
constexpr Word columns_of(Box box, Int x) { return bits_between(box.left - x, box.right - x); }

// What is left of `outer` around `inner`: above, below, left and right. Any may be empty.
constexpr std::array<Box, 4> frame_between(Box outer, Box inner) {
    return {{{outer.left, outer.top, outer.right, inner.top},
             {outer.left, inner.bottom, outer.right, outer.bottom},
             {outer.left, inner.top, inner.left, inner.bottom},
             {inner.right, inner.top, outer.right, inner.bottom}}};
}

// For a positive `b`, and any `a`.
constexpr Int divide_down(Int a, Int b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr Int divide_up(Int a, Int b) { return -divide_down(-a, b); }

// Rounds up, so that what follows can be another thread's. Cache lines are fetched in pairs.
constexpr Int apart_from_others(Int words) {
    return (words + 2 * kCacheLineWords - 1) & -(2 * kCacheLineWords);
}

constexpr std::size_t to_size(Int count) { return static_cast<std::size_t>(count); }

}  // namespace grove::detail
