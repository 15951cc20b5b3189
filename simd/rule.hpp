// The rule of the puzzle. Each bit of a `Tiles` is one tile, and all are played at once.
#pragma once

#include "tiles.hpp"

namespace grove::simd {

enum Direction { North, South, West, East };

constexpr Direction after(Direction first, int steps) { return static_cast<Direction>((first + steps) % 4); }

template <class Tiles>
struct Compass {
    Tiles toward[4];

    [[gnu::always_inline]] Tiles& operator[](Direction direction) { return toward[direction]; }
    [[gnu::always_inline]] const Tiles& operator[](Direction direction) const { return toward[direction]; }
};

// An elf with a neighbour proposes the first direction whose three tiles are free. So it hopes for a
// direction, and goes there if that is free, when all those before it are blocked.
// `beside` are the elves due west and east.
template <Direction First, class Tiles>
[[gnu::always_inline]] inline Compass<Tiles> hopes(Tiles elves, const Compass<Tiles>& blocked, Tiles beside) {
    constexpr Direction Second = after(First, 1), Third = after(First, 2), Fourth = after(First, 3);
    // Whoever finds the first direction blocked has a neighbour, so only that direction has to ask.
    Tiles has_neighbour = First == North ? beside | blocked[South]
                          : First == South
                              ? beside | blocked[North]
                              : blocked[North] | blocked[First == West ? East : West] | blocked[South];
    Compass<Tiles> hope;
    hope[First] = elves & has_neighbour;
    hope[Second] = elves & blocked[First];
    hope[Third] = hope[Second] & blocked[Second];
    hope[Fourth] = hope[Third] & blocked[Third];
    return hope;
}

// Three tiles in a line, where the elves on the outer two may both hope for the middle one.
// The same three tiles block them both.
// Opposite hopes cancel, and a move flips the tile that it leaves and the tile that it takes.
template <class Tiles>
[[gnu::always_inline]] inline void meet(Tiles blocked, Tiles forward, Tiles backward, Tiles& first,
                                        Tiles& middle, Tiles& last) {
    constexpr auto kOneAlone = [](auto one, auto other, auto wall) { return ~wall & (one ^ other); };
    constexpr auto kLeaveUnless = [](auto moved, auto other, auto tiles) { return tiles ^ (moved & ~other); };
    Tiles arrives = fused(kOneAlone, forward, backward, blocked);
    last = last ^ (arrives & backward);
    middle = middle ^ arrives;
    first = fused(kLeaveUnless, arrives, backward, first);
}

}  // namespace grove::simd
