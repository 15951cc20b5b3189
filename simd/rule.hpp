// The rule of the puzzle. Each bit of a `Tiles` is one tile, and all are played at once.
#pragma once

namespace grove::simd {

enum Direction { North, South, West, East };

constexpr Direction after(Direction first, int steps) { return static_cast<Direction>((first + steps) % 4); }

template <class Tiles>
struct Compass {
    Tiles toward[4];

    [[gnu::always_inline]] Tiles& operator[](Direction direction) { return toward[direction]; }
    [[gnu::always_inline]] const Tiles& operator[](Direction direction) const { return toward[direction]; }
};

// An elf with a neighbour proposes the first direction whose three tiles are free.
template <Direction First, class Tiles>
[[gnu::always_inline]] inline Compass<Tiles> propose(Tiles elves, const Compass<Tiles>& blocked) {
    constexpr Direction Second = after(First, 1), Third = after(First, 2), Fourth = after(First, 3);
    Compass<Tiles> wish;

    // Whoever finds the first direction blocked has a neighbour, so only that direction has to ask.
    wish[First] = elves & ~blocked[First] & (blocked[Second] | blocked[Third] | blocked[Fourth]);
    Tiles undecided = elves & blocked[First];
    wish[Second] = undecided & ~blocked[Second];
    undecided = undecided & blocked[Second];
    wish[Third] = undecided & ~blocked[Third];
    wish[Fourth] = undecided & blocked[Third] & ~blocked[Fourth];
    return wish;
}

// Three tiles in a line, where the elves on the outer two may both want the middle one. Opposite wishes
// cancel; a wish without a rival flips the tile that it leaves and the tile that it takes.
template <class Tiles>
[[gnu::always_inline]] inline void meet(Tiles forward, Tiles backward, Tiles& first, Tiles& middle,
                                        Tiles& last) {
    first = first ^ (forward & ~backward);
    middle = middle ^ (forward ^ backward);
    last = last ^ (backward & ~forward);
}

}  // namespace grove::simd
