// A piece in the kernel's bit order, and what can be done with it there.
#pragma once

#include "engine/figures.hpp"
#include "engine/shape.hpp"
#include "engine/unrest.hpp"

namespace grove::detail {

class Sheet {
public:
    // A sheet that `remembers` has room for a copy of its tiles, to find changes or to count movers.
    static Int words_needed(const Shape& shape, bool remembers);

    // It keeps `piece` and `shape`, and no copies.
    Sheet(const Piece& piece, const Shape& shape, const simd::Kernel& kernel, Word* memory);

    // Calls `fill(window, part)` for all of its ground. The window starts out empty.
    template <class Fill>
    void pack(Fill fill) {
        std::fill_n(rows_.tiles, word_ceil(rows_.columns) * shape_.lines * shape_.lanes, 0);
        for_each_slice(piece_.ground, fill);
        finish_packing();
    }

    // Makes rows of it again, which is the end of playing it.
    void unpack();

    // Then writes the part of its own ground that lies between two columns.
    void write_to(Bitset& bits, Int left = kEverywhere.left, Int right = kEverywhere.right);

    // Adds its own ground to the tallies of the rounds that have one.
    // With a rim, it stops once that is reached.
    simd::Played play(Int rounds_before, Int rounds, std::span<Tally> tallies,
                      const simd::RimView* rim = nullptr);

    void find_pairs(Unrest& pairs);

    void remember();
    void find_changes(Unrest& changes);  // since then

    // The words of column x in that strip, one for each line and `lanes` apart.
    [[nodiscard]] Word* column(Int strip, Int x) const {
        return view_.tiles + (x - shape_.frame(strip).left) * shape_.lines * shape_.lanes +
               shape_.lane_of(strip);
    }
    void tiles_changed() { kernel_.join_lanes(view_), remembered_round_ = kNoRound; }

    [[nodiscard]] const simd::SheetView& view() const { return view_; }

private:
    static constexpr Int kNoRound = -1;

    // Calls `visit(window, slice)` for all of `part`, while the sheet is in rows.
    //
    // A cache line holds a word of every lane.
    // So it goes through all strips with as many rows at a time as fit the first-level cache.
    template <class Visit>
    void for_each_slice(Box part, Visit visit) {
        constexpr Int kCachedWords = 4096;
        const Int lanes = shape_.lanes, height = shape_.lines * kWordBits;
        if (is_staged()) return visit(Window{stage(), rows_.tiles, lanes, 1}, part);

        const Int step = std::max(word_floor(kCachedWords / (lanes * words_for(shape_.columns))), kWordBits);
        for (Int y = 0; y <= height; y += step) {
            for (Int i = 0; i < shape_.strip_count; ++i) {
                const Box frame = shape_.frame(i);
                const Int top = word_floor(frame.top + y);
                const Box slice = part & shape_.ground_of(i) & Box{frame.left, top, frame.right, top + step};
                if (!slice.empty())
                    visit(Window{frame, rows_.tiles + shape_.lane_of(i), lanes, height * lanes}, slice);
            }
        }
    }

    // Narrow strips would each take a shifted copy of the same few words. So a level sheet with no more words
    // in a row than lanes is transposed on a *stage*, with one whole word in each lane,
    // and its columns are then dealt out.
    [[nodiscard]] bool is_staged() const { return rows_.tiles != view_.tiles; }
    [[nodiscard]] Box stage() const;
    template <class Visit>
    void for_each_staged_word(Visit visit);

    void finish_packing();
    void mark_own_tiles();
    void report(Int size, Unrest& unrest) const;
    [[nodiscard]] Box own_bounds() const;

    const Piece& piece_;
    const Shape& shape_;
    const simd::Kernel& kernel_;
    simd::SheetView view_{}, rows_{};  // the second is what is transposed
    simd::Survey survey_{};
    simd::Census census_{};
    Word *own_columns_, *own_lines_, *earlier_;
    Int remembered_round_ = kNoRound;
};

// Into how many parts a band is divided: single lines in a short sheet, and else groups of seven or more.
inline Int parts_of_a_band(const Shape& shape) {
    constexpr Int kLeastLines = 7;
    return shape.is_short() ? shape.lines : std::clamp<Int>(shape.lines / kLeastLines, 1, simd::kMostParts);
}

}  // namespace grove::detail
