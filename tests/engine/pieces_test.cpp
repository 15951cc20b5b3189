// The engine with its pieces made tiny, so that small maps cross many cuts, sleep, wake and share threads.
#include "engine/engine.hpp"
#include "maps.hpp"
#include "system/kernels.hpp"

namespace grove::testing {
namespace {

using detail::Tuning;

ON_EVERY_KERNEL(Pieces);

Tuning tiny_long_turns(Int turn, Int largest_piece) {
    return {.largest_piece = largest_piece,
            .tallest_piece = 40,
            .least_share = 16,
            .piece_overhead = 0,
            .most_packed = 0,
            .long_turn = turn,
            .least_jam = 0,
            .jam_share = 1e9};
}

Tuning tiny_chains(Int turn, Int slack) {
    return {.largest_piece = 3000,
            .least_share = 16,
            .packing_rounds = 1e9,
            .least_halos = 2,
            .longest_short_turn = turn,
            .least_slack = slack,
            .most_slack = 2 * slack,
            .least_folded = 0,
            .longest_plan = 50,
            .long_turn = 20};
}

const std::vector<std::pair<int, Tuning>> kTinyEngines{
    {1, tiny_long_turns(1, 900)}, {2, tiny_long_turns(4, 2000)}, {5, tiny_long_turns(7, 9000)},
    {1, tiny_chains(1, 0)},       {2, tiny_chains(2, 1)},        {5, tiny_chains(3, 0)}};

// Returns the share of the box that slept.
double expect_like(const Reference& reference, Grove grove, Int last_round, const Options& options,
                   const Tuning& tuning) {
    SCOPED_TRACE(std::to_string(options.threads) + " threads, long turns of " +
                 std::to_string(tuning.long_turn));
    detail::Engine engine(grove, options, last_round, tuning);
    engine.play_to(last_round);
    EXPECT_TRUE(same_state(grove, reference));
    EXPECT_EQ(engine.report().settled_at, reference.settled_at);
    return engine.report().skipped_tiles / engine.report().box_tiles;
}

// Returns the least share of the box that slept.
double expect_like_reference(const Points& elves, Int last_round, Options options) {
    Reference reference{sorted(elves)};
    reference.play_to(last_round);
    double least_skipped = 1;
    for (const auto& [threads, tuning] : kTinyEngines) {
        options.threads = threads;
        least_skipped =
            std::min(least_skipped, expect_like(reference, Grove(elves), last_round, options, tuning));
    }
    return least_skipped;
}

Points operator+(Points elves, const Points& more) {
    elves.insert(elves.end(), more.begin(), more.end());
    return elves;
}

Points lattice(Box box, Point step) {
    Points elves;
    for (Int x = box.left; x < box.right; x += step.x) {
        for (Int y = box.top; y < box.bottom; y += step.y) elves.push_back({x, y});
    }
    return elves;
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

TEST_P(Pieces, LanesFollowGroundThatRunsAslant) {
    for (const Int slope : {-3, -1, 1, 2}) {
        Points elves;
        for (const Point elf : random_points({0, 0, 260, 14}, 55, slope))
            elves.push_back({elf.x, elf.y + slope * elf.x});
        expect_like_reference(elves, 60, options());
    }
}

// A wedge gets folded, and the still elves all around it must not meet across the fold.
TEST_P(Pieces, AWedgeInStillGround) {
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
            expect_like(reference, Grove(elves), 12, options(threads), tuning);
        }
    }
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
    const Points elves = random_points({0, 0, 300, 290}, 85, 1);
    Reference reference{sorted(elves)};
    for (Int round = 40; round < 48; ++round) {
        reference.play_to(round);
        EXPECT_GT(expect_like(reference, Grove(elves), round, options(2),
                              tiny_long_turns(round % 2 * 4 + 4, 20'000)),
                  0.05);
    }
}

TEST_P(Pieces, AJamIsWokenFromEverySide) {
    const Points elves = random_points({-100, -100, 100, 100}, 100, 0);
    Reference reference{sorted(elves)};
    reference.play_to(260);
    EXPECT_GT(expect_like(reference, Grove(elves), 260, options(3), tiny_long_turns(4, 5000)), 0.1);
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

TEST(Plan, FoldsAWedgeAndGivesAFasterThreadMore) {
    std::vector<Box> wedge;
    for (Int x = 0; x < 2000; x += 50) wedge.push_back({x, 0, x + 50, x + 50});
    const Tuning tuning;
    const std::vector speeds{1.25, 0.75};
    const auto plan = [&](int threads) {
        return detail::plan_chains(wedge, 8, {{0, 0, 2000, 2000}, threads, 4, tuning, speeds}).pieces;
    };
    const detail::Piece alone = plan(1).at(0);
    EXPECT_EQ(alone.strip_count, 8);
    EXPECT_LT(4 * alone.frame(0).area(), 2000 * 2000 * 9 / 10);
    const auto both = plan(2);
    EXPECT_NEAR(static_cast<double>(both.at(0).columns) / static_cast<double>(both.at(1).columns),
                1.25 / 0.75, 0.03);
}

TEST(Plan, LeavesThreadsIdleRatherThanPlayMostlyHalos) {
    const Box map{0, 0, 1000, 1000};
    const Tuning tuning;
    const detail::Plan plan = detail::plan_chains({map}, 8, {map, 64, 4, tuning});
    Int total = 0;
    for (const detail::Piece& piece : plan.pieces) total += piece.ground.area();
    EXPECT_GT(plan.threads, 4);
    EXPECT_EQ(plan.threads, std::ssize(plan.pieces));
    EXPECT_LT(total, map.area() * 7 / 4);
}

TEST(Plan, LeavesTallGroundToLongTurns) {
    const Tuning tuning;
    const auto pieces = [&](Box map) { return detail::plan_chains({map}, 8, {map, 2, 4, tuning}).pieces; };
    EXPECT_TRUE(pieces({0, 0, 300, 100'000}).empty());
    EXPECT_FALSE(pieces({0, 0, 100'000, 300}).empty());
}

// Too large for the reference, but at the engine's own sizes.
TEST(Threads, AnyNumberGivesTheSameGrove) {
    Grove alone = generate({600, 600});
    const Grove start = alone;
    EXPECT_EQ(settle(alone, {.threads = 1}).settled_at, 15268);
    for (const int threads : {2, 3}) {
        Grove shared = start;
        settle(shared, {.threads = threads});
        EXPECT_EQ(shared, alone);
    }
}

TEST(Plan, FillsSixtyFourCoresEvenly) {
    const Box map{0, 0, 16384, 16384};
    const Tuning tuning;
    const detail::Plan plan =
        detail::plan_long_turn({map}, 24, {map, 64, detail::choose_kernel().lanes, tuning});
    Int total = 0, largest = 0;
    for (const detail::Piece& piece : plan.pieces) {
        total += piece.ground.area();
        largest = std::max(largest, piece.ground.area());
    }
    EXPECT_EQ(plan.pieces.size() % 64, 0U);
    EXPECT_LT(largest * std::ssize(plan.pieces), total * 11 / 10);
    EXPECT_LT(total, map.area() * 5 / 4);
}

}  // namespace
}  // namespace grove::testing
