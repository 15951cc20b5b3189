// Turning a state into pixels: whole tiles where they fit, density where they do not.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "grove/play.hpp"

namespace grove {

struct Colour {
    std::uint8_t red, green, blue;

    friend bool operator==(const Colour&, const Colour&) = default;
};

/// The first entries of every palette. An elf is stuck if it has a neighbour and did not move.
enum Ink : std::uint8_t { kGroundInk, kSettledInk, kMovedInk, kStuckInk };

struct Picture {
    int width = 0, height = 0;
    std::vector<Colour> palette;
    std::vector<std::uint8_t> pixels;  ///< indices into the palette, row by row

    /// Which of the four an entry of the palette is nearest to in meaning.
    [[nodiscard]] static Ink ink_of(std::uint8_t pixel);
};

/// Shows exactly `view`, as large as fits `width` by `height` pixels.
/// Takes time only for ground that holds elves, and uses at most that many threads.
Picture paint(const Snapshot& snapshot, Box view, Int width, Int height, const std::stop_token& stop = {},
              int threads = 1);

}  // namespace grove
