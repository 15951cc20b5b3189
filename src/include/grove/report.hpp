// What a job tells about the rounds that it played.
#pragma once

#include <optional>
#include <string>

#include "grove/box.hpp"

namespace grove {

struct Report {
    std::optional<Int> settled_at;  ///< the first round in which no elf moved, if it was played
    std::string kernel;
    int threads = 1;           ///< the most that played at one time
    double seconds = 0;        ///< without the time in the caller's functions
    double box_tiles = 0;      ///< the area of the bounding box, summed over the rounds
    double skipped_tiles = 0;  ///< the part of that sum which slept
};

}  // namespace grove
