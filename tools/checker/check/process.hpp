// Running someone's program, within bounds whatever it does.
#pragma once

#include <chrono>
#include <filesystem>

#include "check/answers.hpp"

namespace grove::checker {

using Clock = std::chrono::steady_clock;

struct Invocation {
    std::vector<std::string> words;
    std::filesystem::path folder = std::filesystem::current_path();
};

struct Ran {
    enum class End { Exited, Crashed, TimedOut };

    End end = End::Exited;
    std::string how{};  // in words, if it has not simply exited
    Printed printed{};  // of a long text only the start and the end
    double seconds = 0;
    bool took_its_input = false;
};

// Throws `IoError` if it cannot be started.
Ran run(const Invocation& command, const std::filesystem::path& input, double timeout,
        const std::stop_token& stop);

}  // namespace grove::checker
