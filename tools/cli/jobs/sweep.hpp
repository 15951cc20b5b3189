// Many maps in one command. Small ones are shared between the threads, and a large one gets them all.
#pragma once

#include <functional>

#include "console/console.hpp"
#include "options/arguments.hpp"

namespace grove::cli {

// Returns the exit status for one map.
using MapWork = std::function<int(const Input& input, const Options& options, Console& console)>;

// Does `work` on every input, and prints in their order. One that fails does not stop the rest.
// Returns the highest exit status.
int sweep(const Arguments& arguments, Console& console, const MapWork& work);

}  // namespace grove::cli
