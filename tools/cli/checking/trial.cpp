#include "checking/trial.hpp"

namespace grove::cli {
namespace {

bool is_slip_of_early_settling(const Trial& trial) {
    const Int theirs = trial.found.answers[1].value_or(0);
    return trial.fault == Fault::Part2 && trial.solution.part2 <= kPart1Round && theirs == kPart1Round + 1;
}

Fault fault_in(const Trial& trial) {
    if (trial.ran.end != Ran::End::Exited)
        return trial.ran.end == Ran::End::Crashed ? Fault::Crash : Fault::Timeout;
    if (trial.found.answers[0] != trial.right[0]) return Fault::Part1;
    return trial.found.answers[1] != trial.right[1] ? Fault::Part2 : Fault::None;
}

bool has_digits(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

}  // namespace

bool Trial::fails_like(const Trial& other) const {
    if (other.fault != Fault::Part1 && other.fault != Fault::Part2) {
        const bool settles_in_part1 = solution.part2 <= kPart1Round && other.solution.part2 > kPart1Round;
        return fault == other.fault &&
               (fault == Fault::Timeout || (ran.how == other.ran.how && !settles_in_part1));
    }
    const std::size_t part = other.failing_part();
    const auto given = [](const Trial& trial) {
        return std::pair{trial.found.answers[0].has_value(), trial.found.answers[1].has_value()};
    };
    return ran.end == Ran::End::Exited && found.answers.at(part) != right.at(part) &&
           given(*this) == given(other) && fault == other.fault &&
           is_slip_of_early_settling(*this) == is_slip_of_early_settling(other);
}

std::string Trial::text() const {
    std::string text;
    for (Int y = board.top; y < board.bottom; ++y) {
        for (Int x = board.left; x < board.right; ++x) text += map.at({x, y}) ? '#' : '.';
        text += '\n';
    }
    return text;
}

// While shrinking, maps only get smaller, so a run that takes much longer than any so far has hung.
double Examiner::timeout_for(const Trial& trial) const {
    constexpr double kToStart = 20, kSlowestMovesASecond = 20'000, kTimesTheSlowest = 5, kLeast = 1,
                     kUsualStart = 0.5;
    const auto moves = static_cast<double>(trial.map.elves()) * static_cast<double>(trial.solution.part2);
    const double timeout = timeout_.value_or(kToStart + moves / kSlowestMovesASecond);
    if (!has_failed_) return timeout;
    return std::min(
        timeout, kLeast + kTimesTheSlowest * slowest_.value_or(kUsualStart) + moves / kSlowestMovesASecond);
}

Trial Examiner::examine(Grove map, Box board) {
    require_memory(board.area() + board.height(), "the text of the map", options_.beside(map.bytes()));
    Trial trial{std::move(map), board};
    Grove played(trial.map, options_);
    if (only_part_ == 1) {
        trial.solution.report = play_to(played, kPart1Round, options_.beside(trial.map.bytes()));
        trial.solution.part1 = played.empty_tiles();
        trial.solution.part2 = trial.solution.report.settled_at.value_or(kPart1Round + 1);
        // A solver that goes on to part 2 needs the time for it.
        if (played.elves() <= kMostMovesToReplay / 1000)
            trial.solution.part2 = settle(played, options_).settled_at.value_or(0);
    } else {
        trial.solution = solve(played, options_.beside(trial.map.bytes()));
    }
    if (only_part_ != 2) trial.right[0] = trial.solution.part1;
    if (only_part_ != 1) trial.right[1] = trial.solution.part2;

    trial.ran = solver_.run(trial.text(), timeout_for(trial));
    const bool answers_on_stderr = trial.ran.end == Ran::End::Exited && !has_digits(trial.ran.out);
    const std::string& output = answers_on_stderr ? trial.ran.err : trial.ran.out;
    trial.found = finder_.find(output, trial.right);
    trial.fault = fault_in(trial);
    if (trial.ran.end == Ran::End::Exited) {
        slowest_ = std::max(slowest_.value_or(0), trial.ran.seconds);
        if (!has_failed_ && trial.fault == Fault::None) finder_.learn(output, trial.right);
        if (!has_failed_ && trial.fault != Fault::None) finder_.settle_on(output, trial.right);
    }
    has_failed_ = has_failed_ || trial.fault != Fault::None;

    // Where an answer is missing, the other may have been taken from its place.
    constexpr std::size_t kMostEvidence = 200;
    const bool has_all = trial.found.answers[0].has_value() == trial.right[0].has_value() &&
                         trial.found.answers[1].has_value() == trial.right[1].has_value();
    const bool never_ended = trial.fault == Fault::Timeout;
    if (evidence_.size() >= kMostEvidence) evidence_.erase(evidence_.begin() + kMostEvidence / 2);
    if (trial.map.elves() <= kMostMovesToReplay / kPart1Round &&
        (never_ended || (has_all && trial.fault != Fault::Crash))) {
        const Answers answers =
            never_ended ? Answers{trial.found.answers[0], std::nullopt} : trial.found.answers;
        evidence_.push_back({trial.map, board, trial.solution.part2, answers, never_ended});
    }
    return trial;
}

}  // namespace grove::cli
