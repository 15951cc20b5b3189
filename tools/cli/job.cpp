#include "job.hpp"

namespace grove::cli {

using std::to_string;

Job::Job(const Arguments& arguments, Console& console, std::string file)
    : arguments_(arguments), console_(console), file_(std::move(file)), options_(arguments.options) {
    if (arguments.checkpoint) checkpoint_.emplace(arguments);
    console_.progress().restart();
    if (!checkpoint_ && !ProgressLine::visible()) return;
    options_.progress = [this](const Progress& progress) {
        console_.progress().show(progress);
        if (checkpoint_ && grove_) checkpoint_->save_if_due(*grove_);
    };
}

int Job::carry_out(const std::function<void(Grove&)>& work) {
    const auto start = Clock::now();
    Grove& grove = grove_.emplace(load(file_, arguments_.reading, options_));
    reading_seconds_ = seconds_since(start);
    try {
        work(grove);
        return kDone;
    } catch (const LimitError& error) {
        console_.note(name_of(file_) + ": " + error.what());
        say_how_to_go_on(error.limit() == Limit::Rounds ? "--max-rounds" : "--max-memory");
        return kLimitReached;
    } catch (const Stopped&) {
        console_.note(name_of(file_) + ": stopped after round " + to_string(grove.round()));
        say_how_to_go_on({});
        throw;
    } catch (const IoError&) {  // such as a terminal or a pipe that the same signal has closed
        say_how_to_go_on({});
        throw;
    }
}

void Job::say_how_to_go_on(std::string_view reached) {
    if (!checkpoint_ || !grove_) return;
    checkpoint_->save(*grove_);
    console_.note("saved round " + to_string(grove_->round()) +
                  "; go on with: " + checkpoint_->resume_command(reached));
}

void Job::count(const Report& report) {
    total_.settled_at = report.settled_at;
    total_.seconds += report.seconds;
    total_.box_tiles += report.box_tiles;
    total_.skipped_tiles += report.skipped_tiles;
}

void Job::save_checkpoint() {
    if (checkpoint_) time_writing([&] { checkpoint_->save(grove_.value()); });
}

void Job::time_writing(const std::function<void()>& write) {
    const auto start = Clock::now();
    const double rounds_before = total_.seconds;
    write();
    writing_seconds_ += seconds_since(start) - (total_.seconds - rounds_before);
}

void Job::report_state() {
    const Grove& grove = grove_.value();
    print_result(arguments_, console_, state_record(grove, total_), describe_state(grove, total_), timings());
}

}  // namespace grove::cli
