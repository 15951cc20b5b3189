// The grove: where the elves stand, and after which round.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "grove/box.hpp"
#include "grove/options.hpp"

namespace grove {

namespace detail {
class State;
}

/// Elves on endless ground, one bit a tile where there are any. A value: copies are independent.
class Grove {
public:
    class Iterator;

    Grove() noexcept;
    explicit Grove(std::span<const Point> elves, const Options& options = {});

    /// From the rows of `box` as `read` gives them.
    /// `fill(part, words)` is asked for a few at a time, from the top.
    static Grove from_rows(Box box, const std::function<void(Box part, std::span<std::uint64_t> words)>& fill,
                           const Options& options = {});

    /// A copy. The memory limit has to hold both.
    Grove(const Grove& other, const Options& options);

    Grove(const Grove& other);
    Grove(Grove&& other) noexcept;
    Grove& operator=(const Grove& other);
    Grove& operator=(Grove&& other) noexcept;
    ~Grove();

    [[nodiscard]] bool at(Point tile) const { return (word_at(tile) & 1) != 0; }

    /// 64 tiles from `first` eastwards, `first` in the lowest bit.
    [[nodiscard]] std::uint64_t word_at(Point first) const;

    /// The same in bulk: the rows of `box`, each in `(box.width() + 63) / 64` words, with unused bits zero.
    void read(Box box, std::span<std::uint64_t> words) const;
    [[nodiscard]] static constexpr std::size_t words_to_read(Box box) {
        return box.empty() ? 0 : static_cast<std::size_t>((box.width() + 63) / 64 * box.height());
    }

    /// Boxes that hold every elf, or every one `within` a box, and little else. They come in reading order,
    /// and those that share a row share all of them.
    [[nodiscard]] std::vector<Box> occupied(std::optional<Box> within = {}) const;

    /// Grows as needed, on any side.
    void set(Point tile, bool elf = true);

    [[nodiscard]] Int elves() const;
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Int empty_tiles() const { return bounds().area() - elves(); }

    /// Whether no two elves are neighbours, so that none will ever move again.
    [[nodiscard]] bool is_still() const;

    /// The memory that it holds: a bit for each tile near an elf, and some room to grow.
    [[nodiscard]] Int bytes() const;

    /// The last round in which an elf moved. It decides which direction comes first in the next.
    [[nodiscard]] Int round() const;
    void set_round(Int round);

    /// The elves in reading order.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

    /// The same elves in the same places after the same round.
    friend bool operator==(const Grove& a, const Grove& b);

private:
    friend detail::State;
    std::unique_ptr<detail::State> state_;  // null stands for no elf at round 0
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
