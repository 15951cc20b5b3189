#include <grove/grove.hpp>
#include <iostream>

#ifdef WITH_PICTURES
#include <grove/pictures.hpp>
#endif

#if defined(__AVX__) || defined(XSIMD_VERSION_MAJOR)
#error "grove's own flags or headers have leaked into its user"
#endif

int main() {
    grove::Grove elves = grove::load("-");
#ifdef WITH_PICTURES
    if (!grove::to_png(grove::paint({0, elves, {}}, elves.bounds(), 64, 64)).starts_with("\x89PNG")) return 1;
#endif
    const grove::Solution solution = grove::solve(elves);
    std::cout << "Part 1: " << solution.part1.value_or(-1) << "\nPart 2: " << solution.part2 << "\n";
}
