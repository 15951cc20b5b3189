#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "engine/engine.hpp"
#include "maps.hpp"
#include "system/team.hpp"

namespace grove::testing {
namespace {

TEST(Threads, EachItemIsDoneOnceAndErrorsReachTheLeader) {
    detail::Team team(4);
    const int members = team.gather(9);
    ASSERT_EQ(members, 4);
    for (Int items = 0; items < 400; ++items) {
        std::vector<int> done(static_cast<std::size_t>(items % 11));
        team.share(items % 11, members,
                   [&](Int item, int /*member*/) { ++done[static_cast<std::size_t>(item)]; });
        EXPECT_EQ(std::ranges::count(done, 1), items % 11);
    }
    const auto fail = [](Int item, int /*member*/) {
        if (item == 3) throw Stopped();
    };
    EXPECT_THROW(team.share(8, members, fail), Stopped);
}

// It can come too late for a job, but not for every one.
bool a_helper_comes() {
    for (int tries = 0; tries < 1000; ++tries) {
        Grove grove = generate({1500, 1500});
        if (play(grove, 200, {.threads = 2}).threads == 2) return true;
    }
    return false;
}

// One whose helpers never come, as when the system has put them aside.
class AbsentTeam : public detail::Team {
public:
    using Team::Team;
    void share(Int items, int /*members*/, const Work& work) override { Team::share(items, 1, work); }
};

TEST(Threads, TheReportCountsThoseThatReallyPlayed) {
    const Options options{.threads = 2};
    Grove small = parse(kExample), large = generate({1500, 1500});
    EXPECT_EQ(play(small, 5, options).threads, 1);
    {
        detail::Engine engine(large, options, 100);
        engine.resources().team = std::make_unique<AbsentTeam>(2);
        EXPECT_EQ(engine.run([&] { engine.play_to(100); }).threads, 1);
    }
    EXPECT_TRUE(a_helper_comes());
}

TEST(Threads, SeparateGrovesRunSideBySide) {
    std::vector<Grove> groves(3, generate({800, 800}));
    Grove alone = groves.front();
    play(alone, 200, {.threads = 1});
    {
        std::vector<std::jthread> threads;
        threads.reserve(groves.size());
        for (Grove& grove : groves) threads.emplace_back([&grove] { play(grove, 200, {.threads = 2}); });
    }
    for (const Grove& grove : groves) EXPECT_EQ(grove, alone);
}

TEST(Fork, TheChildOfAThreadedJobCanPlay) {
    Grove parent = generate({800, 800}), child = parent;
    play(parent, 200, {.threads = 2});
    const pid_t process = fork();
    if (process == 0) {
        alarm(60);
        play(child, 200, {.threads = 2});
        _exit(child == parent && a_helper_comes() ? 0 : 1);
    }
    int status = -1;
    waitpid(process, &status, 0);
    EXPECT_EQ(status, 0);
}

TEST(Threads, ShareTheGenerator) {
    EXPECT_EQ(generate({5001, 5000, 0.3}, {.threads = 3}), generate({5001, 5000, 0.3}, {.threads = 1}));
}

TEST(Threads, ShareALargeText) {
    const Grove grove = generate({3001, 2500});
    const std::string text = to_string(grove);
    for (const int threads : {1, 2, 3}) {
        EXPECT_EQ(parse(text, {}, {.threads = threads}), grove);
        for (const std::size_t row : {2U, 1250U, 2499U}) {
            std::string mixed = text, damaged = text, padded = text;
            mixed.insert(row * 3002 + 3001, "\r");
            EXPECT_EQ(parse(mixed, {}, {.threads = threads}), grove);
            padded.insert(row * 3002, 3002, ' ');  // the rows after it are in step, one row too low
            EXPECT_EQ(parse(padded, {}, {.threads = threads}), grove);
            damaged[row * 3002 + 77] = 'x';
            EXPECT_TRUE(contains(error_from<InputError>([&] { parse(damaged, {}, {.threads = threads}); }),
                                 "map:" + std::to_string(row + 1) + ":78:"));
        }
    }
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

}  // namespace
}  // namespace grove::testing
