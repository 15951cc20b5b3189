// The kernels in this build, and which of them this CPU can run.
#pragma once

#include <span>

#include "kernel.hpp"

namespace grove::simd {

struct Candidate {
    const Kernel* kernel;
    bool runs_here;
};

// Fastest first. The last one runs everywhere.
std::span<const Candidate> candidates();

}  // namespace grove::simd
