// A printout in a random style gets no false verdict.
#include "diff/judge.hpp"
#include "maps.hpp"
#include "scratch.hpp"

namespace grove::testing {
namespace {

using namespace checker;

struct Style {
    explicit Style(Dice& dice) {
        const auto any_of = [&](std::initializer_list<const char*> texts) {
            return texts.begin()[dice.between(0, std::ssize(texts) - 1)];
        };
        const std::string tiles =
            any_of({"#/.", "#/.", "E/.", "# /. ", "##/--", "\U0001f384/\u2b1c", "1 /0 ", ""});
        is_list = tiles.empty(), elf = tiles.substr(0, tiles.find('/')),
        ground = tiles.substr(tiles.find('/') + 1);
        heading = any_of({"", "", "== End of Round N ==\n", "Round N, changed\n", "N:\n"});
        if (elf == "1 " && heading == "N:\n") heading = "";
        after = any_of({"\n", "\n", "took 3 ms\n", "\x1b[2J\x1b[H", ""});
        is_below = heading.starts_with("Round") && dice.between(0, 2) == 0;
        first = dice.between(0, 1), counts_from = first == 1 ? dice.between(0, 1) : 1;
        margin = dice.between(0, 2), has_labels = dice.between(0, 4) == 0;
        axes = dice.between(0, 2) == 0 ? dice.between(0, 7) : 0;
    }

    [[nodiscard]] std::string print(Points elves, Int round) const {
        for (Point& at : elves) {
            at = {(axes & 1) != 0 ? -at.x : at.x, (axes & 2) != 0 ? -at.y : at.y};
            if ((axes & 4) != 0) std::swap(at.x, at.y);
        }
        std::string map;
        for (const Point at : is_list ? elves : Points{}) map += (map.empty() ? "{" : ", ") + describe(at);
        map += is_list ? "}\n" : "";
        const Grove grove(elves);
        const Box box = grove.bounds().grown(margin);
        for (Int y = box.top; y < box.bottom && !is_list; ++y, map += '\n') {
            map += has_labels ? std::to_string(y) + ": " : "";
            for (Int x = box.left; x < box.right; ++x) map += grove.at({x, y}) ? elf : ground;
        }
        const std::string line = replaced(heading, "N", std::to_string(round - 1 + counts_from));
        return (is_below ? map + line : line + map) + after;
    }

    std::string elf, ground, heading, after;
    bool is_list, is_below, has_labels;
    Int first, counts_from, margin, axes;
};

enum Flaw { kNone, kWrongMove, kLostElf, kExtraElf, kClippedBoard, kRoundNotPlayed };

// The flaw comes in round `when`, and the solver goes on from there.
std::string printout_of(const Points& start, const Style& style, Flaw flaw, Int when, Dice& dice) {
    constexpr Int kRounds = 8;
    Reference run{start};
    std::string text = style.first == 0 ? style.print(start, 0) : "";
    for (Int round = 1; round <= kRounds; ++round) {
        const Points before = run.elves;
        run.round = round - 1, run.step();
        const Grove right(run.elves);
        Point& some = run.elves.at(static_cast<std::size_t>(dice.between(0, std::ssize(run.elves) - 1)));
        Point free = some;
        while (right.at(free)) free = free + kAround.at(static_cast<std::size_t>(dice.between(0, 3)));
        if (round == when && flaw == kWrongMove) some = free;
        if (round == when && flaw == kLostElf) std::erase(run.elves, Point(some));
        if (round == when && flaw == kExtraElf) run.elves.push_back(free);
        if (round == when && flaw == kClippedBoard)
            std::erase_if(run.elves, [&](Point at) { return at.x == right.bounds().left; });
        if (round == when && flaw == kRoundNotPlayed) run.elves = before;
        text += style.print(run.elves, round);
    }
    return text;
}

class Printouts : public InScratchFolder {
protected:
    // As the exit status of `grove diff`.
    static int verdict_on(const Points& start, const std::string& printout) try {
        write_file("mine.txt", printout);
        const Options options{.threads = 1};
        RightRun right(Grove(start), options);
        const auto wrong = Judge(right, {"mine.txt"}).read("mine.txt", {});
        if (!wrong) return 0;
        EXPECT_FALSE(difference_in(*wrong, false, right).explanation.empty());
        return 4;
    } catch (const InputError&) {
        return 1;
    }
};

TEST_F(Printouts, AFaultNeverAgreesAndARightRunIsNeverBlamed) {
    Dice dice(29);
    const char* const more = std::getenv("GROVE_TRIALS");
    const Int trials = more != nullptr ? std::stol(more) : 60;
    Int blamed = 0;
    for (Int trial = 0; trial < trials; ++trial) {
        const Points start =
            sorted(random_points({0, 0, dice.between(7, 16), dice.between(7, 12)}, 55, trial));
        const Style style(dice);
        const std::string right = printout_of(start, style, kNone, 0, dice);
        ASSERT_EQ(verdict_on(start, right), 0) << right;
        for (const Flaw flaw : {kWrongMove, kLostElf, kExtraElf, kClippedBoard, kRoundNotPlayed}) {
            const std::string wrong = printout_of(start, style, flaw, dice.between(1, 8), dice);
            const int verdict = verdict_on(start, wrong);
            ASSERT_NE(verdict, 0) << "flaw " << flaw << "\n" << wrong;
            blamed += flaw == kWrongMove && verdict == 4 ? 1 : 0;
        }
    }
    EXPECT_GT(blamed, trials * 9 / 10);
}

TEST_F(Printouts, AreReadWithoutTheirStart) {
    write_file("mine.txt", "Round 3\n##\n\nsome words\n.#.\n#..\nround 5\n");
    std::vector<PrintedMap> maps;
    for_each_map("mine.txt", {}, {}, [&](PrintedMap& map) { return maps.push_back(std::move(map)), true; });
    ASSERT_EQ(maps.size(), 2U);
    EXPECT_EQ(points_of(maps[0].grove), points_of("##"));
    EXPECT_EQ(std::tuple(maps[0].round, maps[0].line, maps[1].round, maps[1].round_below, maps[1].board),
              std::tuple(3, 2, std::nullopt, 5, Box{0, 0, 3, 2}));
}

TEST_F(Printouts, ALongListIsOnTheBooks) {
    std::string list;
    for (Int i = 0; i < 4000; ++i) list += std::to_string(100 * i) + ",7\n";
    write_file("mine.txt", list);
    const Grove start = generate({100, 100, 1});
    const auto read = [&](Int limit) {
        for_each_map(
            "mine.txt", {}, {.max_memory = limit}, [](PrintedMap&) { return true; }, start);
    };
    EXPECT_NO_THROW(read(8 << 20));
    EXPECT_THROW(read(1 << 20), LimitError);
}

}  // namespace
}  // namespace grove::testing
