// The rules as plainly as they can be written: a hash set of points, one elf at a time.
#pragma once

#include <optional>
#include <vector>

#include "grove/box.hpp"

namespace grove::testing {

struct Reference {
    std::vector<Point> elves;
    Int round = 0;  // the last in which an elf moved
    std::optional<Int> settled_at{};
    std::vector<Point> moved{};  // in the last round played

    void step();
    void play_to(Int last_round);
    [[nodiscard]] Box bounds() const;
};

}  // namespace grove::testing
