// Generated maps as input, and many maps in one command.
#include "shell.hpp"

namespace grove::testing {
namespace {

using Sweeps = Shell;

TEST_F(Sweeps, AGeneratedMapStandsForItsFile) {
    const std::string map = " 130x20 --density 0.3 --seed 9";
    out("grove generate -o map.txt --size" + map);
    for (const std::string command :
         {"grove", "grove --part 1", "grove run -o - --to-round 5", "grove render -o - --output-format png"})
        EXPECT_EQ(out(command + " --generate" + map), out(command + " map.txt")) << command;
    EXPECT_EQ(out("grove diff --generate" + map + " map.txt | sed -n 1p"), "The map agrees, at round 0.\n");
    expect_failure("grove --generate 9 --density 0", 1, "9x9, density 0, seed 1: the map has no elf");
}

TEST_F(Sweeps, ComeInOrderOnAnyNumberOfThreads) {
    std::string expected;
    for (const Point size : {Point{20, 20}, Point{1500, 400}, Point{33, 9}}) {
        for (const double density : {0.25, 0.5}) {
            for (const std::uint64_t seed : {3U, 4U, 5U, 1U}) {
                Grove grove = generate({size.x, size.y, density, seed});
                play_to(grove, 10);
                expected += std::to_string(size.x) + "x" + std::to_string(size.y) +
                            (density < 0.5 ? ",0.25," : ",0.5,") + std::to_string(seed) + "," +
                            std::to_string(grove.elves()) + "," + std::to_string(grove.empty_tiles()) + ",," +
                            std::to_string(size.x) + "," + std::to_string(size.y) + "\n";
            }
        }
    }
    for (const std::string threads : {"1", "3"}) {
        EXPECT_EQ(out("grove --generate 20,1500x400,33x9 --density 0.25,0.5 --seed 3..5,1 --part 1 --csv "
                      "--threads " +
                      threads),
                  "size,density,seed,elves,part1,part2,map_width,map_height\n" + expected);
    }
}

TEST_F(Sweeps, ResultsStreamOut) {
    EXPECT_TRUE(sh("grove run --generate 72 --seed 1..999999999999 --json | head -n 1")
                    .out.starts_with(R"({"size":"72x72","density":0.5,"seed":1,"elves":2583,"round":965,)"));
    expect_failure("grove run --generate 72 --seed 0..18446744073709551615", 2, "at most");
}

TEST_F(Sweeps, ABadOrUnsettledMapDoesNotStopTheRest) {
    const Ran ran =
        sh("grove generate --size 72 -o map.txt; grove run absent.txt map.txt example.txt --max-rounds 20");
    EXPECT_EQ(ran.status, 3);
    EXPECT_EQ(ran.out,
              "file           elves    round  settled_at     left      top    width   height    empty\n"
              "map.txt         2583       20           -       -6       -6       84       84     4473\n"
              "example.txt       22       19          20       -3       -2       14       12      146\n");
    EXPECT_TRUE(contains(ran.err, "absent.txt"));
}

TEST_F(Sweeps, AMapThatOutgrowsItsShareGetsTheWholeLimit) {
    const Ran ran = sh("echo '200000o!' >long.rle; grove run long.rle example.txt long.rle --to-round 1 "
                       "--csv --threads 8 --max-memory 16M");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.err, "");
    EXPECT_EQ(std::ranges::count(ran.out, '\n'), 4);
}

TEST_F(Sweeps, NamesStayTextInASpreadsheet) {
    EXPECT_EQ(
        out(R"(for name in '=1+1' 1-2 'a,"b".txt'; do cp example.txt "$name"; grove --csv "$name" | tail -n 1; done)"),
        "\"./=1+1\",22,110,20\n\"./1-2\",22,110,20\n\"a,\"\"b\"\".txt\",22,110,20\n");
}

TEST_F(Sweeps, DensitiesTakeRangesAndATableHasNumericSizes) {
    const auto densities = [](const std::string& range) {
        return out("grove run --generate 30x20 --rounds 0 --csv --density " + range +
                   " | tail -n +2 | cut -d, -f2 | xargs");
    };
    EXPECT_EQ(densities("0.1..0.3"), "0.1 0.2 0.3\n");
    EXPECT_EQ(densities("0.17..0.2,0.5..1:0.25"), "0.17 0.18 0.19 0.2 0.5 0.75 1.0\n");
    EXPECT_EQ(out("grove --generate 30x20 --csv | cut -d, -f1,7,8"),
              "size,map_width,map_height\n30x20,30,20\n");
}

TEST_F(Sweeps, SidesTakeRanges) {
    EXPECT_EQ(out("grove --generate 8..20:6,5x3,30..31 --csv | tail -n +2 | cut -d, -f1 | xargs"),
              "8x8 14x14 20x20 5x3 30x30 31x31\n");
    for (const std::string bad : {"9..8", "1..9:0", "0..9", "1..1000000", "2x2..9x9"})
        expect_failure("grove --generate " + bad, 2, "--generate");
}

}  // namespace
}  // namespace grove::testing
