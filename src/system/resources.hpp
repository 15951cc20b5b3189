// What one job works with.
#pragma once

#include "grove/options.hpp"
#include "kernel.hpp"
#include "system/budget.hpp"
#include "system/team.hpp"

namespace grove::detail {

// The fastest if `name` is empty. Throws `UsageError` if this build or this CPU lacks it.
const simd::Kernel& choose_kernel(std::string_view name = {});

struct Resources {
    // Throws `UsageError` for options that make no sense.
    explicit Resources(const Options& job_options);

    // Returns how many threads there are, with `bytes_each` to work in, for a job that could use `wanted`.
    int gather(Int wanted, Int bytes_each);

    const Options& options;
    const simd::Kernel& kernel;
    Budget budget;
    std::unique_ptr<Team> team;
};

}  // namespace grove::detail
