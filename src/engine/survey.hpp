// Finding the ground that is awake.
#pragma once

#include <vector>

#include "grove/detail/bitset.hpp"
#include "kernel.hpp"

namespace grove::detail {

// Boxes that hold every pair of neighbours whose first elf, in reading order, is in `region`.
std::vector<Box> find_busy_ground(const Bitset& bits, Box region, const simd::Kernel& kernel,
                                  Int strip_height);

}  // namespace grove::detail
