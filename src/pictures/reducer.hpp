// A picture with more tiles than pixels.
//
// Tiles are counted in square *bins*, and a pixel is a tent-weighted sum of the bins around it. Bins of an
// even side, under a tent of a whole number of bins, pass nothing of a pattern that repeats every two tiles,
// as settled ground does.
#pragma once

#include <map>

#include "planes.hpp"

namespace grove::pictures {

class Reducer {
public:
    Reducer(const Snapshot& snapshot, Box view, double tiles_per_pixel, const std::stop_token& stop);

    void paint(Picture& picture, int first_row, int end_row);

private:
    // A row of bins: how many elves each has, how many of those moved, and how many are stuck.
    // Empty if it has no elf.
    using Bins = std::vector<float>;

    struct Tap {
        Int bin;
        float weight;
    };
    [[nodiscard]] std::vector<Tap> taps_of(int pixel, Int tiles) const;
    [[nodiscard]] Int place_of(Int bin) const;

    const Bins& bins_in_row(Int row);
    void count(const Planes& planes, Int top, Int bottom, Bins& bins);

    const Snapshot& snapshot_;
    Box view_;
    const std::stop_token& stop_;
    Int side_;  // of a bin
    double bins_per_pixel_, radius_;

    // Tiles are counted a byte at a time. Where a byte has several bins, a row keeps all first ones together,
    // then all second ones, and so on, which lets the counting run on whole vectors.
    Int bins_in_a_byte_, pitch_;
    std::map<Int, Bins> rows_;
    std::vector<Word> sums_;
};

}  // namespace grove::pictures
