#include "grove/detail/bitset.hpp"

#include <bit>

#include "kernel.hpp"

namespace grove::detail {
namespace {

// Odd, so that a walk down a column does not keep hitting the same cache sets.
Int pitch_for(Box frame) { return (whole_words(frame).width() / kWordBits + 1) | 1; }

Int words_in(Box frame) {
    return 1 + (frame.height() + 1) * pitch_for(frame) + simd::kWidestVectorBytes / Int{sizeof(Word)};
}

bool any_elf(const Word* first, Int words) {
    Word any = 0;
    for (Int i = 0; i < words; ++i) any |= first[i];
    return any != 0;
}

}  // namespace

Int Bitset::bytes_for(Box frame) { return frame.empty() ? 0 : words_in(frame) * Int{sizeof(Word)}; }

// The old rows are given back as they are copied, so growing does not need the memory twice.
void Bitset::reframe(Box frame, Box kept) {
    constexpr Int kWordsBetweenDiscards = Int{1} << 18;
    Bitset next;
    next.memory_ = Buffer(words_in(frame));
    next.frame_ = whole_words(frame);
    next.pitch_ = pitch_for(frame);

    kept = whole_words(kept) & frame_;
    const Int words = kept.width() / kWordBits;
    for (Int y = kept.top, undiscarded = 0; y < kept.bottom && words > 0; ++y) {
        const Word* row = word(kept.left, y);
        if (any_elf(row, words)) std::copy_n(row, words, next.word(kept.left, y));
        if (undiscarded += pitch_; undiscarded >= kWordsBetweenDiscards) {
            memory_.discard_before(row);
            undiscarded = 0;
        }
    }
    *this = std::move(next);
}

void Bitset::fill(Point first, Int length) {
    const Box run{first.x, first.y, first.x + length, first.y + 1};
    for (Int x = word_floor(run.left); x < run.right; x += kWordBits) *word(x, run.top) |= columns_of(run, x);
}

Box Bitset::bounds_within(Box box) const {
    box = whole_words(box) & frame_;
    if (box.empty()) return {};
    const auto row_is_empty = [&](Int y) { return !any_elf(word(box.left, y), box.width() / kWordBits); };
    const auto column = [&](Int x) {
        Word any = 0;
        for (Int y = box.top; y < box.bottom; ++y) any |= *word(x, y);
        return any;
    };

    while (!box.empty() && row_is_empty(box.top)) ++box.top;
    if (box.empty()) return {};
    while (row_is_empty(box.bottom - 1)) --box.bottom;

    Word first = 0, last = 0;
    while ((first = column(box.left)) == 0) box.left += kWordBits;
    while ((last = column(box.right - 1)) == 0) box.right -= kWordBits;
    return {box.left + std::countr_zero(first), box.top, box.right - std::countl_zero(last), box.bottom};
}

}  // namespace grove::detail
