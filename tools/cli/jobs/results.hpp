// What the commands print when they are done, for people and for scripts.
#pragma once

#include <cmath>
#include <string>

#include "console/console.hpp"
#include "console/record.hpp"
#include "options/arguments.hpp"

namespace grove::cli {

struct Timings {
    double reading_seconds = 0;
    Report rounds;
    double writing_seconds = 0;
};

inline double microseconds(double seconds) { return std::round(seconds * 1e9) / 1e3; }

Record state_record(const Grove& grove, const Report& report);
std::string describe_state(const Grove& grove, const Report& report);

// Prints `record` or `text`, and the timings if they were asked for.
void print_result(const Arguments& arguments, Console& console, Record record, const std::string& text,
                  const Timings& timings);

}  // namespace grove::cli
