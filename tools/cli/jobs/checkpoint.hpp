// The file from which an interrupted run goes on.
#pragma once

#include <string>

#include "console/clock.hpp"
#include "jobs/claim.hpp"
#include "options/arguments.hpp"

namespace grove::cli {

class Checkpoint {
public:
    // Refuses a path that cannot hold a run, or that holds another one.
    explicit Checkpoint(const Arguments& arguments);

    void check_size_for(const Grove& grove) const;

    void save(const Grove& grove);
    [[nodiscard]] bool is_due() const;

    // Ready to paste into a shell. `reached` is the option whose limit ended this run, if any.
    [[nodiscard]] std::string resume_command(std::string_view reached = {},
                                             std::optional<Int> last_round = {}) const;

private:
    [[nodiscard]] std::string checked_path() const;

    const Arguments& arguments_;
    std::string path_;
    Output output_;
    Claim claim_;
    Clock::time_point tried_at_ = Clock::now();
    std::optional<Int> saved_round_;
};

}  // namespace grove::cli
