// The clock's readings are made up here, so nothing is timed.
#include "engine/chains/pace.hpp"

#include <gtest/gtest.h>

namespace grove::detail {
namespace {

Chains chain_on(int threads) {
    static Budget budget({});
    const Link link{.piece = {}, .shape = {.lanes = 4, .columns = 100, .lines = 10}, .joins_west = true};
    return {Counted<Link>(to_size(threads), link, budget), 2, 100, threads};
}

int threads_after(const Timing& timing) {
    Pace pace;
    pace.learn(chain_on(2), timing);
    return pace.most_threads();
}

TEST(Pace, KeepsThreadsThatWorkSideBySide) {
    EXPECT_EQ(threads_after({.seconds = 0.1, .of_links = {0.09, 0.08}}), kMaxThreads);
    EXPECT_EQ(threads_after({.seconds = 0.1, .of_links = {0.09, 0.01}}), kMaxThreads);
}

TEST(Pace, DropsThreadsThatArePutAside) {
    EXPECT_EQ(threads_after({.seconds = 0.1, .stalled = 0.06, .of_links = {0.09, 0.08}}), 1);
}

TEST(Pace, DropsThreadsThatShareACore) {
    EXPECT_EQ(threads_after({.seconds = 0.1, .of_links = {0.05, 0.05}}), 1);
}

TEST(Pace, TriesMoreThreadsAgainAfterARest) {
    Pace pace;
    pace.learn(chain_on(2), {.seconds = 0.1, .of_links = {0.05, 0.05}});
    pace.learn(chain_on(1), {.seconds = 0.01, .of_links = {0}});
    EXPECT_EQ(pace.most_threads(), 1);
    pace.learn(chain_on(1), {.seconds = 3, .of_links = {0}});
    EXPECT_EQ(pace.most_threads(), kMaxThreads);
}

}  // namespace
}  // namespace grove::detail
