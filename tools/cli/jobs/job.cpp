#include "jobs/job.hpp"

#include <fmt/format.h>

#include <utility>

namespace grove::cli {

Job::Job(const Arguments& arguments, Input input, Options options, Console& console)
    : arguments_(arguments), console_(console), input_(std::move(input)), options_(std::move(options)) {
    if (arguments.checkpoint) checkpoint_.emplace(arguments);
    console_.progress().restart();
    if (!checkpoint_ && !console.shows_progress()) return;
    options_.progress = [this](const Progress& progress) {
        console_.progress().show(progress);
        if (checkpoint_ && grove_ && checkpoint_->is_due()) save_checkpoint();
    };
}

int Job::carry_out(const std::function<void(Grove&)>& work, const std::function<void()>& report) {
    const auto start = Clock::now();
    Grove& grove = grove_.emplace(input_.load(arguments_.reading, options_));
    last_round_ = arguments_.last_round(grove);
    reading_seconds_ = seconds_since(start);
    if (checkpoint_) checkpoint_->check_size_for(grove);
    work_began_ = Clock::now();
    try {
        work(grove);
    } catch (const LimitError& error) {
        console_.note(input_.name() + ": ", error);
        end_early(error.report, error.limit() == Limit::Rounds ? "--max-rounds" : "--max-memory");
        status_ = kLimitReached;
    } catch (const std::bad_alloc&) {
        status_ = console_.report_failure();
        end_early({}, "--max-memory");
    } catch (const Stopped& stopped) {
        console_.note(fmt::format("{}: stopped after round {}", input_.name(), grove.round()));
        end_early(stopped.report, {});
        status_ = console_.report_failure();
    } catch (const IoError&) {  // such as a terminal or a pipe that the same signal has closed
        end_early({}, {});
        throw;
    }
    try_writing(report);
    return status_;
}

void Job::end_early(const Report& report, std::string_view reached) {
    count(report);
    if (arguments_.output) {
        console_.note(fmt::format(
            "{} was not written{}", *arguments_.output == "-" ? "the output" : *arguments_.output,
            checkpoint_ || arguments_.command != "run" ? "" : "; --checkpoint keeps an unfinished run"));
    }
    if (!checkpoint_ || !grove_ || !save_checkpoint()) return;
    console_.note(fmt::format("saved round {}; go on with: {}", grove_->round(),
                              checkpoint_->resume_command(reached, last_round_)));
}

void Job::count(const Report& report) {
    if (report.settled_at) total_.settled_at = report.settled_at;
    total_.seconds += report.seconds;
    total_.box_tiles += report.box_tiles;
    total_.skipped_tiles += report.skipped_tiles;
}

bool Job::save_checkpoint() {
    if (!checkpoint_ || abandoned_) return false;
    try {
        return try_writing([&] { checkpoint_->save(grove_.value()); });
    } catch (const Stopped&) {
        abandoned_ = true;
        console_.note(
            fmt::format("gave up saving round {}; {} is as it was", grove_->round(), *arguments_.checkpoint));
        return false;
    }
}

bool Job::try_writing(const std::function<void()>& write, bool others_remain) {
    try {
        write();
        return true;
    } catch (const IoError& error) {
        if (error.code() == std::errc::broken_pipe && !others_remain) throw;
        if (std::exchange(last_failure_, error.what()) != error.what())
            status_ = std::max(status_, console_.report_failure());
        return false;
    }
}

Timings Job::timings() const {
    return {reading_seconds_, total_, std::max(seconds_since(work_began_) - total_.seconds, 0.0)};
}

void Job::report_state() {
    const Grove& grove = grove_.value();
    const bool many = arguments_.inputs.count() > 1;
    const Record record =
        add_state(many || arguments_.csv || !input_.file ? identify(input_) : Record(), grove, total_);
    print_result(arguments_, console_, input_, record,
                 many ? std::nullopt : std::optional(describe_state(grove, total_)), timings());
}

}  // namespace grove::cli
