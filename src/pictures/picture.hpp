#pragma once

#include <cstdint>
#include <vector>

namespace grove::pictures {

struct Colour {
    std::uint8_t red, green, blue;
};

struct Picture {
    int width = 0, height = 0;
    std::vector<Colour> palette;
    std::vector<std::uint8_t> pixels;  // indices into the palette, row by row
};

}  // namespace grove::pictures
