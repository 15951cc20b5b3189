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

// The fields that say which map a result is for.
Record identify(const Input& input);

Record add_state(Record record, const Grove& grove, const Report& report);
std::string describe_state(const Grove& grove, const Report& report);

// Prints `record` as JSON, as CSV, or without a `text` as a row of a table,
// and the timings if they were asked for.
void print_result(const Arguments& arguments, Console& console, const Input& input, Record record,
                  const std::optional<std::string>& text, const Timings& timings);

}  // namespace grove::cli
