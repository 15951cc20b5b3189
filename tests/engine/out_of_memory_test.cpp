// Each allocation of a job fails in its turn. This replaces `operator new`, and so is a program of its own.
#include <atomic>
#include <cstdlib>

#include "engine/tiny.hpp"

namespace {

std::atomic<long> allocations_left = -1;

void* allocate(std::size_t bytes, std::align_val_t alignment) noexcept {
    void* memory = nullptr;
    const bool fails = allocations_left >= 0 && allocations_left-- == 0;
    return fails || posix_memalign(&memory, static_cast<std::size_t>(alignment), bytes) != 0 ? nullptr
                                                                                             : memory;
}

constexpr std::align_val_t kUsual{alignof(std::max_align_t)};

}  // namespace

void* operator new(std::size_t bytes, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(bytes, alignment);
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(bytes, kUsual);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    if (void* memory = allocate(bytes, alignment)) return memory;
    throw std::bad_alloc();
}
void* operator new(std::size_t bytes) { return operator new(bytes, kUsual); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace grove::testing {
namespace {

void expect_whole_after_each_failure(const Points& elves, Int rounds, int threads, const Tuning& tuning) {
    std::vector<Grove> states{Grove(elves)};
    while (std::ssize(states) <= rounds) play(states.emplace_back(Grove(states.back())), 1);

    const Options options{.threads = threads};
    Int limits = 0;
    for (long spared = 0, left = -1; left < 0; spared += 1 + spared / 64) {
        Grove grove = states.front();
        detail::Engine engine(grove, options, rounds, tuning);
        const std::function<void()> job = [&] {
            allocations_left = spared;
            engine.play_to(rounds - 1);
            engine.play_and_see_who_moves();
            left = allocations_left.exchange(-1);
        };
        try {
            engine.run(job);
        } catch (const LimitError& error) {
            EXPECT_EQ(error.limit(), Limit::Memory);
            EXPECT_FALSE(error.report.kernel.empty());
            ++limits;
        }
        ASSERT_EQ(grove, states.at(static_cast<std::size_t>(grove.round()))) << spared;
        ASSERT_EQ(grove.bounds(), states.at(static_cast<std::size_t>(grove.round())).bounds()) << spared;
    }
    EXPECT_GT(limits, 20);
}

TEST(OutOfMemory, IsALimitAndLeavesTheGroveWhole) {
    const Points elves = random_points({0, 0, 120, 60}, 50, 1) + random_points({300, 250, 320, 256}, 50, 1);
    for (const int threads : {1, 3}) {
        expect_whole_after_each_failure(elves, 12, threads, tiny_chains(2, 1));
        expect_whole_after_each_failure(elves, 12, threads, tiny_long_turns(4, 4000));
    }
    expect_whole_after_each_failure(random_points({0, 0, 260, 260}, 100, 1), 26, 1,
                                    tiny_long_turns(4, 20'000));
}

}  // namespace
}  // namespace grove::testing
