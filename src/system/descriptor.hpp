// Waiting on a pipe or a terminal without becoming deaf to a stop request.
#pragma once

#include <poll.h>

#include <stop_token>

#include "grove/errors.hpp"

namespace grove::detail {

inline constexpr int kStopCheckMilliseconds = 50;

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Stopped();
}

// `event` is POLLIN or POLLOUT. An error also ends the wait, and is left for the next call to report.
inline void wait_until_ready(int descriptor, short event, const std::stop_token& stop) {
    pollfd waiting{descriptor, event, 0};
    do {
        throw_if_stopped(stop);
    } while (poll(&waiting, 1, kStopCheckMilliseconds) == 0);
}

}  // namespace grove::detail
