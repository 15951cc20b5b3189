// The generator's bits, several words at a time.
#pragma once

#include <cstring>

#include "tiles.hpp"

namespace grove::simd {

// A word of tiles takes 16 outputs of SplitMix64, one for each binary digit of the density. Each digit,
// lowest first, halves the share of elves (AND) or of ground (OR),
// so those below the lowest set one change nothing.
template <class Isa>
void random_words(Word seed, unsigned density, Index first_word, Index count, Word* words) {
    using Words = Tiles<Isa>;
    constexpr Word kGamma = 0x9e3779b97f4a7c15, kWordStep = kGamma * kDensityBits;
    const auto bytes = [](Index of) { return static_cast<std::size_t>(of) * sizeof(Word); };
    if (density == 0 || density >> kDensityBits != 0) {
        std::memset(words, density == 0 ? 0 : 0xff, bytes(count));
        return;
    }

    const int lowest = __builtin_ctz(density);
    Word states[std::size_t{kLanes<Isa>}];
    for (Index i = 0; i < kLanes<Isa>; ++i)
        states[i] =
            seed + static_cast<Word>(first_word + i) * kWordStep + static_cast<Word>(lowest + 1) * kGamma;
    Words state = Words::load(states);

    const auto mix = [](Words z) __attribute__((always_inline)) {
        z = (z ^ z >> 30).times(0xbf58476d1ce4e5b9);
        z = (z ^ z >> 27).times(0x94d049bb133111eb);
        return z ^ z >> 31;
    };
    const auto next = [&]() __attribute__((always_inline)) {
        Words tiles = mix(state), later = state;
        for (int digit = lowest + 1; digit < kDensityBits; ++digit) {
            later = later.plus(kGamma);
            tiles = (density >> digit & 1) != 0 ? tiles | mix(later) : tiles & mix(later);
        }
        state = state.plus(kWordStep * kLanes<Isa>);
        return tiles;
    };
    Index done = 0;
    for (; done + kLanes<Isa> <= count; done += kLanes<Isa>) next().store(words + done);
    next().store(states);
    std::memcpy(words + done, states, bytes(count - done));
}

}  // namespace grove::simd
