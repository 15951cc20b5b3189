#pragma once

#include "grove/options.hpp"
#include "kernel.hpp"

namespace grove::detail {

// Validates the options and returns the kernel that they ask for.
const simd::Kernel& choose_kernel(const Options& options);

}  // namespace grove::detail
