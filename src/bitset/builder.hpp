// Collects the rows of one map, from a reader or the generator, on one thread or several.
#pragma once

#include <deque>

#include "bitset/bitset.hpp"
#include "bitset/border_filter.hpp"
#include "grove/state.hpp"
#include "system/resources.hpp"

namespace grove::detail {

class Builder {
public:
    // With a `border_depth`, only the elves that near to the sides of the bounding box are sure to be kept.
    explicit Builder(Resources& resources, std::optional<Int> border_depth = {});

    // The map lies in `box`, and `members` of a team will bring it.
    // Throws `LimitError` if it is known to be `dense` and cannot fit.
    void expect(Box box, int members = 1, bool dense = false);

    // Each member brings its rows from top to bottom.
    // `rows` is left with some memory, to be `reset` and used again.
    void put(Rows& rows, Int elves, int member = 0);

    // In any order, and so all are kept. Returns the first whose tile had an elf already, if any.
    const Point* put(std::span<const Point> elves);

    // Tells each member where the others have found elves, or it would keep its first rows as a top border.
    // Not while they bring rows.
    void share_bounds();

    // Forgets all rows.
    void restart();

    // Of all that was put, whether kept or not.
    [[nodiscard]] Int elves() const;

    Grove finish(Int round);

private:
    struct alignas(128) Part {
        explicit Part(Budget& budget) : bits(budget) {}

        Bitset bits;
        std::optional<BorderFilter> filter;
        Box extent;
        Int elves = 0;
    };

    void add_part();

    Resources& resources_;
    std::optional<Int> border_depth_;
    Box expected_;
    std::deque<Part> parts_;
};

}  // namespace grove::detail
