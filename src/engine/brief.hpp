// What the planning of either kind starts from.
#pragma once

#include "engine/tuning.hpp"
#include "system/resources.hpp"

namespace grove::detail {

struct Brief {
    Box extent;  // holds every elf
    int threads;
    const Tuning& tuning;
    Resources& resources;
    Int rounds = kMaxRound;  // that the plan may last

    [[nodiscard]] Int lanes() const { return resources.kernel.lanes; }
};

// The time for a round, in tiles on one thread.
class Cost {
public:
    void add(Int tiles_of_a_piece) {
        total_ += tiles_of_a_piece, largest_ = std::max(largest_, tiles_of_a_piece);
    }

    [[nodiscard]] double on(int threads, Int rounds_packed, const Tuning& tuning) const {
        return static_cast<double>(std::max(largest_, total_ / threads)) *
               (1 + tuning.packing_rounds / static_cast<double>(rounds_packed));
    }

private:
    Int total_ = 0, largest_ = 0;
};

}  // namespace grove::detail
