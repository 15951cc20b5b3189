// Waiting on a pipe or a terminal without becoming deaf to a stop request.
#pragma once

#include <poll.h>

#include <cerrno>
#include <stop_token>

#include "grove/errors.hpp"

namespace grove::detail {

inline constexpr int kStopCheckMilliseconds = 50;

// `event` is POLLIN or POLLOUT. An error also ends the wait, and is left for the next call to report.
inline void wait_until_ready(int descriptor, short event, const std::stop_token& stop) {
    pollfd waiting{descriptor, event, 0};
    for (int ready = 0; ready == 0 || (ready < 0 && errno == EINTR);) {
        throw_if_stopped(stop);
        ready = poll(&waiting, 1, kStopCheckMilliseconds);
    }
}

}  // namespace grove::detail
