// Boxes that hold all of something, such as every pair of neighbours, and little else.
#pragma once

#include <numeric>

#include "bitset/bitset.hpp"
#include "kernel.hpp"

namespace grove::detail {

// Unrest that is closer than this would end up in one piece anyway.
inline constexpr Int kLeastGap = 32;

inline Box hull_of(std::span<const Box> boxes) {
    return std::reduce(boxes.begin(), boxes.end(), Box{}, std::bit_or{});
}

inline Int total_area(std::span<const Box> boxes) {
    return std::transform_reduce(boxes.begin(), boxes.end(), Int{0}, std::plus{},
                                 [](Box box) { return box.area(); });
}

class Unrest {
public:
    explicit Unrest(Budget& budget) : boxes_(budget) {}

    // A plan takes time for each box, so one that goes on where the last ended is joined to it.
    void add(Box box) {
        if (boxes_.empty() || !continues_east(boxes_.back(), box)) return boxes_.push_back(box);
        boxes_.back() = boxes_.back() | box;
    }

    // For a plan that is under way, and must not fail. Without memory, the boxes are only no longer known.
    void note(Box box) noexcept try {
        if (known_) add(box);
    } catch (...) {
        forget();
    }

    void take_over(Unrest& other) noexcept {
        if (!other.known_) forget();
        for (const Box box : other.boxes_) note(box);
        other.restart();
    }

    void restart() noexcept { boxes_.clear(), known_ = true; }
    void forget() noexcept { boxes_ = Boxes(boxes_.get_allocator()), known_ = false; }

    [[nodiscard]] bool is_known() const { return known_; }
    [[nodiscard]] std::span<Box> boxes() { return boxes_; }

private:
    static bool continues_east(Box last, Box next) {
        constexpr Int kLowestSheet = simd::kMinLines * kWordBits;
        const bool same_rows = last.top == next.top && last.bottom == next.bottom;
        return last.left <= next.left && !(last.grown(kLeastGap) & next).empty() &&
               (same_rows || (last | next).height() <= kLowestSheet);
    }

    Boxes boxes_;
    bool known_ = true;
};

}  // namespace grove::detail
