// A piece in the kernel's bit order, and all that can be done with it there.
#pragma once

#include <span>
#include <vector>

#include "bitset/bitset.hpp"
#include "engine/plan.hpp"
#include "engine/sighting.hpp"

namespace grove::detail {

class Sheet {
public:
    // A multiple of a cache line.
    static Int words_needed(const Piece& piece, const Plan& plan);
    static Int most_sightings(const Piece& piece);

    // `piece` is the one in `plan`, and no copy.
    Sheet(const Piece& piece, const Plan& plan, const simd::Kernel& kernel, Word* memory);

    // Calls `fill(window, part)` for all of its ground, a few rows at a time.
    template <class Fill>
    void pack(Fill fill) {
        std::fill_n(sheet_.tiles, tile_words(), 0);
        for_each_slice(piece_.ground, fill);
        kernel_.transpose(sheet_);
        for_each_guest([](Word& own_lane, Word host_lane) { own_lane = host_lane; });
        set_masks();
    }

    // Makes rows of it again, which is the end of playing it.
    void unpack() {
        for_each_guest([](Word own_lane, Word& host_lane) { host_lane = own_lane; });
        kernel_.transpose(sheet_);
    }

    // Then writes those of its own ground that lie between two columns.
    void write_to(Bitset& bits, Int left = kEverywhere.left, Int right = kEverywhere.right) {
        const Box part = piece_.own & Box{left, piece_.own.top, right, piece_.own.bottom};
        if (!part.empty())
            for_each_slice(part, [&](const Window& lane, Box slice) { bits.write(lane, slice); });
    }

    // Returns the last of the rounds that began with a pair on its own ground, or 0.
    Int play(Int rounds_before, Int rounds) { return kernel_.play(sheet_, survey_, rounds_before, rounds); }

    [[nodiscard]] bool pair_in_rim() const { return kernel_.pair_in_rim(sheet_, survey_); }

    void find_pairs() { kernel_.find_pairs(sheet_, survey_); }
    void remember() { std::copy_n(sheet_.tiles, tile_words(), earlier_); }
    void find_changes() { kernel_.find_changes(sheet_, survey_, earlier_); }

    // What the last of those two found.
    void report(std::vector<Sighting>& sightings) const;

    // The columns that are a neighbour's halo. Each turn has its own copy, so that the neighbour can take the
    // last turn's while this one's are made.
    void offer_borders(Int turn);
    void take_border(const Sheet& neighbour, Int turn);

private:
    enum Side { West, East };

    // All lanes of some rows together, so that a cache line of a large sheet is used up while it is near.
    template <class Visit>
    void for_each_slice(Box part, Visit visit) {
        constexpr Int kCachedWords = 65536;
        const Int height = piece_.lines * kWordBits,
                  step = tile_words() <= kCachedWords ? height + kWordBits : kWordBits;
        for (Int y = 0; y <= height; y += step) {
            for (Int i = 0; i < piece_.strip_count; i += strips_per_word_) {
                const Int last = std::min(i + strips_per_word_, piece_.strip_count) - 1;
                const Box frame = piece_.frame(i) | piece_.frame(last);
                const Int top = word_floor(frame.top + y);
                const Box slice = part & (last > i ? piece_.ground : piece_.ground_in(i)) &
                                  Box{frame.left, top, frame.right, top + step};
                if (!slice.empty())
                    visit(Window{frame, sheet_.tiles + lane_of(i), lanes_, height * lanes_}, slice);
            }
        }
    }

    // Narrow strips that are level pass through the transpose together, as guests in the lane of the first.
    // Calls `visit(own_lane, host_lane)` with both homes of each of their words.
    template <class Visit>
    void for_each_guest(Visit visit) {
        const Int lanes = lanes_, words = piece_.columns * piece_.lines * lanes;
        for (Int i = 0; i < lanes; ++i) {
            const Int place = i % strips_per_word_;
            if (place == 0) continue;
            Word *own = sheet_.tiles + i, *host = own - place + place * words;
            for (Int word = 0; word < words; word += lanes) visit(own[word], host[word]);
        }
    }

    [[nodiscard]] Int lane_of(Int strip) const { return strip & (lanes_ - 1); }
    [[nodiscard]] Int tile_words() const { return word_ceil(piece_.columns) * piece_.lines * lanes_; }

    // The words of column x, `lanes_` apart.
    [[nodiscard]] Word* column(Int strip, Int x) const {
        return sheet_.tiles + (x - piece_.frame(strip).left) * piece_.lines * lanes_ + lane_of(strip);
    }
    [[nodiscard]] Word* border(Side side, Int turn) const;

    void set_masks();
    void set_rim();
    void add_rim(Int left, Int right, Box allowed);

    const Piece& piece_;
    const Plan& plan_;
    const simd::Kernel& kernel_;
    Int lanes_, strips_per_word_;
    simd::Sheet sheet_{};
    simd::Survey survey_{};
    Word *own_columns_, *own_lines_, *rim_;
    Word* earlier_;  // or, in a chain, the borders
};

}  // namespace grove::detail
