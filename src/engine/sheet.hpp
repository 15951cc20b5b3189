// A piece in the kernel's bit order, and all that can be done with it there.
#pragma once

#include <span>
#include <vector>

#include "bitset/window.hpp"
#include "engine/plan.hpp"

namespace grove::detail {

// Where a sheet found unrest in a few columns of one lane. Helpers report in these, which needs no
// allocation.
struct Sighting {
    Int left, right, top;
    Word bands;
};

Int most_sightings(const Piece& piece);

// Turns one piece's sightings into boxes. Each tile seen stands for `size` by `size` tiles.
void add_boxes(std::span<const Sighting> sightings, const Piece& piece, Int size, std::vector<Box>& boxes);

class Sheet {
public:
    // The memory that a piece of this plan needs. A multiple of a cache line.
    static Int words_needed(const Piece& piece, const Plan& plan);

    Sheet(const Piece& piece, const Plan& plan, const simd::Kernel& kernel, Word* memory);

    // Calls `fill(window, part)` for all of the piece's ground, a few rows at a time.
    template <class Fill>
    void pack(Fill fill) {
        std::fill_n(sheet_.tiles, tile_words(), 0);
        for_each_slice(piece_.ground, fill);
        kernel_.transpose(sheet_);
        set_masks();
    }

    // Calls `store(window, part)` for the piece's own ground. The sheet is of no more use.
    template <class Store>
    void unpack(Store store) {
        kernel_.transpose(sheet_);
        for_each_slice(piece_.own, store);
    }

    // Returns the last of the rounds that began with a pair on the piece's own ground, or 0.
    Int play(Int rounds_before, Int rounds) { return kernel_.play(sheet_, rounds_before, rounds); }

    // Returns whether one is in the rim.
    bool find_pairs() { return kernel_.find_pairs(sheet_, rim_, bands_); }

    void remember() { std::copy_n(sheet_.tiles, tile_words(), earlier_); }
    void find_changes() { kernel_.find_changes(sheet_, earlier_, bands_); }

    // What the last of those two found.
    void report(std::vector<Sighting>& sightings) const;

    // The columns that are a neighbour's halo. Each turn has its own copy, so that the neighbour can take the
    // last turn's while this one's are made.
    void offer_borders(Int turn);
    void take_borders(const Sheet* west, const Sheet* east, Int turn);

private:
    enum Side { West, East };

    // All lanes of some rows together, so that a cache line of the sheet is used up while it is near.
    template <class Visit>
    void for_each_slice(Box part, Visit visit) {
        const Int height = piece_.lines * kWordBits;
        const Int first =
            word_floor(piece_.tops[0]) - piece_.tops[0];  // a level sheet's slices are the bitset's
        for (Int y = first; y < height; y += kWordBits) {
            for (Int i = 0; i < piece_.lanes; ++i) {
                const Box lane = piece_.lane(i);
                const Box slice =
                    part & lane & Box{lane.left, lane.top + y, lane.right, lane.top + y + kWordBits};
                if (!slice.empty())
                    visit(Window{lane, sheet_.tiles + i, piece_.lanes, height * piece_.lanes}, slice);
            }
        }
    }

    [[nodiscard]] Int tile_words() const { return word_ceil(piece_.columns) * piece_.lines * piece_.lanes; }
    [[nodiscard]] Word* border(Side side, Int turn) const;
    void take_border(const Sheet& from, Side side, Int first_x, Int turn);

    void set_masks();
    void add_to_columns(Word* masks, Int lane, Int left, Int right, Word bands) const;
    void keep_pairs_inside(Box lane);

    const Piece& piece_;
    const Plan& plan_;
    const simd::Kernel& kernel_;
    simd::Sheet sheet_{};
    Word *own_columns_, *own_lines_, *rim_, *bands_;
    Word* earlier_;  // or, in a chain, the borders
};

}  // namespace grove::detail
