// Blue stands still and amber moves, a pair that every kind of colour blindness tells apart. In a reduced
// picture, lightness adds density: settled ground is deep blue, and a jam is nearly white.
#pragma once

#include "picture.hpp"

namespace grove::pictures {

enum TileColour : std::uint8_t { kGround, kStill, kMoved };

std::vector<Colour> tile_palette();

std::vector<Colour> density_palette();

// The entry of `density_palette` for ground on which these shares of the tiles hold an elf, and one that
// moved.
std::uint8_t density_colour(float elves, float moved);

}  // namespace grove::pictures
