#include <fmt/format.h>

#include "checking/difference.hpp"
#include "checking/mistakes.hpp"
#include "commands/commands.hpp"
#include "console/record.hpp"

namespace grove::cli {
namespace {

Record::Value in_words(const std::vector<std::string>& assumptions) {
    if (assumptions.empty()) return nullptr;
    return joined(assumptions, "; ");
}

std::string sentence_of(const std::vector<std::string>& assumptions) {
    if (assumptions.empty()) return "";
    return paragraph(fmt::format("That is if {}.", joined(assumptions, ", and ")));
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
    } catch (const LimitError&) {
        return answers;
    }
    return answers;
}

void report_agreement(const Interpretation& agreed, RightRun& right, bool as_json, Console& console) {
    const Int round = agreed.last.value().round;
    const bool still_moving = !right.after(round)->is_still();
    const auto [part1, part2] = right_answers(right);
    if (as_json) {
        return console.result(Record()
                                  .add("round", nullptr)
                                  .add("x", nullptr)
                                  .add("y", nullptr)
                                  .add("maps", agreed.maps)
                                  .add("assuming", in_words(agreed.assumptions()))
                                  .add("last_round", round)
                                  .add("still_moving", still_moving)
                                  .add_if_known("part1", part1)
                                  .add_if_known("part2", part2)
                                  .json());
    }
    std::string text = agreed.maps == 1
                           ? fmt::format("The map agrees, at round {}.\n", round)
                           : fmt::format("All {} maps agree, up to round {}.\n", agreed.maps, round);
    text += sentence_of(agreed.assumptions());
    if (still_moving) text += fmt::format("The elves are still moving after round {}.\n", round);
    if (part1) text += fmt::format("Part 1: {}\n", *part1);
    console.result(text + (part2 ? fmt::format("Part 2: {}\n", *part2) : ""));
}

std::string report_of(const Difference& difference, const std::string& name, Int elves) {
    std::string text =
        fmt::format("{}{}: round {} is the first that differs, at {}.\n{}\n{}\n{}", printable(name),
                    difference.line > 0 ? fmt::format(":{}", difference.line) : "", difference.round,
                    describe(difference.tile), sentence_of(difference.assumptions), difference.ground,
                    paragraph(difference.explanation));
    if (difference.elves != elves)
        text += fmt::format("Your map has {} elves in place of {}.\n", difference.elves, elves);
    if (difference.mistake)
        text +=
            "\n" + paragraph("A well-known mistake gives exactly your maps: " + *difference.mistake + ".");
    if (difference.round > difference.last_right_round + 1) {
        text +=
            "\n" + paragraph(fmt::format(
                       "The first wrong move may be in any round from {} on. Print every round to find it.",
                       difference.last_right_round + 1));
    }
    return text;
}

}  // namespace

int diff_command(const Arguments& arguments, Console& console) {
    if (arguments.printout == "-" && arguments.inputs[0].file == "-")
        throw UsageError("only one of the two can be standard input");
    const std::string name = Input{arguments.printout}.name();
    RightRun right(arguments.inputs[0].load(arguments.reading, arguments.options), arguments.options);
    Judge judge(right, arguments.to_round);
    Options reading = right.options();
    const auto take = [&](PrintedMap& map) {
        const bool wants_more = judge.take(std::move(map));
        reading = right.options();
        return wants_more;
    };
    try {
        for_each_map(arguments.printout, arguments.printout_format, reading, take, right.start());
    } catch (const InputError&) {
        if (judge.maps() == 0 || judge.agreement() != nullptr)
            throw;  // otherwise it comes after the difference
    }
    if (judge.maps() == 0) {
        throw InputError(
            {name}, "there is no map here; after each round, print rows of '#' and '.' and an empty line");
    }
    if (const Interpretation* agreed = judge.agreement()) {
        report_agreement(*agreed, right, arguments.json, console);
        return kDone;
    }

    const std::vector<Failure> likely = judge.likely_failures();
    const PrintedMap& unlike = likely[0].map();
    const auto difference = find_difference(judge, likely, right);
    if (!difference) {
        throw InputError(
            {name, unlike.line},
            fmt::format(
                "this map of {} elves is like no round of the {} in {}; print every round in '#' and "
                "'.' under a line such as `Round 3`, or name the round of a single map with --to-round",
                unlike.grove.elves(), right.start().elves(), arguments.inputs[0].name()));
    }
    console.result(!arguments.json ? report_of(*difference, name, right.start().elves())
                                   : Record()
                                         .add("round", difference->round)
                                         .add("x", difference->tile.x)
                                         .add("y", difference->tile.y)
                                         .add("maps", difference->maps)
                                         .add("assuming", in_words(difference->assumptions))
                                         .add("explanation", difference->explanation)
                                         .add_if_known("mistake", difference->mistake)
                                         .json());
    return kDiffers;
}

}  // namespace grove::cli
