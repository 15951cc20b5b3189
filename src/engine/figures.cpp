#include "engine/workshop.hpp"

namespace grove::detail {

// Each side of the grove's box is moved in, line by line, until it has a still elf or is inside every tally's
// box. A side moves by at most a tile a round, so that takes no more lines than the plan had rounds.
void add_still_elves(std::span<Tally> tallies, const Bitset& bits, std::span<const Box> own) {
    if (tallies.empty()) return;
    const Box all = bits.bounds();
    Box still = all, always = tallies.front().bounds;
    for (const Tally& tally : tallies) always = always & tally.bounds;

    const auto is_bare = [&](Box line) {
        Int elves = bits.count(line);
        for (const Box box : own) elves -= bits.count(box & line);
        return elves == 0;
    };
    while (still.top < always.top && is_bare({all.left, still.top, all.right, still.top + 1})) ++still.top;
    while (still.left < always.left && is_bare({still.left, all.top, still.left + 1, all.bottom}))
        ++still.left;
    while (still.bottom > always.bottom && is_bare({all.left, still.bottom - 1, all.right, still.bottom}))
        --still.bottom;
    while (still.right > always.right && is_bare({still.right - 1, all.top, still.right, all.bottom}))
        --still.right;

    // Only the sides that met a still elf count.
    for (Tally& tally : tallies) {
        Box& box = tally.bounds;
        if (still.top < always.top) box.top = std::min(box.top, still.top);
        if (still.left < always.left) box.left = std::min(box.left, still.left);
        if (still.bottom > always.bottom) box.bottom = std::max(box.bottom, still.bottom);
        if (still.right > always.right) box.right = std::max(box.right, still.right);
    }
}

}  // namespace grove::detail
