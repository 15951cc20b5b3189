#include "check/solver.hpp"

#include <fstream>

namespace grove::checker {
namespace {

// Its lines end as those of the `original` do, since a solver may rely on that.
void write_map(const Map& map, const fs::path& file, const fs::path& original, const std::stop_token& stop) {
    std::ifstream in(original);
    std::string first;
    const bool ends_last_line = !std::getline(in, first) || in.seekg(-1, std::ios::end).get() == '\n';
    fs::remove(file);  // never write through whatever the solver has left here
    std::ofstream out(file);
    map.write(out, first.ends_with('\r') ? "\r\n" : "\n", ends_last_line, stop);
    if (!out.flush()) throw IoError(file.string(), "write", errno);
    // The system's own stamp is coarse, and `make` must see that this is newer than what it has just built.
    fs::last_write_time(file, fs::file_time_type::clock::now());
}

}  // namespace

Solver::Solver(std::vector<std::string> command, std::optional<std::string> input_file, Say say,
               std::stop_token stop)
    : words_(std::move(command)),
      input_file_(std::move(input_file)),
      say_(std::move(say)),
      stop_(std::move(stop)) {
    if (input_file_ && (fs::path(*input_file_).is_absolute() || !fs::path(*input_file_).has_filename()))
        throw UsageError("--input-file takes the relative path that the solver opens");
    std::string name = fs::canonical(fs::temp_directory_path()) / "grove-check-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw IoError(name, "create", errno);
    scratch_ = name;
}

Solver::~Solver() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);  // which follows no link
}

// Where it is, a solver that opens a fixed file would read the real input, and write among the user's files.
// So one run in the copy first shows whether it takes its standard input instead.
bool Solver::may_run_at_home_first(Examiner& examiner) {
    if (!input_file_ && (has_word("{}") || has_word("-"))) return true;
    if (!project().is_worth_copying()) return true;
    in_copy_ = project().copy(say_), is_at_home_ = false;
    return !input_file_ && examiner.examine(Map::example()).ran.took_its_input;
}

Probing Solver::find_its_way(Examiner& examiner) {
    const auto got_the_map = [](const Probing& each) {
        return each.result == Probing::Follows || each.result == Probing::FailsOnTheMap;
    };
    is_at_home_ = may_run_at_home_first(examiner);
    Probing first = examiner.probe();
    if (got_the_map(first) || first.trial.fault == Fault::Timeout) return first;
    if (is_at_home_ ? project().is_too_large() : input_file_.has_value()) return first;

    if (!in_copy_) in_copy_ = project().copy(say_);
    is_at_home_ = !is_at_home_;
    Probing second = examiner.probe();
    if (got_the_map(second)) return second;
    // A failure in one place says nothing about a solver that runs well in the other.
    if (first.result == second.result) return first;
    return {Probing::Ignores, std::move(first.result == Probing::Fails ? first.trial : second.trial)};
}

Ran Solver::run(const Map& map, double timeout) {
    write_map(map, scratch_ / "map.txt", {}, stop_);
    if (is_at_home_) return run_on_the_map({words_}, timeout);
    for (const fs::path& input : project().inputs()) write_map(map, project().twin_of(input), input, stop_);
    return run_on_the_map(in_copy_.value(), timeout);
}

Ran Solver::run_on_the_map(Invocation command, double timeout) const {
    std::ranges::replace(command.words, std::string("{}"), (scratch_ / "map.txt").string());
    return checker::run(command, has_word("{}") ? "/dev/null" : scratch_ / "map.txt", timeout, stop_);
}

std::string Solver::advice() {
    const std::string given = has_word("{}") ? "The map was in the file {}" : "The map was on standard input";
    if (project().is_too_large())
        return given + " alone, since a project of over 2 GiB or 100,000 files is not copied. If your solver "
                       "opens a fixed file, check it from a smaller folder.";
    return given + ", and in a copy of your project it took the place of each puzzle input. If your solver "
                   "takes a path, put {} in the command. If it opens another file, name that with "
                   "--input-file. If the map is compiled in, give the command that builds and runs it.";
}

}  // namespace grove::checker
