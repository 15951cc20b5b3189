#include <fmt/core.h>

#include "commands/commands.hpp"
#include "console/record.hpp"
#include "diff/difference.hpp"
#include "diff/rules.hpp"

namespace grove::cli {
namespace {

class Comparison {
public:
    Comparison(const Arguments& arguments, Console& console)
        : arguments_(arguments),
          console_(console),
          name_(Input{arguments.printout}.name()),
          agreed_(arguments.inputs[0].load(arguments.reading, arguments.options)),
          reading_(arguments.options.beside(agreed_.bytes())) {}

    int run() {
        for_each_map(arguments_.printout, arguments_.printout_format, reading_,
                     [&](const PrintedMap& map) { return agrees(map); });
        if (differs_) return kDiffers;
        if (!last_round_) throw InputError({name_}, "there is no map of '#' and '.' here");
        if (arguments_.json) {
            console_.result(
                Record().add("round", nullptr).add("x", nullptr).add("y", nullptr).add("maps", maps_).json());
        } else {
            console_.result(maps_ == 1
                                ? fmt::format("The map agrees, at round {}.\n", *last_round_)
                                : fmt::format("All {} maps agree, up to round {}.\n", maps_, *last_round_));
        }
        return kDone;
    }

private:
    [[nodiscard]] Int round_of(const PrintedMap& map) const {
        if (arguments_.to_round &&
            (last_round_ || map.round.value_or(*arguments_.to_round) != arguments_.to_round))
            throw UsageError("--to-round is for a single map that does not name another round");
        const Int earliest = last_round_.value_or(agreed_.round());
        const bool is_start = !last_round_ && same_but_for_a_shift(agreed_, map.grove);
        const Int round =
            map.round.value_or(arguments_.to_round.value_or(is_start ? earliest : earliest + 1));
        if (round < earliest)
            throw InputError(
                {name_, map.line},
                fmt::format("this map is of round {}, but round {} came before it", round, earliest));
        return round;
    }

    bool agrees(const PrintedMap& map) {
        const Int round = round_of(map);
        Grove right(agreed_, arguments_.options.beside(map.grove.bytes()));
        play_to(right, round, reading_.beside(map.grove.bytes()));
        ++maps_;
        differs_ = !same_but_for_a_shift(right, map.grove);
        if (differs_) {
            right = {};
            report(map, round);
        } else {
            agreed_ = std::move(right);
            agreed_.set_round(round);  // a settled grove has stopped counting
            reading_ = arguments_.options.beside(agreed_.bytes());
            last_round_ = round;
        }
        return !differs_;
    }

    void report(const PrintedMap& map, Int round) {
        const Difference difference =
            find_difference(agreed_, round, map.grove, reading_.beside(map.grove.bytes()));
        if (arguments_.json) {
            return console_.result(
                Record()
                    .add("round", round)
                    .add("x", difference.tile.x)
                    .add("y", difference.tile.y)
                    .add("maps", maps_)
                    .add("explanation", difference.explanation)
                    .add("mistake", difference.mistake ? Record::Value(*difference.mistake) : nullptr)
                    .json());
        }
        std::string text =
            fmt::format("{}{}: round {} is the first that differs, at {}.\n\n{}\n{}", printable(name_),
                        map.line > 0 ? fmt::format(":{}", map.line) : "", round, describe(difference.tile),
                        difference.ground, wrapped(difference.explanation));
        if (map.grove.elves() != agreed_.elves())
            text +=
                fmt::format("Your map has {} elves in place of {}.\n", map.grove.elves(), agreed_.elves());
        if (difference.mistake)
            text +=
                "\n" + wrapped("A well-known mistake gives exactly your map: " + *difference.mistake + ".");
        if (round > agreed_.round() + 1) {
            text += "\n" + wrapped(fmt::format(
                               "The first wrong move may be in any round from {} on. Print every round to "
                               "find it, or name the round of a single map with --to-round.",
                               agreed_.round() + 1));
        } else if (!last_round_ && !map.round && !arguments_.to_round) {
            text += "\nIf this map is of a later round, name it with --to-round.\n";
        }
        console_.result(text);
    }

    static std::string wrapped(std::string text) {
        constexpr std::size_t kColumns = 78;
        for (std::size_t start = 0; text.size() - start > kColumns;) {
            start = text.rfind(' ', start + kColumns);
            if (text[start - 1] == ',' && std::isdigit(text[start - 2]) != 0)
                start = text.rfind(' ', start - 1);  // not inside a tile
            text[start++] = '\n';
        }
        return text + "\n";
    }

    const Arguments& arguments_;
    Console& console_;
    std::string name_;
    Grove agreed_;
    Options reading_;
    std::optional<Int> last_round_;  // of their last map
    Int maps_ = 0;
    bool differs_ = false;
};

}  // namespace

int diff_command(const Arguments& arguments, Console& console) {
    if (arguments.printout == "-" && arguments.inputs[0].file == "-")
        throw UsageError("only one of the two can be standard input");
    return Comparison(arguments, console).run();
}

}  // namespace grove::cli
