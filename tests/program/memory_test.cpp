// The memory limit holds for the whole process.
#include "shell.hpp"

namespace grove::testing {
namespace {

class Memory : public Shell {
protected:
    // Through a small go-between, because a child's peak starts at the size of its parent.
    static void expect_within(Int mib, const std::string& arguments, int status) {
        const Ran ran =
            sh("python3 -S -c 'import os, sys; _, status, usage = os.wait4(os.posix_spawnp("
               "\"grove\", sys.argv[1:], os.environ), 0); print(usage.ru_maxrss, file=open(\"peak\", "
               "\"w\")); sys.exit(status >> 8)' grove " +
               arguments + " --max-memory " + std::to_string(mib) + "M >/dev/null");
        EXPECT_EQ(ran.status, status) << arguments << ": " << ran.err;
#ifndef GROVE_SANITIZED
        constexpr Int kProgramMib = 14;
        if (std::getenv("GROVE_WRAPPER_FOLDER") != nullptr) return;
        EXPECT_LT(std::stol(read_file("peak")) / 1024, mib + kProgramMib) << arguments;
#endif
    }
};

TEST_F(Memory, ATraceAsJsonIsStreamed) {
    write_file("far.csv", "x,y\n0,0\n1,0\n7000,7000\n");
    expect_within(4, "run far.csv --trace --json --rounds 0", 0);
}

TEST_F(Memory, ALongLineIsCounted) {
    write_file("commas.csv", "1,1" + std::string(3'000'000, ',') + "\n");
    expect_within(2, "run commas.csv", 3);
    expect_within(8, "run commas.csv", 0);
}

TEST_F(Memory, DiffCountsEveryGrove) {
    out("grove generate --size 12000 -o map.pbm");
    expect_within(25, "diff map.pbm map.pbm", 3);
    expect_within(64, "diff map.pbm map.pbm --max-rounds 0", 0);  // the asserts of a plan are on no books
}

TEST_F(Memory, APictureUsesFewerThreadsWhereItIsShort) {
    for (const std::string threads : {"1", "33", "200"}) {
        const std::string render = "render --generate 4200 --to-round 8 --size 2048 --threads " + threads;
        expect_within(30, render + (threads == "200" ? " -o a.png" : " -o a.gif"), 0);
    }
}

}  // namespace
}  // namespace grove::testing
