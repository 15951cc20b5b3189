// The engine with its pieces made tiny, so that small maps cross many cuts, sleep, wake and share threads.
#include <thread>

#include "engine/engine.hpp"
#include "engine/plan.hpp"
#include "maps.hpp"
#include "system/kernels.hpp"

namespace grove::testing {
namespace {

ON_EVERY_KERNEL(Pieces);

detail::Tuning tiny(Int turn, Int largest_piece) {
    return {.small_grove = 0,
            .largest_piece = largest_piece,
            .widest_shape = 1,
            .least_share = 16,
            .piece_overhead = 0,
            .mostly_busy = 1e9,
            .shortest_turn = turn,
            .longest_turn = turn,
            .strip_height = turn};
}

// Returns the least share of the box that slept.
double expect_like_reference(const Points& elves, Int last_round, Options options) {
    Reference reference{sorted(elves)};
    reference.play_to(last_round);
    double least_skipped = 1;
    for (const auto& [threads, tuning] :
         {std::pair{1, tiny(1, 900)}, {2, tiny(2, 2000)}, {3, tiny(3, 1 << 20)}, {5, tiny(7, 9000)}}) {
        SCOPED_TRACE(threads);
        options.threads = threads;
        Grove grove(elves);
        detail::Engine engine(grove, options, last_round, tuning);
        engine.play_to(last_round);
        EXPECT_TRUE(same_state(grove, reference));
        EXPECT_EQ(engine.report().settled_at, reference.settled_at);
        least_skipped = std::min(least_skipped, engine.report().skipped_tiles / engine.report().box_tiles);
    }
    return least_skipped;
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

// Wide enough for the survey to judge a strip by its first row.
TEST_P(Pieces, WideBands) { expect_like_reference(random_points({-64, 0, 2048, 5}, 45, 1), 999, options()); }

TEST_P(Pieces, Lines) {
    expect_like_reference(random_points({0, 0, 200, 1}, 100, 0), 999, options());
    expect_like_reference(random_points({0, 0, 1, 200}, 100, 0), 999, options());
}

TEST(Plan, FillsSixtyFourCoresEvenly) {
    const Box map{0, 0, 16384, 16384};
    const auto pieces = detail::plan_pieces({map}, map, 32, 64, detail::choose_kernel({}), {});
    Int total = 0, largest = 0;
    for (const detail::Piece& piece : pieces) {
        total += piece.window.area();
        largest = std::max(largest, piece.window.area());
    }
    EXPECT_EQ(pieces.size() % 64, 0U);
    EXPECT_LT(largest * std::ssize(pieces), total * 11 / 10);
    EXPECT_LT(total, map.area() * 5 / 4);
}

TEST(Threads, SeparateGrovesRunSideBySide) {
    std::vector<Grove> groves(3, generate({800, 800}));
    Grove alone = groves.front();
    play(alone, 50, {.threads = 1});
    {
        std::vector<std::jthread> threads;
        threads.reserve(groves.size());
        for (Grove& grove : groves) threads.emplace_back([&grove] { play(grove, 50, {.threads = 2}); });
    }
    for (const Grove& grove : groves) EXPECT_EQ(grove, alone);
}

TEST(Threads, ShareALargeText) {
    const Grove grove = generate({3001, 2500});
    const std::string text = to_string(grove);
    for (const int threads : {1, 2, 3}) {
        EXPECT_EQ(parse(text, {}, {.threads = threads}), grove);
        for (const std::size_t row : {2U, 1250U, 2499U}) {
            std::string mixed = text, damaged = text;
            mixed.insert(row * 3002 + 3001, "\r");
            EXPECT_EQ(parse(mixed, {}, {.threads = threads}), grove);
            damaged[row * 3002 + 77] = 'x';
            EXPECT_TRUE(contains(error_from<InputError>([&] { parse(damaged, {}, {.threads = threads}); }),
                                 "map:" + std::to_string(row + 1) + ":78:"));
        }
    }
}

}  // namespace
}  // namespace grove::testing
