// Laying one chain over one cluster of unrest.
#pragma once

#include "engine/chains/chains.hpp"

namespace grove::detail {

// Unrest with still ground all around it.
struct Cluster {
    std::span<Box> pairs;
    Box hull;
    Box region;  // shares no tile with another cluster's
    Box elves;   // outside this there is no elf, and no other cluster's can come
};

struct Margins {
    Int turn_rounds, slack;

    [[nodiscard]] Int halo() const { return halo_for(turn_rounds); }
    [[nodiscard]] Int rim() const { return spread_in(turn_rounds); }
    [[nodiscard]] Int whole() const { return rim() + slack; }
};

// Adds up to `count` links of one size.
void lay_chain(const Cluster& cluster, Int count, Margins margins, const Brief& brief, Counted<Link>& links);

}  // namespace grove::detail
