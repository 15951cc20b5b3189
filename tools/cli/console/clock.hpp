// Measuring time, and putting it into words.
#pragma once

#include <chrono>
#include <string>

namespace grove::cli {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

// Such as "12.3 ms" or "5 min 7 s".
std::string describe_seconds(double seconds);

}  // namespace grove::cli
