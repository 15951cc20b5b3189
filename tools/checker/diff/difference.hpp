// Finding an elf that went wrong in a map that differs, and the mistake behind it.
#pragma once

#include "diff/judge.hpp"

namespace grove::checker {

struct Difference {
    Point tile;
    std::string ground;  // before, right and theirs, side by side
    std::string explanation;
    std::optional<std::string> mistake;
};

Difference difference_in(const WrongMap& wrong, bool is_window, RightRun& right_run);

}  // namespace grove::checker
