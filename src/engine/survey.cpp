#include "engine/survey.hpp"

#include <algorithm>
#include <bit>

namespace grove::detail {
namespace {

// Runs with fewer still words between them would end up in one piece anyway.
constexpr Int kLeastGapWords = 3;

// Joins `box` to the last one if that takes in next to no still ground.
void add(std::vector<Box>& boxes, Box box) {
    if (!boxes.empty()) {
        const Box joined = boxes.back() | box;
        if (joined.area() - boxes.back().area() - box.area() <= box.area() / 16) {
            boxes.back() = joined;
            return;
        }
    }
    boxes.push_back(box);
}

// Whether one row has pairs all the way across, give or take the margins of a piece. The rest of its strip
// then need not be fetched from memory: calling a little still ground busy changes no result.
bool busy_right_across(const Word* row, Int pitch, Int words, const simd::Kernel& kernel, Word* pairs) {
    constexpr Int kMarginWords = 2;
    if (words < 16 * kMarginWords) return false;  // the margins would be too large a share
    kernel.find_pairs(row, pitch, words, 1, pairs);
    return std::count(pairs, pairs + words, Word{0}) <= kMarginWords;
}

}  // namespace

std::vector<Box> find_busy_ground(const Bitset& bits, Box region, const simd::Kernel& kernel,
                                  Int strip_height) {
    region = whole_words(region) & bits.frame();
    if (region.empty()) return {};
    const Int words = region.width() / kWordBits;
    const Buffer memory(words + simd::kWidestVectorBytes / Int{sizeof(Word)});
    Word* const pairs = memory.data();

    std::vector<Box> busy;
    for (Int top = region.top; top < region.bottom; top += strip_height) {
        const Int bottom = std::min(top + strip_height, region.bottom);
        const Word* const first_row = bits.word(region.left, top);
        if (busy_right_across(first_row, bits.pitch(), words, kernel, pairs)) {
            add(busy, {region.left - 1, top, region.right + 1, bottom + 1});
            continue;
        }

        kernel.find_pairs(first_row, bits.pitch(), words, bottom - top, pairs);
        for (Int word = 0; word < words; ++word) {
            if (pairs[word] == 0) continue;
            const Int first = word;
            Int last = word;
            for (; word < words && word - last <= kLeastGapWords; ++word) {
                if (pairs[word] != 0) last = word;
            }
            word = last;
            // The second elf of a pair may stand one tile to either side, or one below.
            const Int left = region.left + first * kWordBits + std::countr_zero(pairs[first]) - 1;
            const Int right = region.left + (last + 1) * kWordBits - std::countl_zero(pairs[last]) + 1;
            add(busy, {left, top, right, bottom + 1});
        }
    }
    return busy;
}

}  // namespace grove::detail
