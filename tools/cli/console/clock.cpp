#include "console/clock.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grove/box.hpp"

namespace grove::cli {

std::string describe_seconds(double seconds) {
    if (seconds < 0.9995e-3) return fmt::format("{:.3g} us", seconds * 1e6);
    if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1e3);
    if (seconds < 60) return fmt::format("{:.3g} s", seconds);
    const auto whole = static_cast<Int>(std::min(seconds, 1e15));
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace grove::cli
