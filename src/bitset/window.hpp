// A rectangle of tiles in someone's own memory, and copying between such.
#pragma once

#include <bit>
#include <cassert>
#include <vector>

#include "base/words.hpp"

namespace grove::detail {

struct Window {
    // Row after row, without gaps.
    static Window of_rows(Box box, Word* words) { return {box, words, words_for(box.width()), 1}; }

    // The word that holds (x, y). The first of each row starts at `box.left`, wherever that is.
    [[nodiscard]] Word* word(Int x, Int y) const {
        assert(box.contains(Point{x, y}));
        return words + (y - box.top) * row_stride + ((x - box.left) >> 6) * word_stride;
    }

    Box box;
    Word* words;
    Int row_stride;
    Int word_stride;
};

// A window that has its own memory. The bits past the end of a row are zero.
struct Rows {
    void reset(Box new_box) {
        box = new_box;
        words.resize(to_size(box.height() * words_for(box.width())));
    }
    [[nodiscard]] Window window() { return Window::of_rows(box, words.data()); }
    [[nodiscard]] Word* row(Int y) { return words.data() + (y - box.top) * words_for(box.width()); }
    void clear_unused_bits() {
        const Int last = words_for(box.width()) - 1;
        for (Int y = box.top; y < box.bottom; ++y)
            row(y)[last] &= bits_between(0, box.width() - last * kWordBits);
    }

    Box box;
    std::vector<Word> words;
};

// How many rows to handle at a time: enough to use whole cache lines of the bitset, in little memory. More
// than 32 would crowd a few sets of the cache where the width is a power of two.
inline Int rows_at_once(Int width) { return std::clamp<Int>((Int{1} << 20) / width, 1, 32); }

// The same word of several rows. A stride that the compiler knows halves the time of a copy.
template <class Stride = Int>
struct WordColumn {
    Word& operator[](Int row) const { return first[row * stride]; }

    Word* first;
    Stride stride{};
};

template <Int Words>
using Fixed = std::integral_constant<Int, Words>;

// Calls `work(stride)`, with a fixed one if it is that of a sheet's lanes.
template <class Work>
[[gnu::always_inline]] inline void with_stride(Int stride, Work work) {
    switch (stride) {
        case 4: return work(Fixed<4>{});
        case 8: return work(Fixed<8>{});
        default: return work(stride);
    }
}

// Sets the bits of `mask` in `to`. Its tiles start at bit `shift` of `west`, and go on in `east`.
template <class From, class To>
[[gnu::always_inline]] inline void splice(WordColumn<From> west, WordColumn<From> east, Int shift, Word mask,
                                          WordColumn<To> to, Int rows) {
    const auto for_each_row = [&](auto tiles) {
        if (mask == ~Word{0}) {
#pragma GCC unroll 8
            for (Int y = 0; y < rows; ++y) to[y] = tiles(y);
        } else {
#pragma GCC unroll 4
            for (Int y = 0; y < rows; ++y) to[y] ^= (to[y] ^ tiles(y)) & mask;
        }
    };
    if (shift == 0) return for_each_row([&](Int y) { return west[y]; });
    const Word from_east = bits_between(0, shift);
    for_each_row([&](Int y) {
        return std::rotr(west[y] ^ ((west[y] ^ east[y]) & from_east), static_cast<int>(shift));
    });
}

// The same from a window: those tiles of `part` that are in the word which starts at `first`. Where they all
// come from one word, it stands in for the other too, and the mask drops the rest.
template <class From, class To>
[[gnu::always_inline]] inline void copy_word(const Window& from, From row_stride, Box part, Point first,
                                             Int shift, WordColumn<To> to, Int rows) {
    const WordColumn<From> west{from.word(std::max(first.x, part.left), first.y), row_stride};
    const WordColumn<From> east{from.word(std::min(first.x + kWordBits, part.right) - 1, first.y),
                                row_stride};
    splice(west, east, shift, columns_of(part, first.x), to, rows);
}

// Copies the tiles of `part` that both windows have, and changes no other.
void copy(const Window& from, const Window& to, Box part);

// The bounding box of its elves. The bits past the end of a row must be zero.
[[gnu::always_inline]] inline Box bounds_of(const Window& window) {
    Box box = window.box;
    const auto row_is_empty = [&](Int y) {
        for (Int x = box.left; x < box.right; x += kWordBits) {
            if (*window.word(x, y) != 0) return false;
        }
        return true;
    };
    const auto column = [&](Int x) {
        Word any = 0;
        for (Int y = box.top; y < box.bottom; ++y) any |= *window.word(x, y);
        return any;
    };

    while (!box.empty() && row_is_empty(box.top)) ++box.top;
    if (box.empty()) return {};
    while (row_is_empty(box.bottom - 1)) --box.bottom;

    Int west = box.left, east = box.left + word_floor(box.width() - 1);
    Word in_west = 0, in_east = 0;
    while ((in_west = column(west)) == 0) west += kWordBits;
    while ((in_east = east == west ? in_west : column(east)) == 0) east -= kWordBits;
    return {west + std::countr_zero(in_west), box.top, east + kWordBits - std::countl_zero(in_east),
            box.bottom};
}

}  // namespace grove::detail
