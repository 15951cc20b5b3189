// Blue has settled, amber moves and white is stuck: three that every kind of colour blindness tells apart. In
// a reduced picture lightness adds density, and only ground without any unrest is blue.
#pragma once

#include "grove/painter.hpp"

namespace grove::pictures {

std::vector<Colour> tile_palette();
std::vector<Colour> density_palette();

// Of the tiles under a pixel.
struct Shares {
    float elves = 0, moved = 0, stuck = 0;
};

// An entry of `density_palette`.
std::uint8_t density_colour(Shares shares);

}  // namespace grove::pictures
