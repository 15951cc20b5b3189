// A piece of the grove, and one turn on it: rows in, several rounds in cache, rows out.
//
//     +-- window -------------------+    The window is read. It reaches into the neighbouring cells, where
//     |    +-- target ---------+    |    it goes wrong by three tiles a round. Only the target, the part in
//     |    |   +-----------+   |    |    the piece's own cell, is written back.
//     |    |   |  private  |   |    |
//     |    |   +-----------+   |    |    Neighbours read the target's border during the same turn, so that
//     |    +-------------------+    |    part waits in a stash until all have played. The private part goes
//     +-----------------------------+    straight back, and no second copy of the grove is needed.
#pragma once

#include <array>

#include "grove/detail/bitset.hpp"
#include "kernel.hpp"

namespace grove::detail {

struct Piece {
    Box window;
    Box target;
    Box private_part;  // whole words of the target that no other piece reads

    // The rest of the target, in whole words: above, below, left and right. Any may be empty.
    [[nodiscard]] std::array<Box, 4> borders() const;
    [[nodiscard]] Int stash_words() const;
};

// The smallest sheet that holds `window`, as a box with the same top left corner.
Box sheet_around(Box window, const simd::Kernel& kernel);

// The working memory that `play_piece` needs.
Int workspace_words(Box window, const simd::Kernel& kernel);

struct PieceJob {
    Int rounds_before;
    Int rounds;
    bool stop_at_rim;
    Word* workspace;
    Word* stash;
};

simd::Outcome play_piece(Bitset& bits, const Piece& piece, const simd::Kernel& kernel, const PieceJob& job);

void write_borders(Bitset& bits, const Piece& piece, const Word* stash);

}  // namespace grove::detail
