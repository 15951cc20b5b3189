// One run of a solver on one map, and how it came out.
#pragma once

#include "checking/answers.hpp"
#include "checking/solver.hpp"

namespace grove::cli {

enum class Fault { None, Part1, Part2, Crash, Timeout };

struct Trial {
    [[nodiscard]] std::size_t failing_part() const { return fault == Fault::Part2 ? 1 : 0; }

    // A wrong answer must not shrink into a crash, a missing answer,
    // or the slip of a solver that is not made for maps which settle during part 1.
    [[nodiscard]] bool fails_like(const Trial& other) const;

    [[nodiscard]] std::string text() const;

    Grove map;
    Box board;  // the tiles of its file, from (0, 0)
    Solution solution{};
    Answers right{};  // of the parts that are checked
    Ran ran{};
    Found found{};
    Fault fault = Fault::None;
};

class Examiner {
public:
    Examiner(Solver& solver, std::optional<Int> only_part, std::optional<double> timeout,
             const Options& options)
        : solver_(solver), only_part_(only_part), timeout_(timeout), options_(options) {}

    Trial examine(Grove map, Box board);

    // Of all trials so far.
    void forget() { finder_ = {}, evidence_.clear(), has_failed_ = false; }

    // The largest maps are left out, as they would take too long to replay.
    [[nodiscard]] std::span<const Evidence> evidence() const { return evidence_; }

private:
    [[nodiscard]] double timeout_for(const Trial& trial) const;

    Solver& solver_;
    std::optional<Int> only_part_;
    std::optional<double> timeout_;
    const Options& options_;
    AnswerFinder finder_;
    std::vector<Evidence> evidence_;
    bool has_failed_ = false;
    std::optional<double> slowest_;  // of the runs that ended
};

// Makes `smallest` smaller for as long as it fails in the same way, or until the `seconds` are up. It is
// whole whenever `on_trial` is called or this throws.
void shrink(Trial& smallest, Examiner& examiner, double seconds, const std::function<void()>& on_trial);

}  // namespace grove::cli
