#pragma once

#include "console/console.hpp"
#include "options/arguments.hpp"

namespace grove::cli {

Command solve_command, run_command, generate_command, render_command, bench_command, kernels_command;

}  // namespace grove::cli
