#include "maps.hpp"
#include "scratch.hpp"
#include "system/machine.hpp"

namespace grove::testing {
namespace {

// A job that ends early leaves a grove from which the run goes on as if unbroken.
void expect_whole(const Grove& interrupted, Grove start) {
    play_to(start, interrupted.round());
    EXPECT_EQ(interrupted, start);
}

TEST(Limits, TheRoundOfSettlingMustBeAllowed) {
    Grove grove = parse(kExample);
    EXPECT_TRUE(contains(error_from<LimitError>([&] { settle(grove, {.max_rounds = 19}); }), "19 rounds"));
    EXPECT_EQ(grove.round(), 19);
    EXPECT_EQ(settle(grove, {.max_rounds = 20}).settled_at, 20);
}

TEST(Limits, ARoundThatIsPastIsRefused) {
    Grove grove = parse(kExample, {.start_round = 11});
    EXPECT_THROW(play_to(grove, 10), UsageError);
    EXPECT_THROW(play(grove, -1), UsageError);
    EXPECT_FALSE(solve(grove).part1);
}

TEST(Limits, MemoryAtTheStart) {
    EXPECT_TRUE(contains(error_from<LimitError>([] {
                             generate({8192, 8192}, {.max_memory = 1 << 20});
                         }),
                         "needs at least 8.4 MiB"));
}

TEST(Limits, MemoryAsTheGroveGrows) {
    const Grove start = generate({700, 700});
    const Int limit = 360 << 10;
    Grove grove = start;
    EXPECT_TRUE(
        contains(error_from<LimitError>([&] { settle(grove, {.max_memory = limit}); }), "needs at least"));
    EXPECT_GT(grove.round(), 1000);
    EXPECT_LE(grove.bytes(), limit);
    expect_whole(grove, start);
}

TEST(Limits, ProgressShowsAWholeGroveAndCanStopTheRun) {
    const Grove start = generate({2000, 2000});
    for (const int threads : {1, 2}) {
        Grove grove = start;
        const std::stop_source stop;
        const auto progress = [&](const Progress& now) {
            EXPECT_EQ(now.round, grove.round());
            EXPECT_EQ(now.last_round, 50'000);
            expect_whole(grove, start);
            std::stop_source(stop).request_stop();
        };
        EXPECT_THROW(
            play_to(grove, 50'000, {.threads = threads, .stop = stop.get_token(), .progress = progress}),
            Stopped);
        expect_whole(grove, start);
    }
}

TEST(Limits, TheBudgetDoesNotLeakOverManyPlans) {
    Grove grove = generate({150, 150});
    const auto ignore = [](const Snapshot& /*snapshot*/) {};
    EXPECT_EQ(watch(grove, {}, ignore, {.threads = 1, .max_memory = 200 << 10}).settled_at, 2677);
}

TEST(Limits, AJobThatEndsEarlyStillHasItsReport) {
    Grove grove = generate({100, 100});
    try {
        settle(grove, {.max_rounds = 50});
        FAIL();
    } catch (const LimitError& error) {
        EXPECT_GT(error.report.seconds, 0);
        EXPECT_GE(error.report.box_tiles, 50 * 100 * 100);
    }
}

TEST(Limits, MoreMemoryNeverFailsWhereLessWasEnough) {
    const Grove start = generate({2048, 2048}, {.threads = 1});
    for (Int limit = 2 * start.bytes(); limit < 5 * start.bytes(); limit += 20'000) {
        Grove grove = start;
        EXPECT_NO_THROW(play(grove, 9, {.threads = 4, .max_memory = limit})) << limit;
    }
}

TEST(Limits, ScatteredPairsPlayInTwiceTheirMemory) {
    for (const Int apart : {1024, 1003}) {
        Points elves;
        for (Int i = 0; i < Int{200} * 200; ++i)
            elves.insert(elves.end(), {{30 + i % 200 * apart, 30 + i / 200 * apart},
                                       {31 + i % 200 * apart, 30 + i / 200 * apart}});
        Grove grove(elves);
        EXPECT_EQ(settle(grove, {.threads = 2, .max_memory = 2 * grove.bytes()}).settled_at, 4);
    }
}

TEST(Limits, ACopyIsCounted) {
    const Grove grove = generate({2048, 2048});
    EXPECT_THROW(Grove(grove, {.max_memory = grove.bytes() * 3 / 2}), LimitError);
    EXPECT_EQ(Grove(grove, {.max_memory = 3 * grove.bytes()}), grove);
}

using Machine = InScratchFolder;

TEST_F(Machine, MemoryIsTheLeastOfTheMachineAndEveryControlGroup) {
    write_file("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
    EXPECT_EQ(detail::free_memory("."), 8000 * 1024);

    write_file("proc/self/cgroup", "4:memory:/old\n0::/outer/inner\n");
    write_file("sys/fs/cgroup/outer/inner/memory.max", "max\n");
    write_file("sys/fs/cgroup/outer/memory.max", "500000\n");
    write_file("sys/fs/cgroup/outer/memory.current", "450000\n");
    write_file(
        "sys/fs/cgroup/outer/memory.stat",
        "anon 1\nunevictable 99999\ninactive_file 200000\nactive_file 90000\nslab_reclaimable 10000\n");
    EXPECT_EQ(detail::free_memory("."), 350000);
    write_file("sys/fs/cgroup/outer/memory.high", "400000\n");
    EXPECT_EQ(detail::free_memory("."), 250000);

    write_file("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "9000\n");
    write_file("sys/fs/cgroup/memory/old/memory.usage_in_bytes", "3000\n");
    write_file("sys/fs/cgroup/memory/old/memory.stat", "active_file 1\ntotal_active_file 2000\n");
    EXPECT_EQ(detail::free_memory("."), 8000);
}

TEST_F(Machine, LimitsDoNotDependOnTheCallersLocale) {
    struct French : std::numpunct<char> {
        [[nodiscard]] char do_thousands_sep() const override { return ' '; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    write_file("proc/meminfo", "MemAvailable: 8000 kB\n");
    write_file("proc/self/cgroup", "0::/\n");
    write_file("sys/fs/cgroup/cpu.max", "50000 100000\n");
    const std::locale before = std::locale::global({std::locale::classic(), new French});
    EXPECT_EQ(detail::free_memory("."), 8000 * 1024);
    EXPECT_EQ(detail::usable_cores("."), 1);
    std::locale::global(before);
}

TEST_F(Machine, CoresFollowTheQuota) {
    const int all = detail::usable_cores(".");
    write_file("proc/self/cgroup", "0::/\n");
    write_file("sys/fs/cgroup/cpu.max", "max 100000\n");
    EXPECT_EQ(detail::usable_cores("."), all);
    write_file("sys/fs/cgroup/cpu.max", "50000 100000\n");
    EXPECT_EQ(detail::usable_cores("."), 1);
}

}  // namespace
}  // namespace grove::testing
