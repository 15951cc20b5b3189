// One input on its way through a command: loading, progress, checkpoints and timings.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "console/console.hpp"
#include "jobs/checkpoint.hpp"
#include "jobs/results.hpp"
#include "options/arguments.hpp"

namespace grove::cli {

class Job {
public:
    Job(const Arguments& arguments, Input input, Options options, Console& console);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() = default;

    // Loads the grove, calls `work` and then `report`, and returns the exit status. After a signal or a limit
    // it saves a last checkpoint, says how to go on, and still calls `report`.
    int carry_out(
        const std::function<void(Grove&)>& work, const std::function<void()>& report = [] {});

    [[nodiscard]] const Options& options() const { return options_; }

    // Known once the grove is loaded.
    [[nodiscard]] std::optional<Int> last_round() const { return last_round_; }

    // Adds a stretch of rounds to the timings.
    void count(const Report& report);

    // Returns whether there is a checkpoint of this round.
    bool save_checkpoint();

    // Calls `write`. A failure is only reported and kept for the exit status, so that it costs no other
    // output. A closed pipe does end the job, unless `others_remain`.
    bool try_writing(const std::function<void()>& write, bool others_remain = true);

    // Whatever time the work has not spent on rounds counts as writing.
    [[nodiscard]] Timings timings() const;

    // Prints the state as `run` and `render` report it.
    void report_state();

private:
    void end_early(const Report& report, std::string_view reached);

    const Arguments& arguments_;
    Console& console_;
    Input input_;
    Options options_;
    std::optional<Checkpoint> checkpoint_;
    std::optional<Grove> grove_;
    std::optional<Int> last_round_;
    Report total_;
    int status_ = kDone;
    std::string last_failure_;
    bool abandoned_ = false;  // a checkpoint, by a second Ctrl-C
    double reading_seconds_ = 0;
    Clock::time_point work_began_;
};

}  // namespace grove::cli
