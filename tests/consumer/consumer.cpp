#include <grove/grove.hpp>
#include <iostream>

#if defined(__AVX__) || defined(XSIMD_VERSION_MAJOR)
#error "grove's own flags or headers have leaked into its user"
#endif

int main() {
    grove::Grove elves = grove::load("-");
    const grove::Solution solution = grove::solve(elves);
    std::cout << "Part 1: " << solution.part1.value_or(-1) << "\nPart 2: " << solution.part2 << "\n";
}
