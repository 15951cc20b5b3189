#include "shell.hpp"

namespace grove::testing {
namespace {

using Commands = Shell;
using std::to_string;

TEST_F(Commands, Solve) {
    for (const char* command :
         {"grove example.txt", "grove solve example.txt", "grove - <example.txt",
          "cat example.txt | grove solve -", "grove --kernel scalar solve --threads 3 example.txt",
          "cp example.txt ./-x && grove -- -x", "cp example.txt '[a,b]' && grove '[a,b]'",
          "grove example.txt --max-rounds 020 --max-memory '1.5 MiB'"}) {
        EXPECT_EQ(out(command), kExampleAnswers) << command;
    }
    EXPECT_EQ(out("grove example.txt --part 2"), "Part 2: 20\n");
    EXPECT_EQ(out("grove example.txt --part 1 --json"),
              R"({"file":"example.txt","elves":22,"part1":110,"part2":null})"
              "\n");
}

TEST_F(Commands, OneBadFileDoesNotStopTheRest) {
    const Ran ran = sh("echo '#x#' >bad.txt; grove bad.txt absent.txt example.txt");
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.out, "example.txt: Part 1: 110\nexample.txt: Part 2: 20\n");
    EXPECT_TRUE(ran.err.starts_with("grove: bad.txt:1:2: found 'x'"));
    EXPECT_TRUE(contains(ran.err, "absent.txt"));
}

TEST_F(Commands, FileNamesStayText) {
    const std::string setup = R"(name=$'a"\e\xff\n'; cp example.txt "$name"; )";
    EXPECT_TRUE(contains(out(setup + R"(grove --json "$name")"), R"("file":"a\"\u001b\ufffd\n")"));
    EXPECT_TRUE(contains(out(setup + R"(grove "$name" example.txt)"), R"(a"\x1B\xFF\x0A: Part 1)"));
    expect_failure(R"(grove $'\e[2J')", 1, R"(\x1B[2J)");
}

TEST_F(Commands, RunReportsAndSaves) {
    EXPECT_EQ(
        out("grove run example.txt --to-round 10 --json"),
        R"({"elves":22,"round":10,"settled_at":null,"left":-2,"top":-2,"width":12,"height":11,"empty":110})"
        "\n");
    EXPECT_TRUE(contains(out("grove run example.txt"), "Round:   19\nSettled: in round 20\n"));
    EXPECT_EQ(out("grove run example.txt --to-round 0 --output-format rle -o - | grove run - --format rle "
                  "--to-round 0 -o - --json"),
              kExample);
    EXPECT_EQ(out("echo before; grove run example.txt --to-round 0 -o /dev/stdout"), "before\n" + kExample);
}

TEST_F(Commands, ATextMapKeepsItsRoundUnderTheHeadingOfATrace) {
    out("grove run example.txt --to-round 6 -o saved.txt");
    EXPECT_TRUE(contains(out("grove run example.txt --to-round 6 --trace"), read_file("saved.txt")));
    EXPECT_EQ(load("saved.txt"), load(GROVE_TEST_DATA "/example-round-6.rle"));
    EXPECT_EQ(out("grove saved.txt"), kExampleAnswers);
    EXPECT_TRUE(out("grove run saved.txt --to-round 6 -o -")
                    .starts_with("== Round 6: top left at (-2, -2), size 11x11 ==\n"));
    EXPECT_EQ(out("grove run example.txt --to-round 6 --bare -o -"),
              read_file(GROVE_TEST_DATA "/example-round-6.txt"));
    EXPECT_EQ(out("grove run example.txt -o - | grep -c '[^.#]' || true"), "0\n");
}

TEST_F(Commands, EveryMapOfATraceResumes) {
    out("grove run example.txt --trace | head -n -5 | csplit -sz - '/^==/' '{*}'");
    for (const char* part : {"xx00", "xx01", "xx07", "xx19", "xx20"})
        EXPECT_EQ(out("grove --part 2 " + std::string(part)), "Part 2: 20\n") << part;
}

TEST_F(Commands, ARunThatEndsEarlyStillReports) {
    const Ran ran = sh("grove run example.txt --max-rounds 10 --json");
    EXPECT_EQ(ran.status, 3);
    EXPECT_EQ(ran.out, out("grove run example.txt --to-round 10 --json"));
}

TEST_F(Commands, PartOneIsUnknownPastRoundTen) {
    const Ran ran = sh("grove run example.txt --to-round 11 -o late.pbm >/dev/null; grove late.pbm");
    EXPECT_EQ(ran.out, "Part 2: 20\n");
    EXPECT_TRUE(contains(ran.err, "part 1 is unknown"));
    expect_failure("grove run late.pbm --to-round 10", 2, "already past");
}

TEST_F(Commands, GenerateWritesEveryFormat) {
    EXPECT_EQ(out("grove generate --size 72 | grove -"), "Part 1: 3897\nPart 2: 966\n");
    EXPECT_EQ(out("grove generate --size 3x2 --density 0"), "...\n...\n");
    for (const std::string file : {"a.txt", "a.rle", "a.pbm"}) {
        out("grove generate --size 130x20 --density 0.3 --seed 9 -o " + file);
        EXPECT_EQ(load(file), generate({130, 20, 0.3, 9}));
    }
}

TEST_F(Commands, StatsAndTraceMatchTheReference) {
    std::string stats = "round,moved,left,top,width,height,empty\n", trace;
    Reference reference{points_of(kExample)};
    for (const Int round : {0, 3, 6, 9, 12, 15, 18, 20}) {
        reference.play_to(round);
        const Box box = reference.bounds();
        for (const Int value :
             {round, std::ssize(reference.moved), box.left, box.top, box.width(), box.height()})
            stats += to_string(value) + ",";
        stats += to_string(box.area() - 22) + "\n";
        trace += "== Round " + to_string(round) + ": " + to_string(reference.moved.size()) +
                 " moved, top left at (" + to_string(box.left) + ", " + to_string(box.top) + "), size " +
                 to_string(box.width()) + "x" + to_string(box.height()) + " ==\n" +
                 to_string(Grove(reference.elves)) + "\n";
    }
    EXPECT_TRUE(out("grove run example.txt --stats stats.csv --trace --every 3").starts_with(trace));
    EXPECT_EQ(read_file("stats.csv"), stats);
}

TEST_F(Commands, BenchKernelsTimingsAndHelp) {
    const std::string bench = out("grove bench example.txt --json --repeat 3 --kernel scalar --threads 2");
    for (const char* part : {R"("settled_at":20)", R"("kernel":"scalar","threads":1)", "best_us", "median_us",
                             "best_rounds_us", "upper_quartile_us", "tiles_per_s", R"("samples_us":[)"}) {
        EXPECT_TRUE(contains(bench, part));
    }
    EXPECT_EQ(out("grove kernels | awk '$2 == \"default\" { print $1 }'"),
              EveryKernel::available().front() + "\n");
    expect_failure("grove example.txt --timings", 0, "; 0% of the box skipped");
    EXPECT_TRUE(contains(out("grove --help"), "Examples:"));
    EXPECT_TRUE(contains(out("grove run --help"), "--to-round"));
    EXPECT_EQ(out("grove --version"), "grove " + std::string(version()) + "\n");
}

TEST_F(Commands, MoreRoundsAndALaterStart) {
    out("grove run example.txt --rounds 7 -o a.csv.gz; grove run a.csv.gz --rounds 0 -o a.rle");
    EXPECT_EQ(out("grove run a.rle --rounds 3"), out("grove run example.txt --to-round 10"));
    EXPECT_EQ(out("grove run example.txt --stats - --from-round 7 --every 5 --to-round 11"),
              out("grove run example.txt --stats - | grep -E '^(round|7|10|11),'"));
    expect_failure("grove run a.rle --rounds 9 --max-rounds 8 --checkpoint c.pbm", 3, "c.pbm --to-round 16 ");
}

}  // namespace
}  // namespace grove::testing
