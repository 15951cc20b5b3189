// Not part of the API.
#pragma once

#include "grove/box.hpp"
#include "grove/detail/buffer.hpp"

namespace grove::detail {

inline constexpr Int kWordBits = 64;

constexpr Int word_floor(Int x) { return x & -kWordBits; }
constexpr Int word_ceil(Int x) { return word_floor(x + kWordBits - 1); }
constexpr Int words_for(Int tiles) { return word_ceil(tiles) / kWordBits; }
constexpr Box whole_words(Box box) {
    return {word_floor(box.left), box.top, word_ceil(box.right), box.bottom};
}

// The bits of the word that starts at `x` which lie in the columns of `box`.
constexpr Word columns_of(Box box, Int x) {
    const auto below = [](Int count) {
        return count >= kWordBits ? ~Word{0} : (Word{1} << std::max<Int>(count, 0)) - 1;
    };
    return below(box.right - x) & ~below(box.left - x);
}

// Rows of 64-bit words over a movable frame. Column x is bit x mod 64 of its word, wherever the frame is.
// A zero word lies before and after each row, and a zero row and a vector's worth more after the last, so
// that a scan may overshoot.
class Bitset {
public:
    [[nodiscard]] Box frame() const { return frame_; }
    [[nodiscard]] Int pitch() const { return pitch_; }
    [[nodiscard]] Int bytes() const { return bytes_for(frame_); }
    [[nodiscard]] static Int bytes_for(Box frame);

    // The word that holds (x, y).
    [[nodiscard]] Word* word(Int x, Int y) { return memory_.data() + offset(x, y); }
    [[nodiscard]] const Word* word(Int x, Int y) const { return memory_.data() + offset(x, y); }

    // Moves to a new frame. All elves must lie in `kept`, and `kept` in `frame`.
    void reframe(Box frame, Box kept);

    // Sets `length` tiles from `first` eastwards.
    void fill(Point first, Int length);

    // The bounding box of the elves in the words that `box` touches.
    [[nodiscard]] Box bounds_within(Box box) const;

private:
    [[nodiscard]] Int offset(Int x, Int y) const {
        return 1 + (y - frame_.top) * pitch_ + ((x - frame_.left) >> 6);
    }

    Buffer memory_;
    Box frame_;
    Int pitch_ = 0;
};

}  // namespace grove::detail
