// What the library sees of an instruction set: a table of functions over plain memory.
//
// A kernel plays ground in its own bit order, the *sheet*: a grid of vectors, `columns` wide and `lines`
// high. The *lanes* of a vector lie side by side on the ground, and each is cut into 64 *bands*,
// one for each bit:
//
//     tile (x, y) of a lane is bit y / lines of that lane in vector [x][y % lines]
//
// So all eight neighbours of a vector's tiles are the same bits of the eight vectors around it, and a round
// needs no shifts except at the *seams*, where the grid wraps into the next band or the next lane.
//
// A lane may lie some bands higher or lower than the one before it, which lets a sheet follow ground that
// runs aslant. And a sheet may be *folded*: east of the last lane the ground goes on in the first, in the
// bands that it has to spare.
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
inline constexpr Index kWorkingColumns = 10;  // with the ghost to the west

inline constexpr int kDensityBits = 16;

// Sheets of up to this many lines have code of their own, and are level and not folded.
inline constexpr Index kShortLines = 3;

// How the ground in each lane lies to that in the lane before it. The one before the first is the last.
struct Steps {
    Word lower[kMostLanes], higher[kMostLanes];  // in bands; one of the two is 0
    Word joined[kMostLanes];                     // the lane's bands that have one of that lane beside them
};

struct Sheet {
    // Aligned vectors, column after column. There is room for `kWorkingColumns` before the first, and for one
    // more after the last, rounded up to a multiple of 64.
    Word* tiles;
    Index columns;
    Index lines;

    Steps steps[2];         // before and after the fold
    Word fold[kMostLanes];  // the band whose last row stays empty, to part the two halves of a lane
};

inline constexpr Index kMostParts = 4;

// What a survey looks at, and what it finds. It sees each band in `parts` parts: part p is the lines from
// `lines * p / parts` on. `rim` and `found` have a vector of bands for each part of each column.
struct Survey {
    Index parts;
    const Word* own_columns;  // a vector for each column; only the tiles in both masks count
    const Word* own_lines;    // a vector for each line, or null for all
    const Word* rim;
    Word* found;
};

struct Kernel {
    const char* name;
    Index lanes;

    // Between a sheet and rows of words, in place and in either direction. As rows, word `64 * lines * w + y`
    // of a lane holds its tiles from (64 * w, y) eastwards.
    void (*transpose)(const Sheet& sheet);

    // Plays `rounds` rounds. Returns the last that began with a pair of neighbours on its own tiles, or 0.
    Index (*play)(const Sheet& sheet, const Survey& survey, Index rounds_before, Index rounds);

    // A pair is found at the top left of the two by two tiles that hold it.
    bool (*pair_in_rim)(const Sheet& sheet, const Survey& survey);
    void (*find_pairs)(const Sheet& sheet, const Survey& survey);
    void (*find_changes)(const Sheet& sheet, const Survey& survey, const Word* earlier_tiles);

    // Turns `width` characters into bits, the first in the lowest. Returns the number of elves, or -1 if any
    // is not '#' or '.'.
    Index (*parse_row)(const char* text, Index width, Word* row);

    // Words of a random map, counted through all of its rows. `density` is in steps of 2 ^ -kDensityBits.
    void (*random_words)(Word seed, unsigned density, Index first_word, Index count, Word* words);

    Index (*count)(const Word* first, Index words);
};

}  // namespace grove::simd
