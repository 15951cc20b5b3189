// A vector of tiles, one bit each, and the few things that can be done with it.
//
// Every function in this folder is a template over an instruction set (`Isa`), so that no code built for a
// newer CPU is shared with an older one. `Isa::Batch` is an xsimd batch of words, or a plain word.
#pragma once

#include <type_traits>

#include "kernel.hpp"

namespace grove::simd {

template <class Isa>
inline constexpr Index kLanes = sizeof(typename Isa::Batch) / sizeof(Word);

// Locals of this type are never `const`: GCC 12 would store each to the stack, and stores are what a round
// can least afford.
template <class Isa>
struct Tiles {
    using Batch = typename Isa::Batch;
    static constexpr bool kIsWord = std::is_same_v<Batch, Word>;

    [[gnu::always_inline]] static Tiles all(Word word) { return {Batch(word)}; }

    [[gnu::always_inline]] static Tiles load(const Word* words) {
        if constexpr (kIsWord) {
            return {*words};
        } else {
            return {Batch::load_unaligned(words)};
        }
    }

    [[gnu::always_inline]] void store(Word* words) const {
        if constexpr (kIsWord) {
            *words = bits;
        } else {
            bits.store_unaligned(words);
        }
    }

    [[nodiscard, gnu::always_inline]] bool any() const { return Isa::any(bits); }

    [[nodiscard, gnu::always_inline]] Word or_of_lanes() const {
        Word lanes[std::size_t{kLanes<Isa>}], all = 0;
        store(lanes);
        for (const Word lane : lanes) all |= lane;
        return all;
    }

    [[gnu::always_inline]] Tiles operator~() const { return {~bits}; }
    [[gnu::always_inline]] Tiles operator&(Tiles other) const { return {bits & other.bits}; }
    [[gnu::always_inline]] Tiles operator|(Tiles other) const { return {bits | other.bits}; }
    [[gnu::always_inline]] Tiles operator^(Tiles other) const { return {bits ^ other.bits}; }
    [[gnu::always_inline]] Tiles operator<<(int places) const { return {bits << places}; }
    [[gnu::always_inline]] Tiles operator>>(int places) const { return {bits >> places}; }

    // The same place in the next band of a sheet. Beyond the last band there is empty ground.
    [[nodiscard, gnu::always_inline]] Tiles band_above() const { return *this << 1; }
    [[nodiscard, gnu::always_inline]] Tiles band_below() const { return *this >> 1; }
    [[nodiscard, gnu::always_inline]] Tiles band_to_west() const { return {Isa::lanes_up(bits)}; }
    [[nodiscard, gnu::always_inline]] Tiles band_to_east() const { return {Isa::lanes_down(bits)}; }

    Batch bits;
};

}  // namespace grove::simd
