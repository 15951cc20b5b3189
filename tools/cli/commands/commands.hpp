#pragma once

#include "console/console.hpp"
#include "options/arguments.hpp"

namespace grove::cli {

// Returns the exit status.
using Command = int(const Arguments& arguments, Console& console);

Command solve_command, run_command, generate_command, check_command, diff_command, view_command,
    render_command, bench_command, kernels_command;

// Whether `solve` would play nothing else. Whatever saves the grove needs all of it.
bool needs_only_the_border(const Arguments& arguments);

}  // namespace grove::cli
