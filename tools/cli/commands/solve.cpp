#include <fmt/format.h>

#include "commands/commands.hpp"
#include "jobs/job.hpp"
#include "jobs/sweep.hpp"

namespace grove::cli {
namespace {

class Answers {
public:
    Answers(const Arguments& arguments, const Input& input, Console& console)
        : arguments_(arguments), input_(input), console_(console) {}

    // Lines can show part 1 long before part 2 is known.
    void show_part1(Int answer) {
        part1 = answer;
        if (prints_lines()) console_.result(line(1, part1));
    }

    // A run that has ended early still shows a known part 1:
    // resumed from a later round, it could not tell it again.
    void finish(const Timings& timings) {
        if (!part2 && !part1) return;
        const Record record =
            identify(input_).add("elves", elves).add_if_known("part1", part1).add_if_known("part2", part2);
        print_result(arguments_, console_, input_, record,
                     prints_lines() ? std::optional(line(2, part2)) : std::nullopt, timings);
    }

    Int elves = 0;
    std::optional<Int> part1, part2;

private:
    // Scripts read the lines of several files, and so only a terminal gets a table of those.
    [[nodiscard]] bool prints_lines() const {
        return !arguments_.json && !arguments_.csv &&
               (arguments_.inputs.count() == 1 || (input_.file && !Console::is_terminal()));
    }

    [[nodiscard]] std::string line(int part, std::optional<Int> answer) const {
        const std::string name =
            arguments_.inputs.count() > 1 ? printable(input_.file.value_or("")) + ": " : "";
        return answer ? fmt::format("{}Part {}: {}\n", name, part, *answer) : "";
    }

    const Arguments& arguments_;
    const Input& input_;
    Console& console_;
};

int solve_map(const Arguments& arguments, const Input& input, const Options& options, Console& console) {
    Answers answers(arguments, input, console);
    if (needs_only_the_border(arguments)) {
        const auto start = Clock::now();
        const Part1 part1 = input.part1(arguments.reading, options);
        answers.elves = part1.elves;
        answers.show_part1(part1.empty_tiles);
        answers.finish({seconds_since(start) - part1.report.seconds, part1.report});
        return kDone;
    }

    Job job(arguments, input, options, console);
    const auto show_part1 = [&](Int answer) { job.try_writing([&] { answers.show_part1(answer); }, false); };
    const auto work = [&](Grove& grove) {
        answers.elves = grove.elves();
        if (arguments.part != 2 && grove.round() > kPart1Round) {
            const std::string why =
                fmt::format("{}: part 1 is unknown: the grove is at round {}, past round 10", input.name(),
                            grove.round());
            if (arguments.part == 1) throw UsageError(why);
            console.note(why);
        }
        if (arguments.part == 1) {
            job.count(play_to(grove, kPart1Round, job.options()));
            show_part1(grove.empty_tiles());
        } else {
            const Solution solution =
                arguments.part == 2 ? solve(grove, job.options()) : solve(grove, job.options(), show_part1);
            job.count(solution.report);
            answers.part2 = solution.part2;
        }
        job.save_checkpoint();
    };
    return job.carry_out(work, [&] { answers.finish(job.timings()); });
}

}  // namespace

bool needs_only_the_border(const Arguments& arguments) {
    const bool generated_later = arguments.inputs.files.empty() && arguments.reading.start_round;
    return arguments.part == 1 && !arguments.checkpoint && !generated_later &&
           arguments.options.max_rounds.value_or(kPart1Round) >= kPart1Round;
}

int solve_command(const Arguments& arguments, Console& console) {
    if (arguments.checkpoint && arguments.inputs.count() > 1)
        throw UsageError("a checkpoint serves one input");
    return sweep(arguments, console, std::bind_front(solve_map, std::cref(arguments)));
}

}  // namespace grove::cli
