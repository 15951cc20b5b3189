// Giving a solver the map: on standard input, in the file `{}`, and in a copy of its project.
#pragma once

#include "check/project.hpp"
#include "check/trial.hpp"

namespace grove::checker {

class Solver {
public:
    // `input_file` is a fixed name that it opens.
    Solver(std::vector<std::string> command, std::optional<std::string> input_file, Say say,
           std::stop_token stop);
    Solver(const Solver&) = delete;
    ~Solver();

    // Probes it where it is and in a copy, until its output follows the map, and leaves it there.
    Probing find_its_way(Examiner& examiner);

    Ran run(const Map& map, double timeout);

    // Runs any program, with the file of the last map for `{}`.
    [[nodiscard]] Ran run_on_the_map(Invocation command, double timeout) const;

    // Where the map was, and what to do if it did not find it there.
    [[nodiscard]] std::string advice();

private:
    const Project& project() {
        return project_ ? *project_ : project_.emplace(words_, input_file_, scratch_, stop_);
    }
    [[nodiscard]] bool has_word(std::string_view word) const { return std::ranges::count(words_, word) > 0; }
    bool may_run_at_home_first(Examiner& examiner);

    std::vector<std::string> words_;
    std::optional<std::string> input_file_;
    Say say_;
    std::stop_token stop_;
    fs::path scratch_;
    std::optional<Project> project_;
    std::optional<Invocation> in_copy_;
    bool is_at_home_ = true;
};

}  // namespace grove::checker
