#include "console/clock.hpp"

#include <iomanip>
#include <sstream>

#include "grove/box.hpp"

namespace grove::cli {

std::string describe_seconds(double seconds) {
    std::ostringstream text;
    const auto whole = static_cast<Int>(std::min(seconds, 1e15));
    text << std::setprecision(3);
    if (seconds < 0.9995e-3) {
        text << seconds * 1e6 << " us";
    } else if (seconds < 0.9995) {
        text << seconds * 1e3 << " ms";
    } else if (whole < 60) {
        text << seconds << " s";
    } else if (whole < 3600) {
        text << whole / 60 << " min " << whole % 60 << " s";
    } else {
        text << whole / 3600 << " h " << whole / 60 % 60 << " min";
    }
    return text.str();
}

}  // namespace grove::cli
