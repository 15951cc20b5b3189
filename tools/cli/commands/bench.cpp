#include <algorithm>

#include "commands/commands.hpp"
#include "jobs/results.hpp"

namespace grove::cli {

int bench_command(const Arguments& arguments, Console& console) {
    const std::string& file = arguments.files.front();
    const std::string bytes = read_bytes(file, arguments.options);
    Options options = arguments.options;
    if (ProgressLine::visible()) {
        options.progress = [&](const Progress& progress) { console.progress().show(progress); };
    }

    Grove grove;
    Timings best{.reading_seconds = HUGE_VAL, .rounds = {}};
    double best_rounds = HUGE_VAL;
    std::vector<double> totals;
    for (Int repeat = 0; repeat < arguments.repeat; ++repeat) {
        grove = {};
        const auto start = Clock::now();
        grove = parse(bytes, arguments.reading, options, name_of(file));
        const double reading = seconds_since(start);
        const Report report =
            arguments.to_round ? play_to(grove, *arguments.to_round, options) : solve(grove, options).report;
        totals.push_back(seconds_since(start));

        best.reading_seconds = std::min(best.reading_seconds, reading);
        if (totals.back() - reading < best_rounds) {
            best_rounds = totals.back() - reading;
            best.rounds = report;
        }
    }
    std::sort(totals.begin(), totals.end());
    const double median = (totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2;

    const Report& report = best.rounds;
    Record record = state_record(grove, report);
    record.add("kernel", report.kernel)
        .add("threads", Int{report.threads})
        .add("repeat", arguments.repeat)
        .add("best_us", microseconds(totals.front()))
        .add("median_us", microseconds(median))
        .add("best_rounds_us", microseconds(best_rounds));
    const std::string text = describe_state(grove, report) + "Kernel:  " + report.kernel +
                             "\nThreads: " + std::to_string(report.threads) +
                             "\nBest:    " + describe_seconds(totals.front()) + " (rounds alone " +
                             describe_seconds(best_rounds) + ")\nMedian:  " + describe_seconds(median) +
                             " of " + std::to_string(arguments.repeat) + "\n";
    print_result(arguments, console, record, text, best);
    return kDone;
}

}  // namespace grove::cli
