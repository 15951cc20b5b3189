// Maps for tests, and whole-state comparison.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "grove/grove.hpp"
#include "reference.hpp"

namespace grove::testing {

using Points = std::vector<Point>;

inline const std::string kExample = "....#..\n..###.#\n#...#.#\n.#...##\n#.###..\n##.#.##\n.#..#..\n";
inline const std::string kFiveElves = ".....\n..##.\n..#..\n.....\n..##.\n.....\n";

// Seeded, and the same with every standard library.
class Dice {
public:
    explicit Dice(Int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

    Int between(Int least, Int most) {
        return least + static_cast<Int>(engine_() % static_cast<std::uint64_t>(most - least + 1));
    }

private:
    std::mt19937_64 engine_;
};

// Does not use the library's parser.
Points points_of(std::string_view text, Point corner = {});
Points points_of(const Grove& grove);
Points random_points(Box box, Int percent, Int seed);
Points sorted(Points points);

Reference reference_of(const Grove& grove);

// Every tile, the round, the count and the box.
::testing::AssertionResult same_state(const Grove& grove, const Reference& reference);

// A small grove at a random place and round.
Grove random_grove(Dice& dice);

std::string replaced(std::string text, std::string_view from, std::string_view to);

// The message of the `Expected` error that `action` throws.
template <class Expected, class Action>
std::string error_from(const Action& action) {
    try {
        action();
    } catch (const Expected& error) {
        return error.what();
    }
    return "no error";
}

::testing::AssertionResult contains(std::string_view text, std::string_view part);

// Runs a test on every kernel that this CPU has, with the kernel in its name.
class EveryKernel : public ::testing::TestWithParam<std::string> {
public:
    static std::vector<std::string> available();

protected:
    static Options options(int threads = 1) { return {.kernel = GetParam(), .threads = threads}; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define ON_EVERY_KERNEL(Suite)                                                       \
    class Suite : public EveryKernel {};                                             \
    INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(EveryKernel::available()), \
                             [](const auto& test) { return test.param; })
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace grove::testing
