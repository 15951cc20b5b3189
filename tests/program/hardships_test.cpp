// Limits, full disks, closed pipes and signals.
#include "shell.hpp"

namespace grove::testing {
namespace {

using Hardships = Shell;

TEST_F(Hardships, FewerThreadsThanAskedForAreNoError) {
#ifdef GROVE_SANITIZED
    GTEST_SKIP() << "a sanitizer needs the address space";
#endif
    const std::string job = "grove run --generate 4096 --to-round 20 --threads ";
    EXPECT_EQ(out("ulimit -v 300000; " + job + "64"), out(job + "1"));
}

TEST_F(Hardships, LimitsAreExitThree) {
    expect_failure("grove example.txt --max-rounds 19", 3, "limit of 19 rounds");
    EXPECT_EQ(read_file("out.log"), "Part 1: 110\n");
    expect_failure("grove generate --size 4096 -o big.pbm; grove big.pbm --max-memory 1M", 3,
                   "a grove of 4096x4096 tiles can take 2.1 MiB");
}

TEST_F(Hardships, FailedWritesAreExitOneAndCostNothing) {
    expect_failure("grove example.txt >/dev/full", 1, "No space left");
    expect_failure("grove run absent.txt -o absent/out.txt", 1, "absent/out.txt: cannot write");
    const auto before = files_here();
    expect_failure("ulimit -f 100; grove generate --size 1000 -o example.txt", 1, "File too large");
    EXPECT_EQ(read_file("example.txt"), kExample);
    EXPECT_EQ(files_here(), before);
}

TEST_F(Hardships, ASignalEndsTheWaitOnAPipe) {
    // The shell holds both ends, so the pipe is never read and never ends.
    const std::string stop =
        " & sleep 0.3; kill $!; timeout 20 tail -s 0.05 --pid $! -f /dev/null; kill -9 $!; wait $!";
    for (const std::string command : {"grove - <&3", "grove pipe", "grove generate --size 9000 >&3",
                                      "grove generate --size 9000 -o pipe"}) {
        EXPECT_EQ(sh("rm -f pipe; mkfifo pipe; exec 3<>pipe; " + command + stop).status, 143) << command;
    }
}

TEST_F(Hardships, AClosedPipeIsQuiet) {
    const Ran ran = sh("grove generate --size 20000 | head -c 1");
    EXPECT_EQ(ran.status, 141);
    EXPECT_EQ(ran.err, "");
}

}  // namespace
}  // namespace grove::testing
