#include "jobs/paths.hpp"

#include <algorithm>

namespace grove::cli {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
    if (a == "-" || b == "-") return false;
    std::error_code error;
    const fs::file_type type = fs::status(a, error).type();
    if (type != fs::file_type::not_found)
        return type == fs::file_type::regular && fs::equivalent(a, b, error);
    if (fs::status(b, error).type() != fs::file_type::not_found) return false;
    const auto place_of = [&](const fs::path& path) {
        return fs::weakly_canonical(follow_links(path), error);
    };
    const fs::path place = place_of(a);
    return !place.empty() && place == place_of(b);
}

bool is_input(const fs::path& path, const Arguments& arguments) {
    return std::any_of(
        arguments.inputs.files.begin(), arguments.inputs.files.end(),
        [&](const std::string& file) { return same_file(path, file == "-" ? "/dev/stdin" : file); });
}

}  // namespace grove::cli
