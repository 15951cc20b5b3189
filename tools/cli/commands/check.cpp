#include "check/solver.hpp"
#include "commands/check_report.hpp"
#include "commands/commands.hpp"
#include "console/signals.hpp"
#include "jobs/paths.hpp"
#include "jobs/results.hpp"

namespace grove::cli {
namespace {

// The first stands for the example. The last two are not square, as every real input is.
constexpr RandomMap kOwnMaps[] = {{7, 7},           {8, 8, 0.6, 1},   {9, 9, 0.5, 2},   {10, 10, 0.7, 3},
                                  {12, 12, 0.5, 4}, {16, 16, 0.5, 5}, {24, 24, 0.5, 6}, {40, 40, 0.5, 7},
                                  {72, 72, 0.5, 1}, {14, 6, 0.6, 9},  {6, 14, 0.6, 10}};

class Check {
public:
    Check(const Arguments& arguments, Console& console) : arguments_(arguments), console_(console) {
        if (!arguments.output) return;
        const std::string& path = *arguments.output;
        const bool is_served =
            holds_a_puzzle_input(path) || same_file(path, arguments.input_file.value_or("-"));
        if (is_served || is_input(path, arguments)) throw UsageError("-o would overwrite the input " + path);
        format_ = arguments.format_of_output();
        console.make_way_for(output_.emplace(path));
    }

    int run() try {
        say_("probing your solver");
        const auto [result, probe] = solver_.find_its_way(examiner_);
        if (result == Probing::Ignores)
            return give_no_verdict("no number that your solver prints follows the map. " + solver_.advice(),
                                   probe);
        if (result != Probing::Follows) {
            shown_ = probe;
            return report(describe_failure(probe, "", "It fails on a puzzle-sized one too.",
                                           result == Probing::Fails ? solver_.advice() : ""));
        }
        const Int count = has_own_maps_ ? std::ssize(kOwnMaps) : arguments_.inputs.count();
        while (maps_ < count && !has_fault() && !(probe.lacks(0) && probe.lacks(1))) try_next_map(count);
        if (!has_fault() && has_own_maps_ && probe.fault != Fault::None) shown_ = probe;
        if (has_fault()) return report(look_into(shown_.value()));
        if (!shown_ || !shown_->agrees())
            return give_no_verdict(what_is_lacking(shown_.value_or(probe)), shown_.value_or(probe));
        return report(describe_success(*shown_));
    } catch (const Stopped&) {
        if (has_fault()) report(describe_failure(shown_.value(), "", "This is the smallest so far.", ""));
        throw;
    }

private:
    [[nodiscard]] bool has_fault() const { return shown_ && shown_->fault != Fault::None; }
    [[nodiscard]] Input input_at(Int i) const {
        return has_own_maps_ ? Input{{}, kOwnMaps[i]} : arguments_.inputs[i];
    }

    [[nodiscard]] Map map_at(Int i) const {
        if (has_own_maps_ && i == 0) return Map::example();
        const Input input = input_at(i);
        Grove grove = input.load(arguments_.reading, arguments_.options);
        const std::string name = printable(input.name());
        if (grove.round() > 0)
            throw UsageError(name + ": a solver starts at round 0, and this grove is past it");
        if (!input.file) return {name, std::move(grove), {0, 0, input.map.width, input.map.height}};

        // The text that the solver gets begins at (0, 0).
        if (const Box box = grove.bounds(); box.left < 0 || box.top < 0 || box.left + box.top > box.width())
            grove = parse(to_string(grove, Format::Text, arguments_.options), {}, arguments_.options);
        const Box board = grove.bounds() | Box::of({});
        return {name, std::move(grove), board};
    }

    void try_next_map(Int count) {
        say_(fmt::format("map {} of {}", maps_ + 1, count));
        Trial trial = examiner_.examine(maps_ == 0 ? std::move(first_map_) : map_at(maps_));
        const bool is_largest =
            !shown_ || (shown_->agrees() && trial.map.grove.elves() > shown_->map.grove.elves());
        if (arguments_.csv || (trial.agrees() && is_largest)) trial.grove_seconds = time_of_grove();
        if (arguments_.csv) {
            Record row = identify(input_at(maps_));
            if (has_own_maps_ && maps_ == 0)
                row = Record().add("size", "7x7").add("density", nullptr).add("seed", nullptr);
            row.add("map_width", trial.map.board.right).add("map_height", trial.map.board.bottom);
            console_.result(add_answers(row, trial).csv_row());
        }
        ++maps_;
        if (is_largest || !trial.agrees()) shown_ = std::move(trial);
    }

    // As a whole process, on the file that the solver has just had.
    [[nodiscard]] std::optional<double> time_of_grove() const {
        std::vector<std::string> words{fs::read_symlink("/proc/self/exe"), "{}"};
        words.push_back(fmt::format("--threads={}", thread_count(arguments_.options)));
        if (!arguments_.options.kernel.empty()) words.push_back("--kernel=" + arguments_.options.kernel);
        if (arguments_.part) words.push_back(fmt::format("--part={}", *arguments_.part));
        const Ran ran = solver_.run_on_the_map({words}, HUGE_VAL);
        return ran.end == Ran::End::Exited ? std::optional(ran.seconds) : std::nullopt;
    }

    std::string look_into(Trial& trial) {
        const Int at_first = trial.map.grove.elves();
        shrink(trial, examiner_, [&] { say_(fmt::format("shrinking: {} elves", trial.map.grove.elves())); });
        mistake_ = examiner_.mistake_behind(trial);
        say_("trying a puzzle-sized map");
        const bool is_small = at_first < examiner_.puzzle().grove.elves();
        const bool is_right_there = is_small && examiner_.examine(examiner_.puzzle()).agrees();
        const Int elves = trial.map.grove.elves();
        return describe_failure(
            trial, is_right_there ? "is right on a puzzle-sized map, but " : "",
            elves < at_first ? fmt::format("It fails in the same way on {} of its {} elves:", elves, at_first)
                             : "No smaller map was found that fails in the same way:",
            mistake_ ? "A well-known mistake gives your answers: " + *mistake_ + "." : "");
    }

    [[nodiscard]] std::string describe_success(const Trial& trial) const {
        std::string text = maps_ == 1
                               ? "The answers agree on "
                               : fmt::format("The answers agree on all {} maps. The largest is ", maps_);
        text += trial.map.name + ".\n" + what_was_taken(trial);
        if (trial.grove_seconds) {
            text += fmt::format("As whole processes, your solver took {} and grove {}.\n",
                                describe_seconds(trial.ran.seconds), describe_seconds(*trial.grove_seconds));
        }
        return text + "To try larger maps, add --generate 100..400:100, and --csv for their times.\n";
    }

    int give_no_verdict(const std::string& cause, const Trial& trial) {
        console_.remark(paragraph("grove: no verdict: " + cause) + "\n" + last_lines_of(trial.ran));
        return kBadInput;
    }

    static Record& add_answers(Record& record, const Trial& trial) {
        record.add_if_known("part1", trial.right[0]).add_if_known("part2", trial.right[1]);
        record.add_if_known("solver_part1", trial.found.answers[0]);
        record.add_if_known("solver_part2", trial.found.answers[1]);
        return record.add("solver_seconds", trial.ran.seconds)
            .add_if_known("grove_seconds", trial.grove_seconds);
    }

    int report(const std::string& text) {
        constexpr std::array kFailures{"", "part1", "part2", "crash", "timeout"};
        const Trial& trial = shown_.value();
        if (has_fault() && output_) {
            format_ == Format::Text ? output_->write(trial.map.text(arguments_.options))
                                    : write(trial.map.grove, *output_, format_);
            output_->commit();
        }
        Console last_words({});  // after a Ctrl-C, the usual stream would refuse to wait for a pipe
        if (output_) last_words.make_way_for(*output_);
        console_.progress().clear();
        if (arguments_.json) {
            const std::string failure = kFailures.at(static_cast<std::size_t>(trial.fault));
            Record record =
                Record().add("maps", maps_).add("failure", has_fault() ? Record::Value(failure) : nullptr);
            record.add("map", has_fault() ? Record::Value(trial.map.text(arguments_.options)) : nullptr);
            last_words.result(add_answers(record.add_if_known("mistake", mistake_), trial).json());
        }
        if (!arguments_.json && !arguments_.csv) last_words.result(text);
        if (arguments_.csv && has_fault()) last_words.remark(text);
        return has_fault() ? kDiffers : kDone;
    }

    const Arguments& arguments_;
    Console& console_;
    Say say_ = std::bind_front(&ProgressLine::say, &console_.progress());
    bool has_own_maps_ = arguments_.inputs.count() == 0;
    Map first_map_ = map_at(0);  // read before the probes, so that a bad file is refused at once
    Solver solver_{arguments_.solver, arguments_.input_file, say_, console_.stop()};
    Examiner examiner_{std::bind_front(&Solver::run, &solver_),
                       {arguments_.part, arguments_.timeout, first_map_.board},
                       arguments_.options};
    std::optional<Output> output_;
    Format format_ = Format::Text;

    Int maps_ = 0;
    std::optional<Trial> shown_;  // one with a fault, or else without an answer, or else the largest
    std::optional<std::string> mistake_;
};

}  // namespace

int check_command(const Arguments& arguments, Console& console) {
    catch_quit();
    return Check(arguments, console).run();
}

}  // namespace grove::cli
