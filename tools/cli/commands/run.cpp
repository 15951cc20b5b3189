#include "commands/commands.hpp"
#include "jobs/job.hpp"
#include "jobs/paths.hpp"
#include "jobs/stats.hpp"
#include "jobs/sweep.hpp"

namespace grove::cli {
namespace {

void trace(const Snapshot& snapshot, const Arguments& arguments, Output& out) {
    if (arguments.json) {
        // The map may be larger than the memory, so it goes between the two ends of an object without it.
        const std::string object = Record()
                                       .add("round", snapshot.round)
                                       .add_if_known("moved", snapshot.movers())
                                       .add_box(snapshot.grove)
                                       .add("map", std::string())
                                       .json();
        const std::size_t map = object.rfind('"');
        out.write(object.substr(0, map));
        const auto escape = [&](std::string_view rows) {
            for (std::size_t end = 0; (end = rows.find('\n')) != std::string_view::npos;
                 rows.remove_prefix(end + 1)) {
                out.write(rows.substr(0, end));
                out.write("\\n");
            }
            out.write(rows);
        };
        stream(snapshot.grove, Format::Text, escape, arguments.options);
        out.write(object.substr(map));
    } else {
        out.write(heading(snapshot.round, snapshot.movers(), snapshot.grove.bounds()));
        write_bare(snapshot.grove, out, arguments.options);
        out.write("\n");
    }
    out.commit();
}

void check_options(const Arguments& arguments) {
    if ((arguments.every || arguments.from_round) && !arguments.stats && !arguments.trace)
        throw UsageError("--every and --from-round need --stats or --trace");
    if (arguments.inputs.count() > 1 &&
        (arguments.output || arguments.stats || arguments.trace || arguments.checkpoint))
        throw UsageError("-o, --stats, --trace and --checkpoint serve one input");
    if (arguments.output_format && !arguments.output) throw UsageError("--output-format needs -o");
    if (arguments.bare && (!arguments.output || arguments.format_of_output() != Format::Text))
        throw UsageError("--bare needs -o with a text map");

    const auto clash = [](const std::optional<std::string>& a, const std::optional<std::string>& b) {
        return a && b && same_file(*a, *b);
    };
    if (arguments.stats &&
        (is_input(*arguments.stats, arguments) || clash(arguments.stats, arguments.output) ||
         clash(arguments.stats, arguments.checkpoint))) {
        throw UsageError("--stats would overwrite the input, the output or the checkpoint");
    }
    if (clash(arguments.output, arguments.checkpoint) &&
        arguments.format_of_output() != input_format(*arguments.checkpoint)) {
        throw UsageError("-o would replace the checkpoint with another format");
    }
}

class Run {
public:
    Run(const Arguments& arguments, const Input& input, const Options& options, Console& console)
        : arguments_(arguments),
          console_(console),
          format_(arguments.format_of_output()),
          job_(arguments, input, options, console),
          tracing_(arguments.trace) {
        int on_standard_output = tracing_ ? 1 : 0;
        const auto make_way_for = [&](const Output& file) {
            console.make_way_for(file);
            on_standard_output += file.is_standard_output() ? 1 : 0;
        };
        if (arguments.output) make_way_for(output_.emplace(*arguments.output, console.stop()));
        if (arguments.stats) make_way_for(stats_.emplace(*arguments.stats, console.stop()).output());
        if (on_standard_output > 1)
            throw UsageError("only one of -o, --stats and --trace can use standard output");
    }

    int carry_out() {
        const auto work = [&](Grove& grove) {
            if (output_) refuse_vast_file(grove, *output_, format_);
            play(grove);
            console_.progress().clear();
            job_.save_checkpoint();
            if (output_) job_.try_writing([&] { save(grove); });
        };
        return job_.carry_out(work, [&] { job_.report_state(); });
    }

private:
    [[nodiscard]] Schedule schedule() const {
        return {arguments_.every.value_or(shows_rounds() ? 1 : kMaxRound + 1), job_.last_round(),
                arguments_.from_round.value_or(0)};
    }
    [[nodiscard]] bool shows_rounds() const { return arguments_.stats || arguments_.trace; }
    [[nodiscard]] bool heading_wanted() const {
        return output_ && format_ == Format::Text && !arguments_.bare;
    }

    void play(Grove& grove) {
        const std::optional<Int> to_round = job_.last_round();
        if (arguments_.trace) {
            job_.count(watch(grove, schedule(), std::bind_front(&Run::show, this), job_.options()));
        } else if (arguments_.stats || (heading_wanted() && to_round)) {
            job_.count(history(grove, schedule(), std::bind_front(&Run::record, this), job_.options()));
        } else {
            job_.count(to_round ? play_to(grove, *to_round, job_.options()) : settle(grove, job_.options()));
        }
    }

    void record(std::span<const Figures> rows) {
        moved_ = rows.back().moved;
        if (stats_ && !job_.try_writing([&] { stats_->add(rows, schedule()); }, output_ || tracing_))
            stats_.reset();
    }

    void show(const Snapshot& snapshot) {
        const Figures figures{snapshot.round, snapshot.movers(), snapshot.grove.bounds(),
                              snapshot.grove.empty_tiles()};
        record({&figures, 1});
        if (tracing_)
            tracing_ =
                job_.try_writing([&] { trace(snapshot, arguments_, console_.out()); }, output_ || stats_);
    }

    void save(const Grove& grove) {
        Output& output = output_.value();
        if (format_ != Format::Text) {
            write(grove, output, format_, job_.options());
        } else if (arguments_.bare) {
            write_bare(grove, output, job_.options());
        } else {
            write_text(grove, output, job_.timings().rounds.settled_at.has_value(), moved_, job_.options());
        }
        output.commit();
    }

    const Arguments& arguments_;
    Console& console_;
    Format format_;
    Job job_;
    std::optional<Output> output_;
    std::optional<Stats> stats_;
    bool tracing_;
    std::optional<Int> moved_;  // in the last round shown
};

}  // namespace

int run_command(const Arguments& arguments, Console& console) {
    check_options(arguments);
    return sweep(arguments, console, [&](const Input& input, const Options& options, Console& own_console) {
        return Run(arguments, input, options, own_console).carry_out();
    });
}

}  // namespace grove::cli
