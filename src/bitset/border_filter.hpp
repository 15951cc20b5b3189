// Lets through the rows of a map that may be near a side of its bounding box, and drops the inside.
//
// The box is not known until the end, but it only grows. So what lies deep inside the box of the elves seen
// so far lies deep inside the final one too.
// Only the last rows have to wait, since any of them may turn out to be the bottom.
#pragma once

#include <deque>

#include "bitset/bitset.hpp"

namespace grove::detail {

class BorderFilter {
public:
    BorderFilter(Int depth, Bitset& kept, Budget& budget) : depth_(depth), kept_(kept), charge_(budget) {}

    // Rows come from top to bottom. Their memory is swapped for some that is no longer needed.
    void put(Rows& rows);

    // Of the elves so far. Filters that share a map keep less if they tell each other.
    [[nodiscard]] Box seen() const { return seen_; }
    void see(Box elves) { seen_ = seen_ | elves; }

    void finish();

private:
    void let_oldest_through();

    Int depth_;
    Bitset& kept_;
    Box seen_;
    std::deque<Rows> waiting_;
    Charge charge_;  // for the rows that wait
};

}  // namespace grove::detail
