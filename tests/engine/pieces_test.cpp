// The engine with its pieces made tiny, so that small maps cross many cuts, sleep, wake and share threads.
#include "engine/tiny.hpp"

namespace grove::testing {
namespace {

ON_EVERY_KERNEL(Pieces);

const std::vector<std::pair<int, Tuning>> kTinyEngines{
    {1, tiny_long_turns(1, 900)}, {2, tiny_long_turns(4, 2000)}, {5, tiny_long_turns(7, 9000)},
    {1, tiny_chains(1, 0)},       {2, tiny_chains(2, 1)},        {5, tiny_chains(3, 0)}};

// Returns the least share of the box that slept.
double expect_like_reference(const Points& elves, Int last_round, Options options) {
    Reference reference{sorted(elves)};
    reference.play_to(last_round);
    double least_skipped = 1;
    for (const auto& [threads, tuning] : kTinyEngines) {
        options.threads = threads;
        least_skipped = std::min(least_skipped,
                                 expect_like(reference, Grove(elves), last_round, options, tuning).skipped);
    }
    return least_skipped;
}

TEST_P(Pieces, RandomMaps) {
    for (const Int percent : {8, 20, 35, 60}) {
        expect_like_reference(random_points({-70, -20, 80 + percent, 30}, percent, percent), 31, options());
    }
}

TEST_P(Pieces, FindTheExactRoundOfSettling) {
    for (Int seed = 0; seed < 12; ++seed)
        expect_like_reference(random_points({-70, 0, 70, 30}, 5 + seed, seed), 999, options());
}

TEST_P(Pieces, SparksWakeAStillLattice) {
    Dice dice(1);
    for (const Point step : {Point{2, 2}, Point{2, 3}, Point{3, 2}, Point{3, 3}}) {
        Points elves = lattice({-100, -40, 100, 40}, step);
        for (const Int x : {-65, -1, 0, 63})
            elves.push_back({x + dice.between(-2, 2), dice.between(-39, 39)});
        expect_like_reference(elves, 45, options());
    }
}

TEST_P(Pieces, IslandsLetTheGroundBetweenThemSleep) {
    Points elves = lattice({0, 0, 900, 700}, {37, 29});
    for (const Point corner :
         {Point{3, 5}, Point{440, 300}, Point{470, 305}, Point{880, 20}, Point{120, 690}}) {
        for (const Point elf : random_points({0, 0, 12, 12}, 70, corner.x))
            elves.push_back({corner.x + elf.x, corner.y + elf.y});
    }
    EXPECT_GT(expect_like_reference(elves, 999, options()), 0.5);
}

// In a lattice of step 2, each elf that is pushed wakes the next: nothing spreads faster.
TEST_P(Pieces, UnrestRacesToEveryRim) {
    for (const Point spark : {Point{1, 0}, Point{0, 1}, Point{1, 1}})
        expect_like_reference(lattice({-150, -90, 150, 90}, {2, 2}) + Points{spark}, 70, options());
}

TEST_P(Pieces, StripsFollowGroundThatRunsAslant) {
    for (const Int slope : {-3, -2, 2, 5}) {
        Points elves;
        for (const Point elf : random_points({0, 0, 260, 14}, 55, slope))
            elves.push_back({elf.x, elf.y + slope * elf.x});
        expect_like_reference(elves, 60, options());
        Reference reference{sorted(elves)};
        reference.play_to(60);
        Tuning tuning = tiny_chains(2, 1);
        tuning.largest_piece = 20'000;
        const Seen seen = expect_like(reference, Grove(elves), 60, options(2), tuning);
        EXPECT_GT(seen.joined_links, 0);
        EXPECT_GT(seen.tapes, 0);
    }
}

// Sheets of many lines have their own look at the rim, and on AVX-512 their own walk.
TEST_P(Pieces, UnrestRacesToTheRimOfATallSheet) {
    for (const Int slope : {0, 9}) {
        Points elves = lattice({-40, -30, 100, 1730 + 60 * slope}, {2, 2});
        for (Int x = 1; x < 60; x += slope == 0 ? 60 : 6) {
            for (Int y = 0; y < 1700; y += 12) elves.push_back({x, y + slope * x});
        }
        Reference reference{sorted(elves)};
        reference.play_to(14);
        for (const int threads : {1, 2}) {
            Tuning tuning = tiny_chains(threads, 1);
            tuning.largest_piece = 1 << 22;
            EXPECT_EQ(expect_like(reference, Grove(elves), 14, options(threads), tuning).long_turns, 0);
        }
    }
}

// A rim at the side is watched in every line of a band, and not only in the first and the last few.
TEST_P(Pieces, ASparkAtTheSideOfATallSheetIsSeenInEveryLine) {
    for (Int row = 600; row < 624; row += 6) {
        Points elves = lattice({0, 560, 160, 660}, {2, 2}) + Points{{11, row}};
        for (Int y = 0; y < 1500; y += 9) elves.insert(elves.end(), {{-5, y}, {-4, y}});
        Reference reference{sorted(elves)};
        reference.play_to(50);
        Tuning tuning = tiny_chains(1, 6);
        tuning.largest_piece = 1 << 22, tuning.least_for_a_tape = kMaxSide;
        EXPECT_EQ(expect_like(reference, Grove(elves), 50, options(1), tuning).long_turns, 0);
    }
}

// The still elves all around a wedge must not meet where two strips end on the tape.
TEST_P(Pieces, AWedgeInStillGround) {
    Int tapes = 0;
    for (const Int slope : {0, 1}) {
        Points elves = lattice({-9, -20, 330, 290 + 320 * slope}, {2, 2});
        for (const Point elf : random_points({0, 0, 320, 270}, 1, slope)) {
            if (elf.y < 270 - std::abs(elf.x - 240) * 9 / 8) elves.push_back({elf.x, elf.y + slope * elf.x});
        }
        Reference reference{sorted(elves)};
        reference.play_to(12);
        for (const int threads : {1, 2, 3}) {
            Tuning tuning = tiny_chains(threads, 2);
            tuning.largest_piece = 1 << 20;
            tapes += expect_like(reference, Grove(elves), 12, options(threads), tuning).tapes;
        }
    }
    EXPECT_GT(tapes, 0);
}

TEST_P(Pieces, FarBlobsGrowIntoEachOther) {
    for (const Point apart : {Point{50, 3}, Point{-2, 52}, Point{44, 44}}) {
        const Points other = random_points({apart.x, apart.y, apart.x + 26, apart.y + 26}, 100, 0);
        expect_like_reference(random_points({0, 0, 26, 26}, 100, 0) + other, 330, options());
    }
}

TEST_P(Pieces, BlobsMillionsOfTilesApart) {
    const Int far = 30'000'000;
    expect_like_reference(random_points({-far, -far, 9 - far, 9 - far}, 70, 1) +
                              random_points({far, far, far + 12, far + 9}, 70, 2),
                          999, options());
}

TEST_P(Pieces, AJamSleepsAndCanBeLeftAtEveryPhase) {
    const Points elves = random_points({0, 0, 370, 360}, 85, 1);
    Reference reference{sorted(elves)};
    for (Int round = 40; round < 48; ++round) {
        reference.play_to(round);
        const Seen seen = expect_like(reference, Grove(elves), round, options(2),
                                      tiny_long_turns(round % 2 * 4 + 4, 20'000));
        EXPECT_GT(seen.turns_around_jams, 0);
        EXPECT_GT(seen.skipped, 0.05);
    }
}

TEST_P(Pieces, AJamIsWokenFromEverySide) {
    const Points elves = random_points({-100, -100, 100, 100}, 100, 0);
    Reference reference{sorted(elves)};
    reference.play_to(260);
    EXPECT_GT(
        expect_like(reference, Grove(elves), 260, options(3), tiny_long_turns(4, 5000)).turns_around_jams, 5);
}

TEST_P(Pieces, AJamMeltsAndSettlesInTheRightRound) {
    const Points elves = random_points({0, 0, 44, 44}, 100, 0);
    Reference reference{sorted(elves)};
    reference.play_to(9999);
    expect_like(reference, Grove(elves), 9999, options(), tiny_long_turns(4, 1500));
}

TEST_P(Pieces, Lines) {
    expect_like_reference(random_points({0, 0, 200, 1}, 100, 0), 999, options());
    expect_like_reference(random_points({0, 0, 1, 200}, 100, 0), 999, options());
}

Tuning random_tuning(Dice& dice) {
    const auto any_of = [&](std::initializer_list<Int> values) {
        return values.begin()[dice.between(0, std::ssize(values) - 1)];
    };
    const Int turn = dice.between(1, 6), slack = dice.between(0, 9);
    return {.largest_piece = any_of({1500, 9000, 60'000, 1 << 23}),
            .tallest_piece = any_of({30, 200, 4096}),
            .tallest_chain = any_of({100, 12288, 12288}),
            .least_share = any_of({16, 4000}),
            .least_work = 1,
            .piece_overhead = any_of({0, 500, 4096}),
            .packing_rounds = static_cast<double>(any_of({0, 6, 1'000'000})),
            .most_packed = any_of({0, 1 << 27, 1 << 27}),
            .least_halos = dice.between(1, 5),
            .shortest_turn = turn,
            .longest_short_turn = turn,
            .least_slack = slack,
            .most_slack = 2 * slack,
            .shortest_plan = dice.between(1, 30),
            .least_for_a_tape = any_of({0, 0, 100'000}),
            .longest_plan = dice.between(4, 60),
            .long_turn = any_of({1, 3, 4, 8, 12, 24}),
            .least_jam = any_of({0, 1 << 30}),
            .jam_share = 1e9};
}

// A few patches of unrest and of still lattice, which may run aslant and may touch.
Points random_patches(Dice& dice) {
    Points elves;
    for (Int patch = dice.between(1, 4); patch > 0; --patch) {
        const Point corner{dice.between(-150, 150) + 32768, dice.between(-150, 150)};
        const Box box{0, 0, dice.between(1, 170), dice.between(1, 70)};
        const Int slope = dice.between(-2, 2), percent = dice.between(0, 100);
        for (const Point elf :
             percent < 30 ? lattice(box, {2, 2}) + Points{{1, 1}} : random_points(box, percent, percent))
            elves.push_back({corner.x + elf.x, corner.y + elf.y + (percent < 30 ? 0 : slope * elf.x)});
    }
    return sorted(elves);
}

TEST_P(Pieces, AnyTuningGivesTheSameStatesAndFigures) {
    Dice dice(std::ssize(GetParam()) + GetParam().back());
    const char* const more = std::getenv("GROVE_TRIALS");
    for (Int trial = 0; trial < (more != nullptr ? std::stol(more) : 12); ++trial) {
        SCOPED_TRACE(trial);
        const Points elves = random_patches(dice);
        const Int first_round = dice.between(0, 3), last_round = dice.between(4, 80);
        Reference reference{elves, first_round};
        const std::vector<Figures> figures = figures_to(last_round, reference);
        for (int i = 0; i < 6; ++i) {
            Grove grove(elves);
            grove.set_round(first_round);
            const Schedule schedule{dice.between(0, 1) == 0 ? 1 : dice.between(2, 90), last_round};
            std::vector<Figures> wanted, got;
            std::ranges::copy_if(figures, std::back_inserter(wanted), [&](const Figures& each) {
                return each.round % schedule.every == 0 || each.round == last_round;
            });
            const detail::Engine::ShowFigures keep = [&](std::span<const Figures> some) {
                got.insert(got.end(), some.begin(), some.end());
            };
            const Options job = options(static_cast<int>(dice.between(1, 4)));
            detail::Engine engine(grove, job, last_round, random_tuning(dice));
            if (i % 2 == 0) engine.take_figures(schedule, keep);
            engine.play_to(last_round);
            ASSERT_TRUE(same_state(grove, reference));
            ASSERT_EQ(engine.report().settled_at, reference.settled_at);
            ASSERT_TRUE(i % 2 != 0 || got == wanted);
        }
    }
}

}  // namespace
}  // namespace grove::testing
