// What is left on disk when a run is stopped, resumed, or has an output fail.
#include <csignal>

#include "shell.hpp"

namespace grove::testing {
namespace {

using Outputs = Shell;

TEST_F(Outputs, ResumedFiguresEqualUnbrokenOnes) {
    out("grove run example.txt --stats unbroken.csv --every 3");
    const std::string run = "grove run --stats s.csv --every 3 ";
    for (const std::string stop : {"--max-rounds 6", "--max-rounds 7", "--to-round 6", "--to-round 8", ""}) {
        sh(run + "example.txt --overwrite --checkpoint c.pbm " + stop);
        EXPECT_TRUE(contains(read_file("s.csv"), "\n6,")) << stop;
        out(run + "c.pbm");
        EXPECT_EQ(read_file("s.csv"), read_file("unbroken.csv")) << stop;
    }
    // As after a kill: rows past the checkpoint, and half of one more.
    out("grove run example.txt --to-round 4 -o c.pbm; head -c -3 unbroken.csv >s.csv; " + run + "c.pbm");
    EXPECT_EQ(read_file("s.csv"), read_file("unbroken.csv"));
}

TEST_F(Outputs, FiguresOfAnotherMapAreNotContinued) {
    out("grove generate --size 9 | grove run - --stats s.csv; grove run example.txt --to-round 10 -o c.pbm");
    out("grove run c.pbm --to-round 10 --stats s.csv");
    EXPECT_EQ(read_file("s.csv"), "round,moved,left,top,width,height,empty\n10,,-2,-2,12,11,110\n");
}

TEST_F(Outputs, ASignalLeavesFiguresAndAReportAndEndsTheProcess) {
    const Ran ran = sh("grove generate --size 3000 -o map.pbm; python3 -c \"import subprocess, os, time\n"
                       "run = subprocess.Popen('grove run map.pbm --stats s.csv --json'.split())\n"
                       "for _ in range(6000):\n"
                       "  if os.path.exists('s.csv') and os.path.getsize('s.csv') > 99: break\n"
                       "  time.sleep(0.01)\n"
                       "run.terminate(); print(run.wait())\"");
    EXPECT_TRUE(contains(ran.out, R"("settled_at":null)"));
    EXPECT_TRUE(ran.out.ends_with("\n-" + std::to_string(SIGTERM) + "\n")) << ran.out;
    EXPECT_TRUE(contains(read_file("s.csv"), "\n1,"));
}

TEST_F(Outputs, AnIgnoredSignalStaysIgnored) {
    EXPECT_EQ(out("trap '' INT TERM HUP; mkfifo in; grove in & exec 3>in; kill -INT $!; kill -TERM $!; "
                  "kill -HUP $!; cat example.txt >&3; exec 3>&-; wait $!"),
              kExampleAnswers);
}

TEST_F(Outputs, NoFailureCostsAnotherOutputOrTheAnswer) {
    const std::string report =
        out("grove run example.txt -o end.pbm --stats all.csv; ln -s /dev/full full.pbm");
    for (const std::string files :
         {"-o a.pbm --stats full.pbm --checkpoint b.pbm", "-o a.pbm --stats s.csv --checkpoint full.pbm",
          "-o full.pbm --stats s.csv --checkpoint b.pbm"}) {
        const Ran ran = sh("rm -f a.pbm b.pbm s.csv; grove run example.txt " + files);
        EXPECT_EQ(ran.status, 1);
        EXPECT_EQ(ran.out, report);
        for (const auto& [file, like] :
             {std::pair{"a.pbm", "end.pbm"}, {"b.pbm", "end.pbm"}, {"s.csv", "all.csv"}})
            EXPECT_EQ(read_file(file), contains(files, file) ? read_file(like) : "") << files;
    }
    EXPECT_EQ(sh("grove example.txt --checkpoint full.pbm").out, kExampleAnswers);
    sh("grove generate --size 72 | grove run - --trace -o a.pbm | head -n 1");
    EXPECT_EQ(load("a.pbm").round(), 965);
}

TEST_F(Outputs, MessagesStayOutOfTheMap) {
    const std::string map = out("grove run example.txt --to-round 5 -o - --output-format rle");
    EXPECT_EQ(sh("grove run example.txt --to-round 5 -o - --output-format rle 2>&-").out, map);
    EXPECT_TRUE(sh("grove run example.txt --to-round 5 -o /dev/stderr --output-format rle --timings")
                    .err.starts_with(map));
    expect_failure("grove run example.txt -o a.pbm >&-", 1, "<stdout>");
    EXPECT_EQ(load("a.pbm").round(), 19);
}

TEST_F(Outputs, AReplacedFileKeepsItsAcl) {
    if (sh("touch a.pbm b.pbm; chmod 600 ?.pbm; setfacl -m u:4242:rw a.pbm; setfacl -dm u:4343:rw .")
            .status != 0)
        GTEST_SKIP() << "no ACLs here";
    const std::string before = out("getfacl ?.pbm");
    out("grove run example.txt -o a.pbm; grove run example.txt -o b.pbm");
    EXPECT_EQ(out("getfacl ?.pbm"), before);
}

TEST_F(Outputs, AMountedFileIsRefusedBeforeTheRun) {
    const std::string mounted = "touch a.pbm b.pbm; unshare -rm sh -c 'mount --bind a.pbm b.pbm && ";
    if (sh(mounted + "true'").status != 0) GTEST_SKIP() << "no mount namespaces here";
    expect_failure(mounted + "grove run absent.txt -o b.pbm'", 1, "mount its folder");
}

TEST_F(Outputs, AnothersFileInAStickyFolderIsRefusedBeforeTheRun) {
    const std::string others = "touch a.pbm; chmod 666 a.pbm; chmod 1777 .; chown 4242 . a.pbm && "
                               "setpriv --bounding-set -fowner ";
    if (sh(others + "true").status != 0) GTEST_SKIP() << "needs root";
    expect_failure(others + "grove run absent.txt -o a.pbm", 1, "may not remove");
}

TEST_F(Outputs, FiguresOfAnotherMapWithAsManyElvesAreNotContinued) {
    write_file("wide.txt", "###\n###\n");
    write_file("tall.txt", "##\n##\n##\n");
    for (const std::string other : {"", "--rounds 2", "--rounds 0"}) {
        out("grove run tall.txt --rounds 2 -o tall.rle; rm -f own.csv; grove run tall.rle --stats own.csv");
        out("grove run wide.txt --stats s.csv " + other + "; grove run tall.rle --stats s.csv");
        EXPECT_EQ(read_file("s.csv"), read_file("own.csv")) << other;
    }
}

TEST_F(Outputs, OneThatWasNotWrittenIsNamed) {
    expect_failure("grove run example.txt --max-rounds 5 -o end.rle", 3, "end.rle was not written");
    expect_failure("grove render example.txt --max-rounds 5 -o end.gif", 3, "end.gif was not written");
    EXPECT_FALSE(fs::exists("end.rle") || fs::exists("end.gif"));
}

TEST_F(Outputs, AVastFileIsRefusedBeforeTheRun) {
    write_file("far.csv", "x,y\n0,0\n1,0\n1000000,1000000\n");
    for (const std::string file : {"--checkpoint c.pbm", "-o c.pbm", "-o c.txt.gz"})
        expect_failure("ulimit -f 100; grove run far.csv " + file, 2, "use an .rle");
    EXPECT_THROW(save(load("far.csv"), "c.pbm"), UsageError);
    out("grove run far.csv --checkpoint c.rle");
}

TEST_F(Outputs, ErrorsNameTheOptionThatCuresThem) {
    expect_failure("grove run example.txt -o end.xyz", 2, "(--output-format)\n");
    expect_failure("echo 'P1 1 1 1' | grove -", 1, "(--format)\n");
    expect_failure("echo 'give the start round' | grove -", 1, "round\"\n");
}

TEST_F(Outputs, ATextMapThatLostRowsIsRefused) {
    out("grove run example.txt --rounds 3 -o saved.txt");
    expect_failure("head -n -1 saved.txt | grove -", 1,
                   "<stdin>:1: the map is 11x9, not the size in its heading");
    EXPECT_EQ(out("sed 's/, size 11x10//' saved.txt | grove -"), kExampleAnswers);
}

TEST_F(Outputs, GzipMayBePaddedOrAlreadyExpanded) {
    EXPECT_EQ(out("(gzip <example.txt; head -c 999 /dev/zero) >a.txt.gz; grove a.txt.gz"), kExampleAnswers);
    EXPECT_EQ(out("cp example.txt b.txt.gz; grove b.txt.gz"), kExampleAnswers);
    expect_failure("echo more >>a.txt.gz; grove a.txt.gz", 1, "damaged");
}

}  // namespace
}  // namespace grove::testing
