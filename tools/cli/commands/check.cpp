#include <fmt/format.h>

#include "checking/exhibits.hpp"
#include "commands/commands.hpp"
#include "jobs/paths.hpp"

namespace grove::cli {
namespace {

constexpr std::string_view kExample = "....#..\n..###.#\n#...#.#\n.#...##\n#.###..\n##.#.##\n.#..#..\n";

// After the example. The last three are unlike any real input,
// and a solver that fails only those will still get its own right.
constexpr RandomMap kOwnMaps[] = {{8, 8, 0.6, 1},   {9, 9, 0.5, 2},   {10, 10, 0.7, 3}, {12, 12, 0.5, 4},
                                  {16, 16, 0.5, 5}, {24, 24, 0.5, 6}, {40, 40, 0.5, 7}, {72, 72, 0.5, 1},
                                  {14, 6, 0.6, 9},  {6, 14, 0.6, 10}, {3, 3, 0.5, 11}};

struct Map {
    std::string name;
    Grove grove;
    Box board;
};

Map map_at(Int index, const Arguments& arguments) {
    if (arguments.inputs.count() == 0 && index == 0) return {"the example", parse(kExample), {0, 0, 7, 7}};
    const Input input =
        arguments.inputs.count() > 0 ? arguments.inputs[index] : Input{std::nullopt, kOwnMaps[index - 1]};
    Grove grove = input.load(arguments.reading, arguments.options);
    if (grove.round() > 0)
        throw UsageError(input.name() + ": a solver starts at round 0, and this grove is past it");
    if (!input.file) return {input.name(), std::move(grove), {0, 0, input.map.width, input.map.height}};

    // The text that the solver gets begins at (0, 0).
    const Box box = grove.bounds();
    const bool is_in_place = box.left >= 0 && box.top >= 0 && box.left + box.top <= box.width();
    if (!is_in_place) grove = parse(to_string(grove, Format::Text, arguments.options), {}, arguments.options);
    const Box board = grove.bounds() | Box::of({});
    return {input.name(), std::move(grove), board};
}

class Check {
public:
    Check(const Arguments& arguments, Console& console)
        : arguments_(arguments),
          console_(console),
          solver_(arguments.solver, arguments.input_file, console.stop()),
          examiner_(solver_, arguments.part, arguments.timeout, arguments.options) {
        if (!arguments.output) return;
        if (is_input(*arguments.output, arguments) || solver_.opens(*arguments.output))
            throw UsageError("-o would overwrite the input " + *arguments.output);
        format_ = arguments.format_of_output();
        console.make_way_for(output_.emplace(*arguments.output));
    }

    int run() {
        constexpr double kSecondsToShrink = 120;
        const Int count =
            arguments_.inputs.count() > 0 ? arguments_.inputs.count() : std::ssize(kOwnMaps) + 1;
        try {
            while (maps_ + maps_left_out_ < count && !failing_) try_next_map(count);
            const auto show = [&] {
                console_.progress().say(fmt::format("shrinking: {} elves", failing_->map.elves()));
            };
            if (failing_) shrink(*failing_, examiner_, kSecondsToShrink, show);
            if (failing_) mistake_ = mistake_behind(examiner_.evidence(), console_.stop());
        } catch (const Stopped&) {
            if (failing_) report(*failing_);
            if (!failing_) console_.note(fmt::format("stopped after {} maps that agree", maps_));
            throw;
        }
        report(failing_ ? *failing_ : largest_.value());
        return failing_ ? kDiffers : kDone;
    }

private:
    void try_next_map(Int count) {
        Map map = map_at(maps_ + maps_left_out_, arguments_);
        console_.progress().say(fmt::format("map {} of {}: {}", maps_ + 1, count, printable(map.name)));
        Trial trial = examiner_.examine(std::move(map.grove), map.board);
        const bool settles_early = trial.solution.part2 <= kPart1Round;

        // Many solvers print part 1 in round 10, which is right for every real input.
        const bool lacks_part1 =
            trial.fault == Fault::Crash || (trial.fault == Fault::Part1 && !trial.found.answers[0]);
        if (maps_ > 0 && arguments_.inputs.count() == 0 && settles_early && lacks_part1) {
            console_.note(
                "your solver has no part 1 for a map that settles before round 10; no real input does");
            ++maps_left_out_;
            return;
        }
        ++maps_;
        if (trial.fault == Fault::None && largest_ && largest_->map.elves() >= trial.map.elves()) return;
        name_ = map.name, elves_at_first_ = trial.map.elves(), settles_early_ = settles_early;
        (trial.fault == Fault::None ? largest_ : failing_) = std::move(trial);
        if (maps_ == 1 && failing_) try_again_with_fixed_files(*failing_);
    }

    void try_again_with_fixed_files(const Trial& first) {
        const auto is_right = [&](std::size_t part) {
            return first.right.at(part) && first.found.answers.at(part) == first.right.at(part);
        };
        if (first.fault == Fault::Timeout || is_right(0) || is_right(1) || !solver_.offer_fixed_files())
            return;
        examiner_.forget();
        Trial again = examiner_.examine(first.map, first.board);
        if (again.ran.how == first.ran.how && again.found.answers == first.found.answers)
            solver_.withdraw_fixed_files();
        failing_.reset();
        (again.fault == Fault::None ? largest_ : failing_) = std::move(again);
    }

    void report(const Trial& trial) {
        constexpr std::array kFailures{"", "part1", "part2", "crash", "timeout"};
        const std::string failure = kFailures.at(static_cast<std::size_t>(trial.fault));
        if (failing_ && output_) {
            format_ == Format::Text ? output_->write(trial.text()) : write(trial.map, *output_, format_);
            output_->commit();
        }
        Record record;
        record.add("maps", maps_)
            .add("failure", failing_ ? Record::Value(failure) : nullptr)
            .add("map", failing_ ? Record::Value(trial.text()) : nullptr)
            .add_if_known("mistake", mistake_)
            .add_if_known("part1", trial.right[0])
            .add_if_known("part2", trial.right[1])
            .add_if_known("solver_part1", trial.found.answers[0])
            .add_if_known("solver_part2", trial.found.answers[1])
            .add("solver_seconds", trial.ran.seconds)
            .add("grove_seconds", trial.solution.report.seconds);
        // After a Ctrl-C, the usual stream would refuse to wait for a pipe.
        Console last_words({});
        if (output_) last_words.make_way_for(*output_);
        console_.progress().clear();
        last_words.result(arguments_.json ? record.json()
                          : failing_      ? describe_failure(trial)
                                          : describe_success(trial));
    }

    [[nodiscard]] std::string describe_success(const Trial& trial) const {
        return (maps_ == 1 ? fmt::format("The answers agree on {}.\n", printable(name_))
                           : fmt::format("The answers agree on all {} maps. The largest is {}.\n", maps_,
                                         printable(name_))) +
               what_was_taken(trial) +
               fmt::format("Your solver took {} as a whole process, and grove's rounds took {}.\n",
                           describe_seconds(trial.ran.seconds),
                           describe_seconds(trial.solution.report.seconds));
    }

    [[nodiscard]] std::string describe_failure(const Trial& trial) const {
        constexpr Int kLargestShown = 100;
        const std::string fault = trial.ran.how.empty()
                                      ? fmt::format("gets part {} wrong", trial.failing_part() + 1)
                                      : trial.ran.how;
        const Int elves = trial.map.elves();
        std::string text = paragraph(fmt::format(
            "Your solver {} on {}{}. {}", fault, printable(name_),
            maps_ > 1 ? fmt::format(", after {} that agree", maps_ - 1) : "",
            elves < elves_at_first_
                ? fmt::format("It fails in the same way on {} of its {} elves:", elves, elves_at_first_)
                : "No smaller map was found that fails in the same way:"));
        const bool is_shown = std::max(trial.board.width(), trial.board.height()) <= kLargestShown;
        text += "\n" + (is_shown ? trial.text() : "(too large to show; -o saves it)\n") + "\n" +
                what_was_taken(trial);

        const bool lacks_answer =
            trial.right.at(trial.failing_part()) && !trial.found.answers.at(trial.failing_part());
        const std::string last_lines = last_lines_of(trial.ran.err.empty() ? trial.ran.out : trial.ran.err);
        if ((lacks_answer || !trial.ran.how.empty()) && !last_lines.empty())
            text += "Its last lines were:\n" + last_lines;
        if (mistake_)
            text += "\n" + paragraph("A well-known mistake gives all of your answers: " + *mistake_ + ".");
        if (const std::string advice = advice_on(trial); !advice.empty()) text += "\n" + paragraph(advice);
        return text + (is_shown ? first_rounds_of(trial.map) : "");
    }

    [[nodiscard]] std::string advice_on(const Trial& trial) const {
        const auto evidence = examiner_.evidence();
        const bool ignores_the_map =
            evidence.size() > 2 && std::ranges::all_of(evidence, [&](const Evidence& seen) {
                return seen.answers == evidence[0].answers && !seen.never_ended;
            });
        const bool gave_none = !trial.found.answers[0] && !trial.found.answers[1];
        if (maps_ == 1 && !mistake_ && (ignores_the_map || (gave_none && trial.fault != Fault::Timeout))) {
            const std::vector<std::string> files = solver_.fixed_files();
            return fmt::format(
                "It may not have read the map, which was {}{}. If it takes a path, put {{}} in the command. "
                "If it opens another file, name that with --input-file.",
                std::ranges::count(arguments_.solver, "{}") > 0 ? "in the file {}" : "on standard input",
                files.empty() ? "" : printable(fmt::format(" and in {}", joined(files, ", "))));
        }
        if (settles_early_ && maps_ > 1)
            return "This map settles within the ten rounds of part 1, which no real input does.";
        if (trial.fault == Fault::Timeout && !mistake_)
            return "If it is only slow, raise --timeout. A solver in which lone elves move never ends.";
        if (trial.ran.how.empty() && !trial.found.answers.at(trial.failing_part()))
            return "If it solves only one part, say which with --part.";
        return "";
    }

    const Arguments& arguments_;
    Console& console_;
    Solver solver_;
    Examiner examiner_;
    std::optional<Output> output_;
    Format format_ = Format::Text;

    Int maps_ = 0, maps_left_out_ = 0;
    std::optional<Trial> largest_, failing_;
    std::string name_;  // of the map that is reported
    Int elves_at_first_ = 0;
    bool settles_early_ = false;
    std::optional<std::string> mistake_;
};

}  // namespace

int check_command(const Arguments& arguments, Console& console) { return Check(arguments, console).run(); }

}  // namespace grove::cli
