// Keeping a command's files from overwriting each other.
#pragma once

#include <filesystem>

#include "options/arguments.hpp"

namespace grove::cli {

// Whether two paths lead to one regular file, which need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

// Also sees through `- <FILE`.
bool is_input(const std::filesystem::path& path, const Arguments& arguments);

}  // namespace grove::cli
