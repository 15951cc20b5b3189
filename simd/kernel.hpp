// What the library sees of an instruction set: a table of functions over plain memory.
//
// A kernel plays a rectangle of ground in its own bit order, the *sheet*. A sheet is a grid of vectors,
// `lines` high and `columns` wide. The rectangle is cut into 64 bands of rows, one for each bit of a lane,
// and into as many bands of columns as a vector has lanes:
//
//     tile (x, y) is in vector [y % lines][x % columns], lane x / columns, bit y / lines
//
// So all eight neighbours of a vector's tiles are the same bits of the eight vectors around it, and a round
// needs no shifts except where the grid wraps from one band into the next. The rectangle can have almost
// any size, which keeps the lanes full for a puzzle input as well as for a piece of a huge map.
#pragma once

#include <cstddef>
#include <cstdint>

namespace grove::simd {

using Word = std::uint64_t;  // 64 tiles of a row; the lowest bit is the westmost
using Index = std::int64_t;

inline constexpr Index kWordBits = 64;
inline constexpr Index kWidestVectorBytes = 64;

// An elf's fate depends on a rival two tiles away, and the rival's wish on its own neighbours.
inline constexpr Index kReach = 3;

inline constexpr Index kMinLines = 2;
inline constexpr Index kMinColumns = kReach;
inline constexpr Index kGhostColumns = 2 * kReach;
inline constexpr Index kExtraLines = 8;  // two ghost lines, and the working lines of `Grid`

struct Sheet {
    void* memory;  // (lines + kExtraLines) * (columns + kGhostColumns) aligned vectors
    Index lines;
    Index columns;
};

// A few lines of a sheet on their way in or out, as plain rows: for each of the 64 bands, its rows of those
// lines side by side.
struct Rows {
    Word* words;
    Index band_words;  // a whole number of vectors
    Index row_words;
    Index first_bit;  // where the sheet's west edge lies in each row
    Index first_line;
    Index lines;
};

// Half-open, in the sheet's own tiles.
struct Area {
    Index left, top, right, bottom;
};

struct Turn {
    Index rounds_before;  // decides which direction comes first
    Index rounds;
    Area watched;      // where to look for elves with a neighbour
    bool stop_at_rim;  // end early rather than let an elf walk off the sheet
};

struct Outcome {
    Index last_move;  // the last round of the turn that began with two neighbours in the watched area, or 0
    bool reached_rim;
};

struct Kernel {
    const char* name;
    Index lanes;

    // Both use `rows` as working space.
    void (*pack)(Rows rows, Sheet sheet);
    void (*unpack)(Sheet sheet, Rows rows);

    Outcome (*play)(Sheet sheet, const Turn& turn);

    // For each of `words` words, ORs over `height` rows the elves with a neighbour east of or below them.
    // Reads one more row below, and one more word on either side.
    void (*find_pairs)(const Word* first, Index pitch, Index words, Index height, Word* pairs);

    // Turns `width` characters into bits. Returns the number of elves, or -1 if any is not '#' or '.'.
    Index (*parse_row)(const char* text, Index width, Word* row);

    Index (*count)(const Word* first, Index words);
};

}  // namespace grove::simd
