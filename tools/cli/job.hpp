// One input on its way through a command: loading, progress, checkpoints and timings.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "arguments.hpp"
#include "checkpoint.hpp"
#include "console.hpp"
#include "results.hpp"

namespace grove::cli {

class Job {
public:
    Job(const Arguments& arguments, Console& console, std::string file);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() = default;

    // Loads the grove and calls `work`. Returns the exit status. After a signal or a limit it saves a last
    // checkpoint and says how to go on.
    int carry_out(const std::function<void(Grove&)>& work);

    [[nodiscard]] const Options& options() const { return options_; }

    // Adds a stretch of rounds to the timings.
    void count(const Report& report);

    // The last checkpoint of a run that has ended well.
    void save_checkpoint();

    // Calls `write` and counts its time, less that of any rounds, as writing.
    void time_writing(const std::function<void()>& write);

    [[nodiscard]] Timings timings() const { return {reading_seconds_, total_, writing_seconds_}; }

    // Prints the state as `run` and `render` report it.
    void report_state();

private:
    void say_how_to_go_on(std::string_view reached);

    const Arguments& arguments_;
    Console& console_;
    std::string file_;
    Options options_;
    std::optional<Checkpoint> checkpoint_;
    std::optional<Grove> grove_;
    Report total_;
    double reading_seconds_ = 0, writing_seconds_ = 0;
};

}  // namespace grove::cli
