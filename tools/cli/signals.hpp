#pragma once

#include <stop_token>

namespace grove::cli {

// Makes SIGINT, SIGTERM and SIGHUP set the returned token, and failed writes return an error.
std::stop_token catch_signals();

// The first of those signals to arrive, or 0.
int caught_signal();

}  // namespace grove::cli
