#include "reference.hpp"

#include <array>
#include <unordered_map>
#include <unordered_set>

namespace grove::testing {
namespace {

struct Hash {
    std::size_t operator()(Point p) const noexcept {
        return static_cast<std::size_t>(p.x) * 0x9e3779b1 + static_cast<std::size_t>(p.y);
    }
};

using Tiles = std::unordered_set<Point, Hash>;

// North, south, west, east. The middle tile of each side is the step.
constexpr std::array<std::array<Point, 3>, 4> kSides{{{{{-1, -1}, {0, -1}, {1, -1}}},
                                                      {{{-1, 1}, {0, 1}, {1, 1}}},
                                                      {{{-1, -1}, {-1, 0}, {-1, 1}}},
                                                      {{{1, -1}, {1, 0}, {1, 1}}}}};

Point proposal(const Tiles& taken, Point elf, Int rounds_before) {
    std::optional<Point> first_free;
    bool has_neighbour = false;
    for (Int i = 0; i < 4; ++i) {
        const auto& side = kSides.at(static_cast<std::size_t>((rounds_before + i) % 4));
        const bool blocked = std::any_of(side.begin(), side.end(), [&](Point d) {
            return taken.contains({elf.x + d.x, elf.y + d.y});
        });
        has_neighbour = has_neighbour || blocked;
        if (!blocked && !first_free) first_free = Point{elf.x + side[1].x, elf.y + side[1].y};
    }
    return has_neighbour ? first_free.value_or(elf) : elf;
}

}  // namespace

void Reference::step() {
    const Tiles taken(elves.begin(), elves.end());
    std::vector<Point> proposals;
    std::unordered_map<Point, int, Hash> votes;
    for (const Point elf : elves) {
        proposals.push_back(proposal(taken, elf, round));
        if (proposals.back() != elf) ++votes[proposals.back()];
    }

    moved.clear();
    for (std::size_t i = 0; i < elves.size(); ++i) {
        if (proposals[i] != elves[i] && votes[proposals[i]] == 1) moved.push_back(elves[i] = proposals[i]);
    }
    if (moved.empty()) {
        settled_at = round + 1;
    } else {
        ++round;
    }
}

void Reference::play_to(Int last_round) {
    while (!settled_at && round < last_round) step();
}

Box Reference::bounds() const {
    Box box;
    for (const Point elf : elves) box = box | Box::of(elf);
    return box;
}

}  // namespace grove::testing
