// What is wrong with someone's map, which may be shown in any viewport.
#pragma once

#include <optional>
#include <string>

#include "grove/grove.hpp"

namespace grove::cli {

bool same_but_for_a_shift(const Grove& a, const Grove& b);

struct Difference {
    Point tile;
    std::string ground;  // around it: before the round, as it should be, and as they have it
    std::string explanation;
    std::optional<std::string> mistake;  // a well-known one that gives exactly their map
};

// `agreed` is the grove at the last round that was right, or at the start.
Difference find_difference(const Grove& agreed, Int round, const Grove& theirs, const Options& options);

}  // namespace grove::cli
