// The engine's sizes. They change speed and never a result; tests shrink them so that small maps cross
// every kind of border.
#pragma once

#include "grove/box.hpp"

namespace grove::detail {

struct Tuning {
    // Up to this many tiles, playing the whole grove costs less than finding out what sleeps.
    Int small_grove = Int{320} * 320;

    // A piece stays in a core's own cache, and is large enough that its halo is a small part of it.
    Int largest_piece = Int{8} << 20;

    // Width over height, above which a piece is cut upright. Wide pieces have more halo than square ones, but
    // memory delivers long rows faster.
    Int widest_shape = 4;

    // A thread that gets fewer tiles than this loses more to the halo and the hand-over than it gains.
    Int least_share = Int{192} << 10;

    // What planning, packing and surveying a piece cost however small it is, in tiles.
    Int piece_overhead = Int{8} << 10;

    // Above this share of busy ground, margins and packing would cost more than sleeping saves.
    double mostly_busy = 0.55;

    // A turn lasts the square root of this many times the thickness of its pieces.
    double turn_balance = 2.5;

    // Rounds between two looks at what sleeps.
    Int shortest_turn = 16;
    Int longest_turn = 48;

    // The survey reports busy ground in strips of this many rows.
    Int strip_height = 16;
};

}  // namespace grove::detail
