#include "jobs/paths.hpp"

#include <algorithm>

namespace grove::cli {

namespace fs = std::filesystem;

namespace {

// `weakly_canonical` stops at a link to a file that is not there yet.
fs::path place_of(fs::path path, std::error_code& error) {
    while (fs::is_symlink(path, error) && !error) path = path.parent_path() / fs::read_symlink(path, error);
    return fs::weakly_canonical(fs::absolute(path), error);
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
    if (a == "-" || b == "-") return false;
    std::error_code error;
    const fs::file_type type = fs::status(a, error).type();
    if (type != fs::file_type::not_found)
        return type == fs::file_type::regular && fs::equivalent(a, b, error);
    if (fs::status(b, error).type() != fs::file_type::not_found) return false;
    const fs::path place = place_of(a, error);
    return !error && place == place_of(b, error);
}

bool is_input(const fs::path& path, const Arguments& arguments) {
    return std::any_of(
        arguments.inputs.files.begin(), arguments.inputs.files.end(),
        [&](const std::string& file) { return same_file(path, file == "-" ? "/dev/stdin" : file); });
}

}  // namespace grove::cli
