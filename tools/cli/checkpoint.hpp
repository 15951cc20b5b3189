// The file from which an interrupted run goes on.
#pragma once

#include <filesystem>
#include <string>

#include "arguments.hpp"
#include "progress_line.hpp"

namespace grove::cli {

// Whether two paths lead to one file, which need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

class Checkpoint {
public:
    // Refuses a path that cannot hold a run, or that holds another one.
    explicit Checkpoint(const Arguments& arguments);

    void save(const Grove& grove);
    void save_if_due(const Grove& grove);

    // Ready to paste into a shell. `reached` is the option whose limit ended this run, if any.
    [[nodiscard]] std::string resume_command(std::string_view reached = {}) const;

private:
    [[nodiscard]] std::string checked_path() const;

    const Arguments& arguments_;
    std::string path_;
    Output output_;
    Clock::time_point saved_at_ = Clock::now();
    std::optional<Int> saved_round_;
};

}  // namespace grove::cli
