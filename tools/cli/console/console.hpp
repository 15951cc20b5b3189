// The standard streams: results on one, everything else on the other.
#pragma once

#include <stop_token>
#include <string>

#include "console/progress_line.hpp"
#include "grove/grove.hpp"

namespace grove::cli {

enum ExitStatus { kDone = 0, kBadInput = 1, kBadUsage = 2, kLimitReached = 3, kSignalled = 128 };

class Console {
public:
    explicit Console(std::stop_token stop) : stop_(std::move(stop)) {}
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { progress_.clear(); }

    // Standard output, with the progress line out of the way.
    Output& out();

    // Prints at once: on standard output, unless a file is being written there.
    void result(const std::string& text);
    void make_way_for(const Output& file) { out_is_taken_ = out_is_taken_ || file.is_standard_output(); }

    void note(const std::string& message);

    // Reports the exception that is being handled, and returns the exit status for it.
    int report_failure();

    ProgressLine& progress() { return progress_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }

private:
    std::stop_token stop_;
    std::optional<Output> out_;
    ProgressLine progress_;
    bool out_is_taken_ = false;
};

}  // namespace grove::cli
