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

// Locals of this type are never `const`:
// GCC 12 would store each to the stack, and stores are what a round can least afford.
template <class Isa>
struct Tiles {
    using Batch = typename Isa::Batch;
    static constexpr bool kIsWord = std::is_same_v<Batch, Word>;

    [[gnu::always_inline]] static Tiles all(Word word) { return {Batch(word)}; }

    [[gnu::always_inline]] static Tiles* at(Word* aligned) { return reinterpret_cast<Tiles*>(aligned); }
    [[gnu::always_inline]] static const Tiles* at(const Word* aligned) {
        return reinterpret_cast<const Tiles*>(aligned);
    }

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

    [[gnu::always_inline]] Tiles operator~() const { return {~bits}; }
    [[gnu::always_inline]] Tiles operator&(Tiles other) const { return {bits & other.bits}; }
    [[gnu::always_inline]] Tiles operator|(Tiles other) const { return {bits | other.bits}; }
    [[gnu::always_inline]] Tiles operator^(Tiles other) const { return {bits ^ other.bits}; }
    [[gnu::always_inline]] Tiles operator<<(int places) const { return {bits << places}; }
    [[gnu::always_inline]] Tiles operator>>(int places) const { return {bits >> places}; }
    [[gnu::always_inline]] Tiles operator<<(Tiles places) const { return {bits << places.bits}; }
    [[gnu::always_inline]] Tiles operator>>(Tiles places) const { return {bits >> places.bits}; }

    // Each lane as a number.
    [[nodiscard, gnu::always_inline]] Tiles plus(Word term) const { return {bits + Batch(term)}; }
    [[nodiscard, gnu::always_inline]] Tiles times(Word factor) const {
        // xsimd 8 multiplies 64-bit lanes one at a time.
        using Lanes [[gnu::vector_size(sizeof(Batch))]] = Word;
        return {__builtin_bit_cast(Batch, __builtin_bit_cast(Lanes, bits) * factor)};
    }

    [[nodiscard, gnu::always_inline]] Tiles lanes_up() const { return {Isa::lanes_up(bits)}; }
    [[nodiscard, gnu::always_inline]] Tiles lanes_down() const { return {Isa::lanes_down(bits)}; }

    // Each lane takes the one that `from` names, as in a `Move`.
    [[nodiscard, gnu::always_inline]] Tiles lanes_from(Tiles from) const {
        if constexpr (2 < kLanes<Isa>) {
            return {Isa::halves_from(bits, from.bits)};
        } else {
            constexpr Word kOwn[]{0, 1};
            Tiles takes_other = ((from >> 1 ^ load(kOwn)) & all(1)).times(~Word{0});
            return (*this & ~takes_other) | ((lanes_up() | lanes_down()) & takes_other);
        }
    }

    Batch bits;
};

// `gate(spent, b, c)`. With three-input logic that is one instruction, which overwrites its first operand.
// The compiler would pick one that is still needed, and copy it first.
template <class Gate, class Isa>
[[gnu::always_inline]] inline Tiles<Isa> fused(Gate gate, Tiles<Isa> spent, Tiles<Isa> b, Tiles<Isa> c) {
    if constexpr (Isa::kThreeInputLogic) {
        constexpr int kTruthTable = Gate{}(0b11110000, 0b11001100, 0b10101010) & 0xFF;
        return {Isa::template logic<kTruthTable>(spent.bits, b.bits, c.bits)};
    } else {
        return gate(spent, b, c);
    }
}

}  // namespace grove::simd
