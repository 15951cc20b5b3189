// Listing the kernels, and choosing one.
#pragma once

#include <string_view>

#include "kernel.hpp"

namespace grove::detail {

// The fastest if `name` is empty. Throws `UsageError` if this build or this CPU lacks it.
const simd::Kernel& choose_kernel(std::string_view name = {});

}  // namespace grove::detail
