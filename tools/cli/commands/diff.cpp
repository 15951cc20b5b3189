#include <fmt/core.h>

#include "commands/commands.hpp"
#include "diff/judge.hpp"
#include "mistakes.hpp"

namespace grove::cli {
namespace {

using namespace checker;

Record::Value assuming(const Convention& convention) {
    return convention.assumptions().empty() ? nullptr : Record::Value(convention.assumptions());
}

std::string sentence_on(const Convention& convention) {
    return convention.assumptions().empty() ? "" : paragraph("That is if " + convention.assumptions() + ".");
}

// As much of it as is found in a second or so.
Answers right_answers(const RightRun& right) {
    constexpr Int kFasterWithoutLooking = 20;
    Options options = right.options();
    const Int patience = right.start().round() + right.rounds_to_spare(kFasterWithoutLooking);
    options.max_rounds = std::min(patience, options.max_rounds.value_or(patience));
    Answers answers;
    try {
        Grove grove(right.start(), options.beside(-right.start().bytes()));
        answers[1] = solve(grove, options, [&](Int part1) { answers[0] = part1; }).part2;
    } catch (const LimitError&) {  // those so far will do
    }
    return answers;
}

std::string report_agreement(const Judge& judge, RightRun& right, bool as_json) {
    const Int round = judge.convention().last_round.value(), maps = judge.maps_that_agree();
    const bool still_moving = !right.after(round)->is_still();
    const auto [part1, part2] = right_answers(right);
    if (as_json) {
        Record record;
        record.add("round", nullptr).add("x", nullptr).add("y", nullptr).add("maps", maps);
        record.add("assuming", assuming(judge.convention()))
            .add("last_round", round)
            .add("still_moving", still_moving);
        return record.add_if_known("part1", part1).add_if_known("part2", part2).json();
    }
    std::string text = maps == 1 ? fmt::format("The map agrees, at round {}.\n", round)
                                 : fmt::format("All {} maps agree, up to round {}.\n", maps, round);
    text += sentence_on(judge.convention());
    if (still_moving) text += fmt::format("The elves are still moving after round {}.\n", round);
    if (part1) text += fmt::format("Part 1: {}\n", *part1);
    return text + (part2 ? fmt::format("Part 2: {}\n", *part2) : "");
}

std::string report_difference(const WrongMap& wrong, Int maps, RightRun& right, const Arguments& arguments) {
    const auto [tile, ground, explanation, mistake] = difference_in(wrong, arguments.window, right);
    if (arguments.json) {
        Record record;
        record.add("round", wrong.round).add("x", tile.x).add("y", tile.y).add("maps", maps);
        record.add("assuming", assuming(wrong.convention)).add("explanation", explanation);
        return record.add_if_known("mistake", mistake).json();
    }
    std::string text =
        fmt::format("{}{}: round {} is the first that differs, at {}.\n{}\n{}\n{}",
                    printable(Input{arguments.printout}.name()),
                    wrong.map.line > 0 ? fmt::format(":{}", wrong.map.line) : "", wrong.round, describe(tile),
                    sentence_on(wrong.convention), ground, paragraph(explanation));
    if (const Int elves = wrong.map.grove.elves(); elves != right.start().elves() && !arguments.window)
        text += fmt::format("Your map has {} elves in place of {}.\n", elves, right.start().elves());
    if (mistake) text += "\n" + paragraph("A well-known mistake gives exactly this map: " + *mistake + ".");
    if (const Int first = wrong.last_right_round + 1; wrong.round > first)
        text += fmt::format(
            "\nThe first wrong move may be in any round from {} on. Print them all to find it.\n", first);
    return text;
}

}  // namespace

int diff_command(const Arguments& arguments, Console& console) {
    if (arguments.printout == "-" && arguments.inputs[0].file == "-")
        throw UsageError("only one of the two can be standard input");
    RightRun right(arguments.inputs[0].load(arguments.reading, arguments.options), arguments.options);
    Judge judge(right, {Input{arguments.printout}.name(), arguments.to_round, arguments.window});
    const auto wrong = judge.read(arguments.printout, arguments.printout_format);
    console.result(wrong ? report_difference(*wrong, judge.maps_that_agree() + 1, right, arguments)
                         : report_agreement(judge, right, arguments.json));
    return wrong ? kDiffers : kDone;
}

}  // namespace grove::cli
