#include <csignal>

#include "shell.hpp"

namespace grove::testing {
namespace {

using Checkpoints = Shell;
using std::to_string;

std::string advised_command(const std::string& messages) {
    const std::string_view advice = "go on with: ";
    return messages.substr(messages.find(advice) + advice.size());
}

TEST_F(Checkpoints, ResumeExactlyAtEveryRoundModuloFour) {
    const std::string unbroken =
        out("grove generate --size 50x30 -o map.txt; grove run map.txt --json -o end.rle; cat end.rle");
    for (const std::string file : {"saved.pbm", "saved.rle"}) {
        for (Int round = 41; round <= 44; ++round) {
            const Ran ran = sh("grove run map.txt --json -o again.rle --overwrite --checkpoint " + file +
                               " --max-rounds " + to_string(round));
            EXPECT_EQ(ran.status, 3);
            EXPECT_EQ(load(file).round(), round);
            EXPECT_EQ(out(advised_command(ran.err) + "cat again.rle; rm again.rle"), unbroken);
        }
    }
}

TEST_F(Checkpoints, TheFirstCommandCannotDestroyOne) {
    const std::string first = R"(grove example.txt --max-rounds 5 --checkpoint $'it\'s $(a)\t.pbm')";
    EXPECT_EQ(sh(first).status, 3);
    const std::string saved = read_file("it's $(a)\t.pbm");
    const Ran again = sh(first);
    EXPECT_EQ(again.status, 2);
    EXPECT_EQ(read_file("it's $(a)\t.pbm"), saved);
    EXPECT_EQ(out(replaced(advised_command(again.err), "--max-rounds 5", "")), kExampleAnswers);
}

TEST_F(Checkpoints, Refusals) {
    expect_failure("grove example.txt --checkpoint saved.txt", 2, "a checkpoint is a .pbm or an .rle");
    expect_failure("grove example.txt example.txt --checkpoint saved.pbm", 2, "one input");
    expect_failure("grove example.txt --checkpoint absent/saved.pbm", 1, "cannot write");
    EXPECT_EQ(read_file("out.log"), "");
}

TEST_F(Checkpoints, FailedWrites) {
    expect_failure("ln -s /dev/full full.pbm; grove example.txt --checkpoint full.pbm", 1, "No space left");
    expect_failure("touch saved.pbm; grove example.txt --checkpoint saved.pbm >/dev/full", 1,
                   "No space left");
    EXPECT_EQ(load("saved.pbm").round(), 19);
}

TEST_F(Checkpoints, ServeOneLiveRun) {
    const std::string first = "mkfifo in; grove in --checkpoint saved.pbm >answers & exec 3>in; ";
    expect_failure(first + "ln -s saved.pbm link.pbm; grove example.txt --overwrite --checkpoint link.pbm; "
                           "status=$?; cat example.txt >&3; exec 3>&-; wait; exit $status",
                   2, "another run");
    EXPECT_EQ(read_file("answers"), kExampleAnswers);
    EXPECT_EQ(out("ls -A | grep -c lock || true"), "0\n");
}

TEST_F(Checkpoints, SignalsWriteALastOne) {
    const Grove start = generate({2500, 2500});
    save(start, "map.pbm");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // Part 1 appears while the run goes on.
        expect_failure("rm -f answers saved.pbm; env --default-signal grove map.pbm --checkpoint saved.pbm "
                       ">answers & await answers; kill -" +
                           to_string(signal) + " $!; wait $!",
                       128 + signal, "go on with: grove solve saved.pbm --checkpoint saved.pbm");
        const Grove saved = load("saved.pbm");
        Grove expected = start;
        play_to(expected, saved.round());
        EXPECT_GE(saved.round(), 10);
        EXPECT_EQ(saved, expected);
    }
}

TEST_F(Checkpoints, SurviveBeingKilledAtRandomMoments) {
    save(generate({600, 600}), "start.pbm");
    const std::string unbroken = out("grove run start.pbm --json -o end.pbm; cksum <end.pbm");
    Dice dice(1);
    for (const std::string file : {"saved.pbm", "saved.rle"}) {
        const std::string resume =
            "grove run " + file + " --kernel scalar --checkpoint-every 0 --checkpoint " + file;
        expect_failure("grove run start.pbm --max-rounds 1 --checkpoint " + file, 3, "saved round 1");
        Int round = 1;
        int kills = 0;
        for (int attempt = 0; attempt < 200 && (attempt < 10 || round == 1); ++attempt) {
            const std::string seconds =
                to_string(static_cast<double>(dice.between(5, 50 + 5 * attempt)) / 1000);
            kills +=
                sh(resume + " & sleep " + seconds + "; kill -9 $!; wait $!").status == 128 + SIGKILL ? 1 : 0;
            const Int now = load(file).round();
            EXPECT_GE(now, std::exchange(round, now));
        }
        EXPECT_GT(kills, 0);
        EXPECT_GT(round, 1);
        EXPECT_EQ(out("grove run " + file + " --json -o end.pbm; cksum <end.pbm"), unbroken);
    }
}

// The run is held still in the middle of its last save, for longer than a finger takes.
// If the save ends before it is seen, the run is started again.
TEST_F(Checkpoints, ASecondCtrlCAbandonsTheSave) {
    expect_failure(
        "while ((SECONDS < 120)); do rm -f answers; echo earlier >saved.rle\n"
        "  env --default-signal grove --generate 12000 --overwrite --checkpoint saved.rle >answers &\n"
        "  await answers; kill -INT $!\n"
        "  while kill -0 $! && ((SECONDS < 120)) && ! [ -s .grove-*.tmp ]; do :; done\n"
        "  kill -STOP $! && sleep 0.2 && [ -s .grove-*.tmp ] && break\n"
        "  kill -9 $!; wait $!\n"
        "done; kill -INT $!; kill -CONT $!; wait $!",
        128 + SIGINT, "saved.rle is as it was");
    EXPECT_EQ(read_file("saved.rle"), "earlier\n");
    EXPECT_EQ(out("ls -A | grep -c '^.grove' || true"), "0\n");
}

}  // namespace
}  // namespace grove::testing
