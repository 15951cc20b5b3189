// Places on the ground. x grows east and y grows south.
#pragma once

#include <algorithm>
#include <cstdint>

namespace grove {

/// A coordinate, a count or a round number.
using Int = std::int64_t;

inline constexpr Int kMaxSide = Int{1} << 26;
inline constexpr Int kMaxCoordinate = 1'000'000'000'000'000;  ///< in either direction; exact in JSON
inline constexpr Int kMaxRound = 1'000'000'000'000'000;

struct Point {
    Int x = 0, y = 0;

    friend auto operator<=>(const Point&, const Point&) = default;
};

/// A rectangle of tiles. `right` and `bottom` are just outside it.
struct Box {
    Int left = 0, top = 0, right = 0, bottom = 0;

    [[nodiscard]] static constexpr Box of(Point tile) { return {tile.x, tile.y, tile.x + 1, tile.y + 1}; }

    [[nodiscard]] constexpr Int width() const { return right - left; }
    [[nodiscard]] constexpr Int height() const { return bottom - top; }
    [[nodiscard]] constexpr Int area() const { return empty() ? 0 : width() * height(); }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }

    [[nodiscard]] constexpr bool contains(Point tile) const {
        return left <= tile.x && tile.x < right && top <= tile.y && tile.y < bottom;
    }
    [[nodiscard]] constexpr bool contains(const Box& other) const {
        return other.empty() || (*this & other) == other;
    }
    [[nodiscard]] constexpr Box grown(Int margin) const {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }

    /// The overlap.
    friend constexpr Box operator&(const Box& a, const Box& b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
    /// The smallest box that holds both.
    friend constexpr Box operator|(const Box& a, const Box& b) {
        if (a.empty()) return b;
        if (b.empty()) return a;
        return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                std::max(a.bottom, b.bottom)};
    }
    friend constexpr bool operator==(const Box&, const Box&) = default;
};

}  // namespace grove
