// Random maps that are the same on every machine.
#pragma once

#include <cstdint>

#include "grove/files.hpp"

namespace grove {

struct RandomMap {
    Int width = 0;
    Int height = 0;
    double density = 0.5;  ///< rounded to a multiple of 1/65536
    std::uint64_t seed = 1;
};

/// Throws what making the map would throw because of its size or its density.
void validate(const RandomMap& map);

/// On all threads.
Grove generate(const RandomMap& map, const Options& options = {});

/// Streams the whole rectangle without holding it, and leaves `output` to be committed.
void write(const RandomMap& map, Output& output, Format format, const Options& options = {});

}  // namespace grove
