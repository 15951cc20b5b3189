// The grove: where the elves stand, and after which round.
#pragma once

#include <cstddef>
#include <iterator>
#include <span>

#include "grove/box.hpp"
#include "grove/detail/bitset.hpp"

namespace grove {

namespace detail {
struct State {
    Bitset bits;
    Box bounds;
    Int elves = 0;
    Int round = 0;
};
struct Access;
}  // namespace detail

/// Elves on endless ground, one bit a tile. A value: copies are independent.
class Grove {
public:
    class Iterator;

    Grove() = default;
    explicit Grove(std::span<const Point> elves);

    Grove(const Grove& other);
    Grove(Grove&& other) noexcept;
    Grove& operator=(const Grove& other);
    Grove& operator=(Grove&& other) noexcept;
    ~Grove() = default;

    [[nodiscard]] bool at(Point tile) const { return (word_at(tile) & 1) != 0; }

    /// 64 tiles from `first` eastwards, `first` in the lowest bit.
    [[nodiscard]] std::uint64_t word_at(Point first) const;

    /// Grows as needed, on any side, at amortised constant cost for each tile of the box.
    void set(Point tile, bool elf = true);

    [[nodiscard]] Int elves() const { return state_.elves; }
    [[nodiscard]] Box bounds() const { return state_.bounds; }
    [[nodiscard]] Int empty_tiles() const { return bounds().area() - elves(); }

    /// Whether no two elves are neighbours, so that none will ever move again.
    [[nodiscard]] bool is_still() const;

    /// The memory that it holds: a bit for each tile of the box, and some room to grow.
    [[nodiscard]] Int bytes() const { return state_.bits.bytes(); }

    /// The last round in which an elf moved. It decides which direction comes first in the next.
    [[nodiscard]] Int round() const { return state_.round; }
    void set_round(Int round);

    /// The elves in reading order.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

    /// The same elves in the same places after the same round.
    friend bool operator==(const Grove& a, const Grove& b);

private:
    friend detail::Access;
    detail::State state_;
};

class Grove::Iterator {
public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;
    using value_type = Point;
    using difference_type = std::ptrdiff_t;
    using reference = Point;
    using pointer = void;

    Iterator() = default;

    Point operator*() const { return tile_; }
    Iterator& operator++();
    Iterator operator++(int);
    friend bool operator==(const Iterator&, const Iterator&) = default;

private:
    friend Grove;
    Iterator(const Grove& grove, Point from);  // the first elf at or after `from`

    const Grove* grove_ = nullptr;
    Point tile_;
};

}  // namespace grove
