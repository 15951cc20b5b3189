// Finding an elf that went wrong in a map that differs, and the mistake behind it.
#pragma once

#include <string>

#include "checking/judge.hpp"

namespace grove::cli {

struct Difference {
    Int round = 0, line = 0, elves = 0;  // of their map
    Int maps = 0;                        // up to that one
    Int last_right_round = 0;
    Point tile;
    std::string ground;  // before, right and theirs, side by side
    std::string explanation;
    std::optional<std::string> mistake;
    std::vector<std::string> assumptions;
};

// None if the map is so unlike the right one that it has probably been misread.
std::optional<Difference> find_difference(const Judge& judge, std::span<const Failure> likely,
                                          RightRun& right_run);

}  // namespace grove::cli
