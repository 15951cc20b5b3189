// What the library sees of an instruction set: a table of functions over plain memory.
//
// A kernel plays ground in its own bit order, the *sheet*: a grid of vectors, `columns` wide and `lines`
// high. The *lanes* of a vector lie side by side on the ground, and each is cut into 64 *bands*, one for each
// bit:
//
//     tile (x, y) of a lane is bit y / lines of that lane in vector [x][y % lines]
//
// So all eight neighbours of a vector's tiles are the same bits of the eight vectors around it, and a round
// needs no shifts except at the *seams*, where the grid wraps into the next band or the next lane. A lane may
// lie some bands higher or lower than the one before it, which lets a sheet follow ground that runs aslant.
#pragma once

#include <cstddef>
#include <cstdint>

namespace grove::simd {

using Word = std::uint64_t;
using Index = std::int64_t;

inline constexpr Index kWordBits = 64;
inline constexpr Index kMostLanes = 8;

// An elf's fate depends on a rival two tiles away, and the rival's hope on its own neighbours.
inline constexpr Index kReach = 3;

inline constexpr Index kMinLines = 2;
inline constexpr Index kMinColumns = 3;
inline constexpr Index kWorkingColumns = 9;

inline constexpr int kDensityBits = 16;

struct Sheet {
    // Aligned vectors, column after column. There is room for `kWorkingColumns` before the first, and for one
    // more after the last, rounded up to a multiple of 64.
    Word* tiles;
    Index columns;
    Index lines;

    // The bands by which each lane lies below or above the one before it. One of the two is 0.
    Word lower[kMostLanes];
    Word higher[kMostLanes];

    // The sheet's own tiles are those in both masks: a vector for each column, and one for each line.
    const Word* own_columns;
    const Word* own_lines;
};

struct Kernel {
    const char* name;
    Index lanes;

    // Between a sheet and rows of words, in place and in either direction. Word `64 * lines * w + y` of a
    // lane holds its tiles from (64 * w, y) eastwards.
    void (*transpose)(const Sheet& sheet);

    // Plays `rounds` rounds. Returns the last that began with a pair of neighbours on its own tiles, or 0.
    Index (*play)(const Sheet& sheet, Index rounds_before, Index rounds);

    // Both set a vector for each column to the bands in which they find something on the sheet's own tiles. A
    // pair is found at the top left of the two by two tiles that hold it. Returns whether any is in `rim`.
    bool (*find_pairs)(const Sheet& sheet, const Word* rim, Word* bands);
    void (*find_changes)(const Sheet& sheet, const Word* earlier_tiles, Word* bands);

    // Turns `width` characters into bits, the first in the lowest. Returns the number of elves, or -1 if any
    // is not '#' or '.'.
    Index (*parse_row)(const char* text, Index width, Word* row);

    // Words of a random map, counted through all of its rows. `density` is in steps of 2 ^ -kDensityBits.
    void (*random_words)(Word seed, unsigned density, Index first_word, Index count, Word* words);

    Index (*count)(const Word* first, Index words);
};

}  // namespace grove::simd
