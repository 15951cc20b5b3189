#include "commands.hpp"
#include "job.hpp"

namespace grove::cli {
namespace {

using std::to_string;

constexpr std::string_view kStatsHeader = "round,moved,left,top,width,height,empty\n";

std::string stats_line(const Snapshot& snapshot) {
    const Box box = snapshot.grove.bounds();
    std::string line;
    for (const Int value : {snapshot.round, snapshot.moved.elves(), box.left, box.top, box.width(),
                            box.height(), snapshot.grove.empty_tiles()}) {
        line += (line.empty() ? "" : ",") + to_string(value);
    }
    return line + "\n";
}

void trace(const Snapshot& snapshot, const Arguments& arguments, Output& out) {
    const Box box = snapshot.grove.bounds();
    if (arguments.json) {
        out.write(Record()
                      .add("round", snapshot.round)
                      .add("moved", snapshot.moved.elves())
                      .add_box(snapshot.grove)
                      .add("map", grove::to_string(snapshot.grove))
                      .json());
    } else {
        out.write("== Round " + to_string(snapshot.round) + ": " + to_string(snapshot.moved.elves()) +
                  " moved, top left at (" + to_string(box.left) + ", " + to_string(box.top) + ") ==\n");
        write(snapshot.grove, out, Format::Text, arguments.options);
        out.write("\n");
    }
    out.commit();
}

void check_options(const Arguments& arguments) {
    if (arguments.every && !arguments.stats && !arguments.trace)
        throw UsageError("--every needs --stats or --trace");
    if (arguments.output_format && !arguments.output) throw UsageError("--output-format needs -o");
    const auto clash = [](const std::optional<std::string>& a, const std::optional<std::string>& b) {
        return a && b && same_file(*a, *b);
    };
    if (clash(arguments.stats, arguments.files.front()) || clash(arguments.stats, arguments.output) ||
        clash(arguments.stats, arguments.checkpoint)) {
        throw UsageError("--stats would overwrite the input, the output or the checkpoint");
    }
}

}  // namespace

int run_command(const Arguments& arguments, Console& console) {
    check_options(arguments);
    const Format format = arguments.format_of_output();
    Job job(arguments, console, arguments.files.front());

    int on_standard_output = arguments.trace ? 1 : 0;
    const auto open = [&](std::optional<Output>& file, const std::optional<std::string>& path) {
        if (!path) return;
        console.make_way_for(file.emplace(*path, arguments.options.stop));
        on_standard_output += file->is_standard_output() ? 1 : 0;
    };
    std::optional<Output> output, stats;
    open(output, arguments.output);
    open(stats, arguments.stats);
    if (on_standard_output > 1)
        throw UsageError("only one of -o, --stats and --trace can use standard output");

    return job.carry_out([&](Grove& grove) {
        if (stats || arguments.trace) {
            if (stats) stats->write(kStatsHeader);
            const auto show = [&](const Snapshot& snapshot) {
                if (stats) stats->write(stats_line(snapshot));
                if (arguments.trace) trace(snapshot, arguments, console.out());
            };
            job.time_writing([&] {
                job.count(
                    watch(grove, {arguments.every.value_or(1), arguments.to_round}, show, job.options()));
            });
        } else {
            job.count(arguments.to_round ? play_to(grove, *arguments.to_round, job.options())
                                         : settle(grove, job.options()));
        }

        console.progress().clear();
        job.save_checkpoint();
        if (stats) job.time_writing([&] { stats->commit(); });
        if (output) {
            job.time_writing([&] {
                write(grove, *output, format, job.options());
                output->commit();
            });
            if (!keeps_round(format) && !job.timings().rounds.settled_at && grove.round() > 0) {
                console.note("a text map keeps no round; to go on from it, add --start-round " +
                             to_string(grove.round()));
            }
        }
        job.report_state();
    });
}

}  // namespace grove::cli
