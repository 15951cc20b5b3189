// Finding the answers in a solver's output. The solvers here are functions, and start no process.
#include "check/trial.hpp"
#include "maps.hpp"

namespace grove::testing {
namespace {

using namespace checker;

// In a style, ONE and TWO stand for its answers, and TRUE for the right answer to part 2.
struct Imagined {
    Ran operator()(const Map& map, double /*timeout*/) {
        Grove grove = map.grove;
        const Solution right = solve(grove);
        const auto in_groups = [&](Int number) {
            std::string digits = std::to_string(number);
            return number >= 1000 ? digits.insert(digits.size() - 3, thousands) : digits;
        };
        const bool slips = map.grove.elves() >= wrong_from_elves;
        std::string text = replaced(style, "ONE", in_groups(right.part1.value() + (slips ? error[0] : 0)));
        text = replaced(text, "TWO", in_groups(right.part2 + (slips ? error[1] : 0)));
        text =
            replaced(replaced(text, "TRUE", std::to_string(right.part2)), "TIME", std::to_string(++runs * 7));
        text = replaced(text, "ELVES", std::to_string(map.grove.elves()));
        std::string rounds;
        for (Int round = 1; round <= right.part2; ++round) rounds += "round " + std::to_string(round) + "\n";
        text = replaced(text, "ROUNDS", rounds);
        return {.printed = uses_err ? Printed{"", text} : Printed{text, ""}};
    }

    std::string style;
    std::array<Int, 2> error{};
    Int wrong_from_elves = 0;
    std::string thousands{};
    bool uses_err = false;
    Int runs = 0;
};

enum Verdict { kAgrees = 0, kNone = 1, kFault = 4 };

Verdict verdict_on(const Imagined& solver, std::optional<Int> part = {}) {
    const Options options{.threads = 1};
    Examiner examiner(solver, {part}, options);
    if (examiner.probe().result != Probing::Follows) return kNone;
    Verdict verdict = kAgrees;
    for (const Int side : {9, 24, 40}) {
        const Trial trial = examiner.examine({"", generate({side, side}), {0, 0, side, side}});
        if (trial.fault != Fault::None) return kFault;
        if (!trial.agrees()) verdict = kNone;
    }
    return verdict;
}

TEST(Answers, AreFoundWhetherRightOrWrong) {
    for (const char* style :
         {"Part 1: ONE\nPart 2: TWO", "ONE TWO", "ONE,TWO", "[ONE,TWO]", "1:ONE\n2:TWO", "ONE.0\nTWO.",
          "Empty tiles: ONE\nFirst round where no elf moves: TWO", "Part 1 | Part 2\nONE | TWO",
          "Day 23 of 2022\n(ONE, TWO)\ntook TIME", "Part 1 (10 rounds, ELVES elves): ONE\npart_two = TWO",
          "\x1b[1;32mp1=ONE\x1b[0m p2=TWO", "Part 2: TWO (TIME ms)\nPart 1: ONE (0.TIMEs)",
          "Part 1: 110\nPart 2: 20\nPart 1: ONE\nPart 2: TWO",
          "Part 1: ONE\nPart 2: TWO (played TRUE rounds)", "ROUNDSPart 1: ONE\nPart 2: TWO",
          "Part 1: ONE\nPart 2: TRUE\nPart 2: TWO"}) {
        EXPECT_EQ(verdict_on({style}), kAgrees) << style;
        EXPECT_EQ(verdict_on({style, {0, -1}}), kFault) << style;
        EXPECT_EQ(verdict_on({.style = style, .error = {5, 0}, .uses_err = true}), kFault) << style;
    }
}

TEST(Answers, MayHaveTheirDigitsInGroups) {
    for (const char* mark : {",", ".", "_", " ", "\u202f"}) {
        EXPECT_EQ(verdict_on({.style = "ONE\nTWO", .thousands = mark}), kAgrees) << mark;
        EXPECT_EQ(verdict_on({"ONE\nTWO", {1, 0}, 500, mark}), kFault) << mark;
    }
}

TEST(Answers, ALabelIsBelieved) { EXPECT_EQ(verdict_on({"Part 1: TWO\nPart 2: ONE"}), kFault); }

TEST(Answers, OnePartHasToBeNamed) {
    EXPECT_EQ(verdict_on({"TWO"}), kNone);
    EXPECT_EQ(verdict_on({"TWO"}, 2), kAgrees);
    EXPECT_EQ(verdict_on({"TWO", {0, 9}}, 2), kFault);
    EXPECT_EQ(verdict_on({"ONE"}, 2), kNone);
}

TEST(Answers, DoubtGivesNoVerdict) {
    EXPECT_EQ(verdict_on({"4046 1008 TIME"}), kNone);
    EXPECT_EQ(verdict_on({"ONE\nTWO after TRUE rounds", {0, -1}}), kNone);
    EXPECT_EQ(verdict_on({"ONE\nROUNDSanswer TWO", {0, 30}}), kNone);
    EXPECT_EQ(verdict_on({"Part 1: TRUE + ELVES = ONE\nPart 2: TWO"}), kNone);
}

TEST(Answers, AWrongSolverNeverPassesAndARightOneIsNeverBlamed) {
    Dice dice(23);
    const auto any_of = [&](std::initializer_list<const char*> texts) {
        return std::string(texts.begin()[dice.between(0, std::ssize(texts) - 1)]);
    };
    const auto noise = [&] {
        return any_of({"", "", "", "Day 23\n", "ELVES elves\n", "took TIME\n", "ROUNDS", "TIME ms\n",
                       "after 10 rounds\n", "Part 1 and 2\n"});
    };
    std::array<Int, 2> decided{};
    constexpr Int kTrials = 120;
    for (Int trial = 0; trial < kTrials; ++trial) {
        Imagined solver{noise()};
        solver.style += any_of({"", "Part 1: ", "p1 ", "Empty: ", "Part One (10 rounds) -> "}) + "ONE";
        solver.style += any_of({"\n", "\n", ", ", " (TIME us)\n"});
        solver.style += solver.style.ends_with('\n') ? noise() : "";
        solver.style += any_of({"", "Part 2: ", "part2=", "First still round: "}) + "TWO" +
                        any_of({"\n", ".\n", " in 0.TIME s\n"});
        solver.style += any_of({"", "", "took TIME\n", "ELVES elves\n"});
        solver.thousands = any_of({"", "", ","});
        const Verdict right = verdict_on(solver);
        ASSERT_NE(right, kFault) << solver.style;

        solver.error.at(static_cast<std::size_t>(dice.between(0, 1))) =
            std::array{-1, 1, -10, 37}.at(static_cast<std::size_t>(dice.between(0, 3)));
        solver.wrong_from_elves = dice.between(0, 1) * 200;
        const Verdict wrong = verdict_on(solver);
        ASSERT_NE(wrong, kAgrees) << solver.style;
        decided[0] += right == kAgrees ? 1 : 0, decided[1] += wrong == kFault ? 1 : 0;
    }
    EXPECT_EQ(decided[0], kTrials);
    EXPECT_GT(decided[1], kTrials * 3 / 4);
}

TEST(Shrinking, EndsOnAMapThatFailsAgain) {
    const Options options{.threads = 1};
    Imagined solver{"ONE TWO", {3, 0}, 6};
    Examiner examiner(std::ref(solver), {}, options);
    examiner.probe();
    Trial trial = examiner.examine(Map::example());
    shrink(trial, examiner, [] {});
    EXPECT_EQ(trial.map.grove.elves(), 6);

    trial = examiner.examine(Map::example());
    shrink(trial, examiner, [&] { solver.error = {}; });  // as if it had failed by chance
    EXPECT_EQ(trial.map.grove.elves(), 22);
}

}  // namespace
}  // namespace grove::testing
