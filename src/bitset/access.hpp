// How the rest of the library reaches a grove's bits.
#pragma once

#include "grove/state.hpp"

namespace grove::detail {

struct Access {
    static State& state(Grove& grove) { return grove.state_; }
    static const State& state(const Grove& grove) { return grove.state_; }
};

}  // namespace grove::detail
