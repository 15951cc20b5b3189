#include <set>

#include "maps.hpp"

namespace grove::testing {
namespace {

static_assert(std::ranges::forward_range<Grove>);
static_assert(std::regular<Grove>);

TEST(Grove, SetsAndClearsTilesLikeASet) {
    Dice dice(1);
    Grove grove;
    std::set<Point> expected;
    for (Int step = 0; step < 600; ++step) {
        const bool add = expected.empty() || dice.between(0, 2) > 0;
        const Point tile =
            add ? Point{dice.between(-step, step), dice.between(-step, step)} : *expected.begin();
        grove.set(tile, add);
        if (add) {
            expected.insert(tile);
        } else {
            expected.erase(tile);
        }
        ASSERT_EQ(grove.at(tile), add);
        ASSERT_TRUE(same_state(grove, {{expected.begin(), expected.end()}}));
    }
}

TEST(Grove, TakesMemoryOnlyNearItsElves) {
    for (const Point direction : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}, Point{1, -1}}) {
        Grove grove;
        for (Int i = 0; i < 100'000; ++i) grove.set({i * direction.x, i * direction.y});
        EXPECT_LT(grove.bytes(), 24 * 100'000);
        EXPECT_EQ(std::ranges::distance(grove), 100'000);
    }
    EXPECT_LT(Grove(Points{{0, 0}, {kMaxSide - 1, kMaxSide - 1}}).bytes(), 2000);
    EXPECT_LT(generate({8192, 8192}, {.threads = 1}).bytes(), 8192 * 8192 / 8 * 11 / 10);
}

TEST(Grove, ReadsAnyBoxAndNamesItsOccupiedGround) {
    Dice dice(1);
    for (int trial = 0; trial < 60; ++trial) {
        const Grove grove = random_grove(dice);
        const Point corner{grove.bounds().left + dice.between(-90, 90),
                           grove.bounds().top + dice.between(-70, 9)};
        const Box box{corner.x, corner.y, corner.x + dice.between(1, 200), corner.y + dice.between(1, 99)};
        const Int pitch = (box.width() + 63) / 64;
        std::vector<std::uint64_t> words(static_cast<std::size_t>(pitch * box.height()), ~0ULL),
            expected(words.size());
        const std::vector<Box> occupied = grove.occupied(box);
        for (const Point elf : grove) {
            if (!box.contains(elf)) continue;
            expected[static_cast<std::size_t>((elf.y - box.top) * pitch + (elf.x - box.left) / 64)] |=
                1ULL << (elf.x - box.left) % 64;
            EXPECT_EQ(std::ranges::count_if(occupied, [&](Box part) { return part.contains(elf); }), 1);
        }
        grove.read(box, words);
        EXPECT_EQ(words, expected);
    }
}

TEST(Grove, SeesAPairAcrossEveryCornerOfItsStorage) {
    for (Int i = 0; i < 16; ++i) {
        const Point elf{i % 4 - 2, i / 4 - 2};
        for (const Point step :
             {Point{1, 0}, Point{-1, 1}, Point{0, 1}, Point{1, 1}, Point{2, 1}, Point{-1, 2}})
            EXPECT_EQ(Grove(Points{elf, {elf.x + step.x, elf.y + step.y}}).is_still(),
                      std::max(step.x, step.y) == 2);
    }
}

TEST(Grove, StartsAnywhereOnceItIsEmptyAgain) {
    Grove grove;
    for (const Int far : {Int{0}, kMaxCoordinate, -kMaxCoordinate}) {
        grove.set({far, far});
        EXPECT_TRUE(same_state(grove, {{{far, far}}}));
        EXPECT_LT(grove.bytes(), 10'000);
        grove.set({far, far}, false);
    }
}

TEST(Grove, IsAValue) {
    const Grove original = parse(kExample);
    Grove copy = original;
    EXPECT_EQ(copy, original);
    copy.set({0, 0});
    EXPECT_NE(copy, original);
    EXPECT_FALSE(original.at({0, 0}));

    copy = original;
    copy.set_round(1);
    EXPECT_NE(copy, original);
}

TEST(Grove, IteratesInReadingOrder) {
    const Points order{{70, -1}, {-200, 0}, {63, 0}, {64, 0}, {0, 5}};
    const Grove grove(sorted(order));
    EXPECT_EQ(Points(grove.begin(), grove.end()), order);
    EXPECT_EQ(std::ranges::distance(Grove()), 0);
}

TEST(Grove, ReadsAWordFromAnyColumn) {
    const Grove grove(random_points({-130, 0, 130, 1}, 50, 1));
    const Points elves = points_of(grove);
    for (Int x = -300; x < 300; ++x) {
        std::uint64_t expected = 0;
        for (const Point elf : elves)
            expected |= elf.x >= x && elf.x < x + 64 ? std::uint64_t{1} << (elf.x - x) : 0;
        EXPECT_EQ(grove.word_at({x, 0}), expected);
    }
}

TEST(Grove, RefusesTilesPastItsLimitsAndStaysWhole) {
    Grove grove = parse(kExample);
    for (const Int far : {kMaxSide + 7, std::numeric_limits<Int>::max(), std::numeric_limits<Int>::min()}) {
        EXPECT_THROW(grove.set({far, 0}), LimitError);
        EXPECT_FALSE(grove.at({far, far}));
    }
    EXPECT_THROW(grove.set_round(-1), UsageError);
    EXPECT_EQ(grove, parse(kExample));
}

TEST(Generate, MatchesSplitMix64) {
    // At density 0.5, the first word is the sixteenth output.
    std::uint64_t state = 0, output = 0;
    for (int i = 0; i < 16; ++i) {
        output = state += 0x9e3779b97f4a7c15;
        output = (output ^ output >> 30) * 0xbf58476d1ce4e5b9;
        output = (output ^ output >> 27) * 0x94d049bb133111eb;
        output ^= output >> 31;
    }
    EXPECT_EQ(generate({64, 1, 0.5, 0}).word_at({0, 0}), output);
    EXPECT_EQ(generate({4100, 3000, 0.3, 7}).elves(), 3690942);
    EXPECT_EQ(generate({65, 9, 1.0}).elves(), 65 * 9);
    EXPECT_EQ(generate({65, 9, 0.0}).elves(), 0);
    EXPECT_THROW(generate({8, 8, 1.5}), UsageError);
    for (const double coarse : {0.000007, 0.00001})
        EXPECT_TRUE(contains(error_from<UsageError>([&] {
                                 generate({8, 8, coarse});
                             }),
                             "nearest is 0.0000153"));
    EXPECT_NO_THROW(generate({8, 8, 0.0000153}));
    EXPECT_THROW(generate({kMaxSide + 1, 1}), LimitError);
}

TEST(Grove, SeesAPairAcrossEveryBorderOfABlock) {
    for (const Int border : {0, 64, 32768}) {
        for (const Point first : random_points({border - 2, -2, border + 2, 2}, 100, 0)) {
            for (const Point step : random_points({-2, -2, 3, 3}, 100, 0)) {
                const Grove two(Points{first, {first.x + step.x, first.y + step.y}});
                EXPECT_EQ(two.is_still(), std::max(std::abs(step.x), std::abs(step.y)) != 1);
            }
        }
    }
}

}  // namespace
}  // namespace grove::testing
