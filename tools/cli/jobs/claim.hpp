// One run's hold on a file that it keeps replacing.
#pragma once

#include <filesystem>

namespace grove::cli {

// The lock is on a hidden file beside it, since a lock on the file itself would go with the first rename.
class Claim {
public:
    // Throws `UsageError` if a live run holds `file`. An empty path claims nothing.
    explicit Claim(const std::filesystem::path& file);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

private:
    std::filesystem::path lock_;
    int descriptor_ = -1;
};

}  // namespace grove::cli
