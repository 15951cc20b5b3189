// What one job works with.
#pragma once

#include "grove/options.hpp"
#include "kernel.hpp"
#include "system/budget.hpp"
#include "system/team.hpp"

namespace grove::detail {

struct Resources {
    // Throws `UsageError` for options that make no sense. The job starts with `held` bytes.
    explicit Resources(const Options& job_options, Int held = 0);

    const Options& options;
    const simd::Kernel& kernel;
    Budget budget;
    std::unique_ptr<Team> team;
};

}  // namespace grove::detail
