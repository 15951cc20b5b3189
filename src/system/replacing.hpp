// What it takes for a new file to stand in for an existing one.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace grove::detail {

struct Obstacle {
    std::string_view action;  // completes "cannot ..."
    int error_number;
};

// Why renaming onto `file` would fail, found out without touching it.
std::optional<Obstacle> obstacle_to_replacing(const std::filesystem::path& file);

// Gives an open file the owner, group, mode and ACL of `model`, as far as this process may, and never wider
// rights. Returns false, with `errno` set, if named users would lose theirs.
bool copy_rights(const std::filesystem::path& model, int descriptor);

}  // namespace grove::detail
