// A piece in the kernel's bit order, and what can be done with it there.
#pragma once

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

    // Adds its own ground to the tallies of the rounds that have one. It stops if the rim is reached.
    simd::Played play(Int rounds_before, Int rounds, std::span<Tally> tallies,
                      const simd::RimView* rim = nullptr);

    void find_pairs(Unrest& pairs);  // unless they have been given up

    void remember();
    void find_changes(Unrest& changes);  // since then

    // The words of column x in that part, one for each line and `lanes` apart.
    [[nodiscard]] Word* column(const Part& part, Int x) const {
        return view_.tiles + (x - part.frame.left) * shape_.lines * shape_.lanes + part.lane;
    }
    void tiles_changed() { kernel_.join_strips(view_), remembered_round_ = kNoRound; }

    [[nodiscard]] const simd::SheetView& view() const { return view_; }
    [[nodiscard]] const simd::Kernel& kernel() const { return kernel_; }

private:
    static constexpr Int kNoRound = -1;

    // Calls `visit(window, slice)` for all of `ground`, while the sheet is in rows.
    //
    // A cache line holds a word of every lane.
    // So it goes through all strips with as many rows at a time as fit the first-level cache.
    template <class Visit>
    void for_each_slice(Box ground, Visit visit) {
        constexpr Int kCachedWords = 4096;
        const Int lanes = shape_.lanes, height = shape_.lines * kWordBits;
        if (is_staged()) return visit(Window{stage(), rows_.tiles, lanes, 1}, ground);

        const Int step = std::max(word_floor(kCachedWords / (lanes * words_for(shape_.columns))), kWordBits);
        for (Int y = 0; y <= height; y += step) {
            shape_.for_each_part([&](const Part& part) {
                const Int top = word_floor(part.frame.top + y);
                const Box slice = ground & part.ground & Box{ground.left, top, ground.right, top + step};
                if (!slice.empty())
                    visit(Window{part.frame, rows_.tiles + part.lane, lanes, height * lanes}, slice);
            });
        }
    }

    // Narrow strips would each take a shifted copy of the same few words. So a level sheet with no more words
    // in a row than lanes is transposed on a *stage*, with one whole word in each lane,
    // and its columns are then dealt out.
    [[nodiscard]] bool is_staged() const { return rows_.tiles != view_.tiles; }
    [[nodiscard]] Box stage() const;
    template <class Visit>
    void for_each_staged_word(Visit visit);

    void find_seams();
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

}  // namespace grove::detail
