// The clock's readings are made up here, so nothing is timed.
#include "engine/chains/pace.hpp"

#include <gtest/gtest.h>

namespace grove::detail {
namespace {

using namespace std::chrono_literals;

int threads_after(Timing timing) {
    Pace pace;
    pace.learn(2, timing);
    return pace.most_threads();
}

TEST(Pace, KeepsThreadsThatWorkSideBySide) {
    EXPECT_EQ(threads_after({.whole = 100ms, .playing = 90ms}), kMaxThreads);
}

TEST(Pace, DropsThreadsThatArePutAside) {
    EXPECT_EQ(threads_after({.whole = 100ms, .stalled = 60ms, .playing = 90ms}), 1);
}

TEST(Pace, DropsThreadsThatShareACore) { EXPECT_EQ(threads_after({.whole = 100ms, .playing = 50ms}), 1); }

TEST(Pace, TriesMoreThreadsAgainAfterARest) {
    Pace pace;
    pace.learn(2, {.whole = 100ms, .playing = 50ms});
    pace.learn(1, {.whole = 10ms});
    EXPECT_EQ(pace.most_threads(), 1);
    pace.learn(1, {.whole = 3s});
    EXPECT_EQ(pace.most_threads(), kMaxThreads);
}

}  // namespace
}  // namespace grove::detail
