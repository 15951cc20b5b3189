// What `check` shows of a trial.
#pragma once

#include "checking/trial.hpp"

namespace grove::cli {

// Both answers for each part, and the line that theirs came from.
std::string what_was_taken(const Trial& trial);

// Indented, and safe on a terminal.
std::string last_lines_of(std::string_view output);

// Side by side and on one board, so that an elf can be followed from each to the next.
// Empty if they are too large.
std::string first_rounds_of(const Grove& map);

}  // namespace grove::cli
