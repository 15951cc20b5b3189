// Turning a state into pixels: whole tiles where they fit, density where they do not.
#pragma once

#include <stop_token>

#include "grove/play.hpp"
#include "picture.hpp"

namespace grove::pictures {

class Painter {
public:
    // Shows `subject` and a little ground around it, with at most `size` pixels a side.
    Painter(Box subject, Int size, std::stop_token stop);

    // Roughly what a painter and an encoder hold together.
    static Int bytes_needed(Box subject, Int size);

    // Valid until the next call.
    const Picture& paint(const Snapshot& snapshot);

private:
    // The tiles that count towards one pixel, along one axis.
    struct Taps {
        Int first;
        std::vector<float> weights;
    };

    static std::vector<Taps> tent_filter(Int tiles, int pixels, double tiles_per_pixel);
    void paint_tiles(const Snapshot& snapshot);
    void paint_density(const Snapshot& snapshot);
    std::vector<float> reduce_row(const Grove& grove, const Taps& rows);

    Box view_;
    std::stop_token stop_;
    Int tile_pixels_ = 0;  // 0 if reduced
    std::vector<Taps> columns_, rows_;
    std::vector<float> column_sums_;
    Picture picture_;
};

}  // namespace grove::pictures
