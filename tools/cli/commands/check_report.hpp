// What `check` says of a trial. All of it is safe on a terminal.
#pragma once

#include <fmt/core.h>

#include "check/trial.hpp"
#include "console/console.hpp"

namespace grove::cli {

using namespace checker;

// Both answers for each part, and the line that theirs came from.
inline std::string what_was_taken(const Trial& trial) {
    std::string text;
    for (const std::size_t part : kParts) {
        if (!trial.found.answers.at(part)) continue;
        text += fmt::format("Part {} is {}, and yours is {}, from the line \"{}\".\n", part + 1,
                            trial.right.at(part).value(), trial.found.answers.at(part).value(),
                            printable(trial.found.lines.at(part)));
    }
    return text;
}

inline std::string last_lines_of(const Ran& ran) {
    constexpr std::size_t kLines = 5, kLongest = 200;
    std::string text;
    for (std::string_view output : {std::string_view(ran.printed.err), std::string_view(ran.printed.out)}) {
        output = output.substr(0, output.find_last_not_of("\r\n") + 1);
        for (std::size_t count = 0; count < kLines && !output.empty(); ++count) {
            const std::size_t start = output.rfind('\n') + 1;
            text.insert(0, "  " + printable(output.substr(start, kLongest)) + "\n");
            output = output.substr(0, start > 0 ? start - 1 : 0);
        }
    }
    if (text.empty()) return "It printed nothing.\n";
    return (ran.how.empty() ? "Its last lines were:\n" : "It " + ran.how + " after these lines:\n") + text;
}

inline std::string what_is_lacking(const Trial& trial) {
    if (!trial.found.answers[0] && !trial.found.answers[1])
        return "cannot tell which number is an answer. Print each in a line such as `Part 1: 110`.";
    return fmt::format(
        "no answer to part {0} was found for {2}. If your solver has only part {1}, add --part {1}. If "
        "not, print a line that begins `Part {0}:`.",
        trial.lacks(0) ? 1 : 2, trial.lacks(0) ? 2 : 1, trial.map.name);
}

// `lead` comes before the fault and `more` after it. Without `advice` it gets the usual.
inline std::string describe_failure(const Trial& trial, const char* lead, const std::string& more,
                                    std::string advice) {
    constexpr Int kLargestShown = 100, kFewElves = 30;
    std::string fault = trial.ran.how;
    if (trial.has_ended_well())
        fault = fmt::format("gets part {} wrong", trial.fault == Fault::Part1 ? 1 : 2);
    if (trial.fault == Fault::Crash && trial.mentions_an_answer()) {
        fault = "printed a right answer and then " + fault;
        advice = "If it asserts the answers to your own input, leave that out.";
    } else if (trial.fault == Fault::Timeout) {
        advice = "If it is only slow, raise --timeout. A solver in which lone elves move never ends.";
    } else if (advice.empty() && trial.map.grove.elves() > kFewElves) {
        advice = "To find its first wrong move, save this map with -o and print its rounds for grove diff.";
    }
    const bool is_shown = std::max(trial.map.board.right, trial.map.board.bottom) <= kLargestShown;
    return paragraph(fmt::format("Your solver {}{} on {}. {}", lead, fault, trial.map.name, more)) + "\n" +
           (is_shown ? trial.map.text({}) : "(too large to show; -o saves it)\n") + "\n" +
           (trial.has_ended_well() ? what_was_taken(trial) : last_lines_of(trial.ran)) +
           (advice.empty() ? "" : "\n" + paragraph(advice));
}

}  // namespace grove::cli
