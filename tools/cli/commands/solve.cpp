#include "commands/commands.hpp"
#include "jobs/job.hpp"

namespace grove::cli {
namespace {

int solve_file(const Arguments& arguments, Console& console, const std::string& file) {
    Job job(arguments, console, file);
    return job.carry_out([&](Grove& grove) {
        std::optional<Int> part1, part2;
        const auto line = [&](int part, std::optional<Int> answer) {
            const std::string name = arguments.files.size() > 1 ? printable(file) + ": " : "";
            return answer ? name + "Part " + std::to_string(part) + ": " + std::to_string(*answer) + "\n"
                          : "";
        };
        const auto record = [&] {
            return Record()
                .add("file", file)
                .add("elves", grove.elves())
                .add_if_known("part1", part1)
                .add_if_known("part2", part2);
        };

        if (arguments.part != 2 && grove.round() > kPart1Round) {
            const std::string why = name_of(file) + ": part 1 is unknown: the grove is at round " +
                                    std::to_string(grove.round()) + ", past round 10";
            if (arguments.part == 1) throw UsageError(why);
            console.note(why);
        } else if (arguments.part != 2) {
            job.count(play_to(grove, kPart1Round, job.options()));
            part1 = grove.empty_tiles();
            if (!arguments.json) job.try_writing([&] { console.result(line(1, part1)); }, false);
        }

        try {
            if (arguments.part != 1) {
                job.count(settle(grove, job.options()));
                part2 = grove.round() + 1;
            }
        } catch (const Error&) {
            // A run resumed from a later round could not tell part 1 again.
            if (arguments.json && part1) console.result(record().json());
            throw;
        }
        job.save_checkpoint();
        print_result(arguments, console, record(), line(2, part2), job.timings());
    });
}

}  // namespace

int solve_command(const Arguments& arguments, Console& console) {
    if (arguments.checkpoint && arguments.files.size() > 1) throw UsageError("a checkpoint serves one input");
    int worst = kDone;
    for (const std::string& file : arguments.files) {
        try {
            worst = std::max(worst, solve_file(arguments, console, file));
        } catch (const Error&) {
            worst = std::max(worst, console.report_failure());
        }
        if (worst >= kSignalled) break;
    }
    return worst;
}

}  // namespace grove::cli
