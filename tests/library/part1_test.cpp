// Part 1 from the border, against playing the whole map.
#include <cmath>

#include "maps.hpp"

namespace grove::testing {
namespace {

void expect_like_the_whole(const Grove& grove) {
    Grove whole = grove;
    play_to(whole, kPart1Round);
    for (const Format format : {Format::Text, Format::Rle, Format::Pbm, Format::Points}) {
        const Part1 part1 = parse_part1(to_string(grove, format), {format, grove.round()});
        EXPECT_EQ(part1.empty_tiles, whole.empty_tiles());
        EXPECT_EQ(part1.elves, whole.elves());
    }
}

template <class Keep>
Grove shape(Int percent, Keep keep) {
    Points elves = random_points({0, 0, 230, 230}, percent, percent);
    std::erase_if(elves, [&](Point elf) { return !keep(elf.x, elf.y); });
    return Grove(elves);
}

TEST(Part1, RandomMapsAtEveryRoundUpToTen) {
    for (Int round = 0; round <= kPart1Round; ++round) {
        Grove grove = generate({140 + round, 150, 0.09 * static_cast<double>(round + 1), 1});
        play_to(grove, round);
        expect_like_the_whole(grove);
    }
}

TEST(Part1, DiscsDiagonalsAndOutliers) {
    for (const Int percent : {15, 50, 100}) {
        expect_like_the_whole(
            shape(percent, [](Int x, Int y) { return std::hypot(x - 115, y - 115) < 110; }));
        expect_like_the_whole(
            shape(percent, [](Int x, Int y) { return std::abs(x - y) < 30 || std::abs(x + y - 230) < 4; }));
    }
    for (const Int out : {1, 2, 9, 12, 30, 41, 43, 90}) {
        Grove grove = shape(50, [](Int x, Int y) { return std::max(x, y) < 120; });
        for (const Point elf : {Point{-out, 60}, Point{119 + out, 3}, Point{50, -out}, Point{70, 119 + out}})
            grove.set(elf);
        expect_like_the_whole(grove);
    }
}

// Found by a search: without its last row, 24 rows deep, the top of the box after round 10 is another.
TEST(Part1, AnElfDeepInsideMovesASide) {
    Points elves = points_of(replaced("....###..##./.#.#..#.#.../#..##.#.#..#/.######..##./..#....#...#/"
                                      ".....#.#..../..#..#.#..#./...#.#...#../"
                                      ".##..####.../....#.#.#.../...##....###/.....####.../....###...../"
                                      "......#...../....#....#../.....#..#..#/"
                                      "......##..#./........#.#./......##...#/..........#./........##../"
                                      "............/.........#../..........#./",
                                      "/", "\n"));
    elves.insert(elves.end(), {{-200, 200}, {200, 200}});
    Grove with(elves), without = with;
    without.set({10, 23}, false);
    expect_like_the_whole(with);
    play(with, kPart1Round), play(without, kPart1Round);
    EXPECT_NE(with.bounds().top, without.bounds().top);
    expect_like_the_whole(generate({100, 100, 0.3, 26}));
}

TEST(Part1, WideEmptyMargins) {
    const std::string blank = std::string(400, '.') + "\n", side(100, '.');
    const std::string rows = replaced(
        side + replaced(to_string(generate({200, 200})), "\n", side + "\n" + side), "\n" + side + "\n", "\n");
    const std::string margin = replaced(std::string(300, '\n'), "\n", blank);
    Grove whole = generate({200, 200});
    EXPECT_EQ(parse_part1(margin + rows.substr(0, rows.size() - side.size()) + margin).empty_tiles,
              solve(whole).part1);
}

TEST(Part1, ThreadsEachKeepTheirOwnBorder) {
    for (const RandomMap map : {RandomMap{5000, 4000}, RandomMap{3001, 9000, 0.0002}}) {
        Grove whole = generate(map);
        const std::string text = to_string(whole);
        play_to(whole, kPart1Round);
        for (const int threads : {1, 3}) {
            EXPECT_EQ(generate_part1(map, {.threads = threads}).empty_tiles, whole.empty_tiles());
            EXPECT_EQ(parse_part1(text, {}, {.threads = threads}).empty_tiles, whole.empty_tiles());
        }
    }
}

TEST(Part1, TheInsideIsCheckedButNotKept) {
    EXPECT_EQ(generate_part1({16384, 16384}, {.threads = 1, .max_memory = 6 << 20}).empty_tiles, 134588479);
    std::string text = to_string(generate({300, 300}));
    text[150 * 301 + 150] = 'x';
    EXPECT_TRUE(contains(error_from<InputError>([&] { parse_part1(text); }), "map:151:151:"));
    EXPECT_THROW(parse_part1(kExample, {.start_round = 11}), UsageError);
}

}  // namespace
}  // namespace grove::testing
