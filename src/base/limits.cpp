#include "base/limits.hpp"

#include "grove/errors.hpp"

namespace grove::detail {

constexpr Box kAllowedGround = Box::of({}).grown(kMaxCoordinate);

bool is_within_limits(Box box) {
    return kAllowedGround.contains(box) && std::max(box.width(), box.height()) <= kMaxSide;
}

Box box_of(std::span<const Point> tiles) {
    if (tiles.empty()) return {};
    Point least = tiles.front(), most = least;
    for (const Point tile : tiles) {
        least = {std::min(least.x, tile.x), std::min(least.y, tile.y)};
        most = {std::max(most.x, tile.x), std::max(most.y, tile.y)};
    }
    const auto clamped = [](Int place) { return std::clamp(place, -kMaxCoordinate - 1, kMaxCoordinate + 1); };
    return {clamped(least.x), clamped(least.y), clamped(most.x) + 1, clamped(most.y) + 1};
}

void check_size(Box box) {
    using std::to_string;
    if (is_within_limits(box)) return;
    if (!kAllowedGround.contains(box))
        throw LimitError(Limit::Size, "the grove would lie further than " + to_string(kMaxCoordinate) +
                                          " tiles from the origin");
    throw LimitError(Limit::Size, "the grove would be " + to_string(box.width()) + "x" +
                                      to_string(box.height()) + " tiles; the longest side allowed is " +
                                      to_string(kMaxSide));
}

}  // namespace grove::detail
