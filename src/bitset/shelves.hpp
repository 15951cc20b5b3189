// Finding shelves and blocks: for the bitset's own files.
#pragma once

#include <numeric>

#include "bitset/bitset.hpp"

namespace grove::detail {

template <class Map>
class Bitset::Touched {
public:
    Touched(Map& shelves, Box box)
        : shelves_(shelves),
          box_(box),
          first_(Corner::of({box.left, box.top})),
          at_(box.empty() ? shelves.end() : first_from(shelves.lower_bound(first_))),
          next_(after(at_)) {}

    [[nodiscard]] Touched begin() const { return *this; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return at_ == shelves_.end(); }
    auto& operator*() const { return *at_; }
    void operator++() { at_ = next_, next_ = after(next_); }

    // The blocks below these: next in this loop, or in the one for the next rows of a tall window.
    [[nodiscard]] std::span<const Block> blocks_ahead() const {
        const auto below = next_ != shelves_.end() || box_.height() < kBlockSide ? next_ : std::next(at_);
        return below == shelves_.end() ? std::span<const Block>() : within(below->second, box_);
    }

private:
    using Iterator = decltype(std::declval<Map>().begin());

    [[nodiscard]] Iterator after(Iterator shelf) const {
        return shelf == shelves_.end() ? shelf : first_from(std::next(shelf));
    }

    [[nodiscard]] Iterator first_from(Iterator shelf) const {
        while (shelf != shelves_.end() && shelf->first.top < box_.bottom) {
            const auto [top, left] = shelf->first;
            if (first_.left <= left && left < box_.right) return shelf;
            const Int next_top = left < first_.left ? top : top + kBlockSide;
            if (next_top >= box_.bottom) break;
            shelf = shelves_.lower_bound({next_top, first_.left});
        }
        return shelves_.end();
    }

    Map& shelves_;
    Box box_;
    Corner first_;
    Iterator at_, next_;
};

inline Bitset::Touched<const Bitset::Shelves> Bitset::touched_by(Box box) const { return {shelves_, box}; }
inline Bitset::Touched<Bitset::Shelves> Bitset::touched_by(Box box) { return {shelves_, box}; }

inline std::span<const Bitset::Block> Bitset::within(const Shelf& shelf, Box box) {
    if (box.right <= box.left || shelf.empty()) return {shelf.begin(), shelf.begin()};
    const auto first_from = [&](Int left) {
        // In a shelf without gaps there is nothing to search.
        const Int guess = (left - shelf.front().left) / kBlockSide;
        if (guess <= 0) return shelf.begin();
        if (guess < std::ssize(shelf) && shelf[to_size(guess)].left == left) return shelf.begin() + guess;
        if (shelf.back().left < left) return shelf.end();
        return std::partition_point(shelf.begin(), shelf.end(),
                                    [&](Block block) { return block.left < left; });
    };
    return {first_from(word_floor(box.left)), first_from(word_ceil(box.right))};
}

// Those that have an elf in these rows of a block.
inline Word columns_in(const Word* rows, Int count = kBlockSide) {
    return std::accumulate(rows, rows + count, Word{0}, std::bit_or{});
}

constexpr Box whole_blocks(Box box) {
    return {word_floor(box.left), word_floor(box.top), word_ceil(box.right), word_ceil(box.bottom)};
}

}  // namespace grove::detail
