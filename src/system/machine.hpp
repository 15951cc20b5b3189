// What Linux, and the control groups around this process, let it use.
#pragma once

#include <filesystem>

#include "grove/box.hpp"

namespace grove::detail {

// `root` holds `proc` and `sys`.
Int free_memory(const std::filesystem::path& root = "/");
Int resident_memory();
int usable_cores(const std::filesystem::path& root = "/");

}  // namespace grove::detail
