// Whole states against the reference, with the engine at its usual sizes.
#include "engine/tiny.hpp"

namespace grove::testing {
namespace {

ON_EVERY_KERNEL(Rounds);

void expect_like_reference(const Points& elves, Int rounds, const Options& options, Int start_round = 0) {
    Grove grove(elves);
    grove.set_round(start_round);
    Reference reference{sorted(elves), start_round};
    const Report report = play(grove, rounds, options);
    reference.play_to(start_round + rounds);
    EXPECT_TRUE(same_state(grove, reference));
    EXPECT_EQ(report.settled_at, reference.settled_at);
    EXPECT_EQ(report.kernel, options.kernel);
}

TEST(Kernels, TheBaselineVectorKernelIsUnderTest) {
    const std::vector<std::string> names = EveryKernel::available();
    EXPECT_EQ(names.back(), "scalar");
#if defined(__x86_64__)
    EXPECT_EQ(names.at(names.size() - 2), "sse2");
#elif defined(__aarch64__)
    EXPECT_EQ(names.front(), "neon");
#endif
}

TEST(Kernels, OnlyOneThatTheCpuHasCanBeForced) {
    EXPECT_THROW(validate({.kernel = "mmx"}), UsageError);
    for (const KernelInfo& kernel : kernels()) {
        const std::string error = error_from<UsageError>([&] { validate({.kernel = kernel.name}); });
        EXPECT_TRUE(contains(error, kernel.available ? "no error" : "this CPU cannot run"));
    }
}

TEST_P(Rounds, FiveElvesRoundByRound) {
    Grove grove = parse(kFiveElves, {}, options());
    for (const char* expected :
         {"..##.\n.....\n..#..\n...#.\n..#..\n.....", ".....\n..##.\n.#...\n....#\n.....\n..#..",
          "..#..\n....#\n#....\n....#\n.....\n..#.."}) {
        EXPECT_FALSE(play(grove, 1, options()).settled_at);
        EXPECT_EQ(points_of(grove), points_of(expected));
    }
    EXPECT_EQ(play(grove, 1, options()).settled_at, 4);
    EXPECT_EQ(grove.round(), 3);
}

TEST_P(Rounds, LargerExampleRoundByRound) {
    Grove grove = parse(kExample, {}, options());
    Reference reference{points_of(kExample)};
    for (Int round = 1; round <= 20; ++round) {
        reference.step();
        EXPECT_EQ(play(grove, 1, options()).settled_at, reference.settled_at);
        ASSERT_TRUE(same_state(grove, reference));
        if (round != 10) continue;
        EXPECT_EQ(to_string(grove),
                  "......#.....\n..........#.\n.#.#..#.....\n.....#......\n..#.....#..#\n#......##...\n"
                  "....##......\n.#........#.\n...#.#..#...\n............\n...#..#..#..\n");
    }
    EXPECT_EQ(reference.settled_at, 20);
}

TEST_P(Rounds, KnownAnswers) {
    struct Case {
        Grove grove;
        Int part1, part2;
    };
    for (Case known :
         {Case{parse(kExample), 110, 20}, Case{parse(kFiveElves), 25, 4}, Case{parse("#"), 0, 1},
          Case{Grove(), 0, 1}, Case{generate({72, 72}), 3897, 966}, Case{generate({72, 72, 1.0}), 1458, 2174},
          Case{generate({150, 150}), 14364, 2677}, Case{generate({400, 300, 0.2, 5}), 100836, 1083},
          Case{generate({3000, 1, 1.0}), 15012, 4004}, Case{generate({1, 3000, 1.0}), 21024, 4002},
          Case{generate({1500, 1100, 0.12, 4}), 1463227, 58}}) {
        const Solution solution = solve(known.grove, options(2));
        EXPECT_EQ(solution.part1, known.part1);
        EXPECT_EQ(solution.part2, known.part2);
    }
}

TEST_P(Rounds, SidesAroundEveryWordAndLaneBorder) {
    for (const Int border : {8, 16, 24, 32, 64, 128, 192, 256, 512}) {
        for (Int side = border - 6; side <= border + 1; ++side) {
            SCOPED_TRACE(side);
            expect_like_reference(random_points({0, 0, side, 5}, 50, side), 9, options(), side);
            expect_like_reference(random_points({0, 0, 5, side}, 50, side), 9, options(), side);
        }
    }
}

// Two pairs whose inner elves want the tile between them, at every offset from every border between bands.
TEST_P(Rounds, CollisionsAcrossEveryBorder) {
    for (const Int side : {100, 170, 300}) {
        Points down{{0, 0}, {side, side}}, across = down;
        for (Int i = 3; i + 8 < side; ++i) {
            for (const Int step : {0, 1, 3, 4}) {
                down.push_back({3 + 3 * (i % 30), i + step});
                across.push_back({i + step, 3 + 3 * (i % 30)});
            }
        }
        for (Int order = 0; order < 4; ++order) {
            expect_like_reference(down, 2, options(), order);
            expect_like_reference(across, 2, options(), order);
        }
    }
}

TEST_P(Rounds, BlocksAndLinesGrowOnEverySide) {
    for (const Box box :
         {Box{0, 0, 2, 2}, Box{-9, -9, 9, 9}, Box{0, 0, 330, 1}, Box{0, 0, 1, 330}, Box{60, 0, 200, 2}}) {
        for (Int order = 0; order < 4; ++order)
            expect_like_reference(random_points(box, 100, 0), 500, options(), order);
    }
}

TEST_P(Rounds, FarFromTheOrigin) {
    for (const Int far : {Int{1} << 31, -(Int{1} << 32), kMaxCoordinate - 1000}) {
        expect_like_reference(random_points({far - 20, -far - 9, far + 20, -far + 9}, 60, 1), 40, options(),
                              kMaxRound - 99);
    }
}

TEST_P(Rounds, ElvesAreConserved) {
    for (Dice dice(1); const int rounds : {1, 7, 60, 400, 3000}) {
        Grove grove = random_grove(dice);
        const auto before = points_of(grove).size();
        play(grove, rounds, options());
        EXPECT_EQ(points_of(grove).size(), before);
    }
}

TEST_P(Rounds, ShiftingAMapShiftsItsResult) {
    Dice dice(2);
    for (int trial = 0; trial < 20; ++trial) {
        const Point by{dice.between(-999, 999), dice.between(-999, 999)};
        const auto shifted = [&](const Grove& grove) {
            Grove copy;
            for (const Point elf : grove) copy.set({elf.x + by.x, elf.y + by.y});
            copy.set_round(grove.round());
            return copy;
        };
        Grove here = random_grove(dice), there = shifted(here);
        play(here, 100, options());
        play(there, 100, options());
        EXPECT_EQ(there, shifted(here));
    }
}

TEST_P(Rounds, RoundsAddUp) {
    Dice dice(3);
    for (int trial = 0; trial < 20; ++trial) {
        const Int a = dice.between(0, 90), b = dice.between(0, 90);
        Grove once = trial == 0 ? generate({900, 800}) : random_grove(dice), twice = once;
        play(once, a + b, options(3));
        play(twice, a, options());
        play(twice, b, options(2));
        EXPECT_EQ(once, twice);
    }
}

TEST_P(Rounds, WatchShowsWhoMoved) {
    for (const Int every : {1, 7}) {
        Grove grove(random_points({50, -5, 80, 15}, 50, 4));
        Reference reference = reference_of(grove);
        Points::size_type shown = 0;
        const auto check = [&](const Snapshot& snapshot) {
            reference.play_to(snapshot.round);
            EXPECT_EQ(snapshot.round, reference.settled_at.value_or(every * static_cast<Int>(shown++)));
            EXPECT_TRUE(same_state(snapshot.grove, reference));
            EXPECT_EQ(points_of(snapshot.moved), sorted(reference.moved));
            EXPECT_EQ(snapshot.moved.elves(), std::ssize(reference.moved));
        };
        const Report report = watch(grove, {every}, check, options());
        EXPECT_TRUE(report.settled_at);
        EXPECT_EQ(report.settled_at, reference.settled_at);
    }
}

TEST_P(Rounds, HistoryHasTheFiguresThatWatchShows) {
    for (const RandomMap map : {RandomMap{40, 30}, {700, 500, 0.15}, {900, 1, 1.0}, {1100, 900, 0.9}}) {
        for (const Schedule schedule : {Schedule{1, 60}, {7, 130, 3}, {100, 330}}) {
            Grove watched = generate(map);
            watched.set_round(map.width % 3);
            Grove counted = watched;
            std::vector<Figures> wanted;
            const auto keep = [&](const Snapshot& now) {
                wanted.push_back({now.round, now.movers(), now.grove.bounds(), now.grove.empty_tiles()});
            };
            watch(watched, schedule, keep, options());
            EXPECT_EQ(history(counted, schedule, options(2)), wanted);
            EXPECT_EQ(counted, watched);
        }
    }
}

TEST_P(Rounds, AStepSeesAnElfThatWasSetSinceTheLast) {
    Grove grove(random_points({0, 0, 9, 9}, 70, 1) + Points{{500, 500}});
    play(grove, 1, options());
    grove.set({501, 500});
    Reference reference = reference_of(grove);
    reference.play_to(3);
    for (int step = 0; step < 2; ++step) play(grove, 1, options());
    EXPECT_TRUE(same_state(grove, reference));
}

}  // namespace
}  // namespace grove::testing
