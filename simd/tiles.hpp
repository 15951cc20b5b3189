// The few operations that are spelled differently for an xsimd batch and for a plain word.
//
// An instruction set (`Isa`) names three types: `Lane`, an unsigned integer; `Tiles`, a vector of lanes; and
// `Words`, the same register as 64-bit words. Every function in this folder is a template over one of them,
// so that no code built for a newer CPU is shared with an older one.
#pragma once

#include <cstring>
#include <type_traits>

#include "kernel.hpp"

namespace grove::simd {

template <class Isa>
inline constexpr Index kLanes = sizeof(typename Isa::Tiles) / sizeof(typename Isa::Lane);

template <class Isa>
inline constexpr int kLaneBits = 8 * sizeof(typename Isa::Lane);

template <class Vector>
[[gnu::always_inline]] inline bool has_elf(Vector tiles) {
    if constexpr (std::is_integral_v<Vector>) {
        return tiles != 0;
    } else {
        return any(tiles != Vector(0));
    }
}

template <class Vector>
[[gnu::always_inline]] inline Vector load_words(const Word* words) {
    if constexpr (std::is_integral_v<Vector>) {
        return *words;
    } else {
        return Vector::load_unaligned(words);
    }
}

template <class Vector>
[[gnu::always_inline]] inline void store_words(Word* words, Vector vector) {
    if constexpr (std::is_integral_v<Vector>) {
        *words = vector;
    } else {
        vector.store_unaligned(words);
    }
}

// A vector in memory, seen as its lanes.
template <class Isa>
struct Lanes {
    using Lane [[gnu::may_alias]] = typename Isa::Lane;

    [[gnu::always_inline]] static Lane* of(void* vectors) { return static_cast<Lane*>(vectors); }
};

}  // namespace grove::simd
