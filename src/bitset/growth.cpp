#include "bitset/growth.hpp"

#include <string>

#include "grove/errors.hpp"

namespace grove::detail {
namespace {

// A side that has overflowed gets spare ground in proportion to the size, which makes growth amortised.
// Spare rows are never touched and cost only address space, so they can be more generous than columns.
// The other sides get no more than they have.
Box with_spare_ground(Box needed, Box frame, int halvings) {
    const auto spare = [&](Int had, Int size, Int divisor) {
        constexpr Int kLeast = 64;  // a random map's first hundred rounds, with room for a turn
        const Int plenty = kLeast + size / divisor;
        const Int wanted = frame.empty() ? kLeast : had >= 0 ? std::min(had, plenty) : plenty;
        return wanted >> halvings;
    };
    return {needed.left - spare(needed.left - frame.left, needed.width(), 8),
            needed.top - spare(needed.top - frame.top, needed.height(), 2),
            needed.right + spare(frame.right - needed.right, needed.width(), 8),
            needed.bottom + spare(frame.bottom - needed.bottom, needed.height(), 2)};
}

}  // namespace

void check_size(Box box) {
    if (!Box{-kMaxCoordinate, -kMaxCoordinate, kMaxCoordinate + 1, kMaxCoordinate + 1}.contains(box)) {
        throw LimitError(Limit::Size, "the grove would lie further than " + std::to_string(kMaxCoordinate) +
                                          " tiles from the origin");
    }
    if (std::max(box.width(), box.height()) > kMaxSide) {
        throw LimitError(Limit::Size, "the grove would be " + std::to_string(box.width()) + "x" +
                                          std::to_string(box.height()) +
                                          " tiles; the longest side allowed is " + std::to_string(kMaxSide));
    }
}

void make_room(Bitset& bits, Box needed, MemoryLimit& limit, Int other_bytes) {
    check_size(needed);
    if (bits.frame().contains(needed) && limit.allows(bits.bytes() + other_bytes)) return;

    limit.require(
        Bitset::bytes_for(needed) + other_bytes,
        "a grove of " + std::to_string(needed.width()) + "x" + std::to_string(needed.height()) + " tiles");
    for (int halvings = 0;; ++halvings) {
        const Box frame = with_spare_ground(needed, bits.frame(), halvings);
        if (limit.allows(Bitset::bytes_for(frame) + other_bytes)) return bits.reframe(frame, needed);
    }
}

}  // namespace grove::detail
