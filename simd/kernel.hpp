// What the library sees of an instruction set: a table of functions over plain memory.
//
// A kernel plays ground in its own bit order, the *sheet*: a grid of vectors, `columns` wide and `lines`
// high. The *lanes* of a vector lie side by side on the ground. Each is cut into 64 *bands*, one a bit:
//
//     tile (x, y) of a lane is bit y / lines of that lane in vector [x][y % lines]
//
// So all eight neighbours of a vector's tiles are the same bits of the eight vectors around it, and a round
// needs no shifts except at the *seams*, where the grid wraps into the next band or the next lane.
//
// A lane may lie some bands higher or lower than the one before it, and may be folded to hold two strips of
// ground. `src/engine/shape.hpp` has the picture; a kernel only has to know how to cross the seams.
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

struct SheetView {
    // Aligned vectors, column after column. There is room for `kWorkingColumns` before the first, and for one
    // more after the last, rounded up to a multiple of 64.
    Word* tiles;
    Index columns;
    Index lines;

    Steps steps[2];         // before and after the fold
    Word fold[kMostLanes];  // the band whose last row stays empty, to part the two halves of a lane

    // A vector for each column and for each line. A tile is the sheet's *own* if it is set in both, and only
    // those count in what a kernel reports. Columns up to the next multiple of `kCensusColumns` have none.
    const Word *own_columns, *own_lines;
};

// A tall band is too coarse to say where something is, and single lines take too long. So a band is seen in
// a few *parts*: part p of n is the lines from `lines * p / n` on.
inline constexpr Index kMostParts = 4;

// Where a kernel puts what it finds on own tiles, as vectors of the bands that have any.
struct Survey {
    Index parts, group_columns;
    Word* by_column;  // a vector for each column
    Word* by_group;   // one for each part of each group of columns
};

// Where a kernel says which bands have an own elf.
inline constexpr Index kCensusColumns = 4;  // are counted together
struct Census {
    Word* by_column;  // a vector for each column
    Word* by_line;    // one for each line, and then one for all of them
};

// The tiles near a sheet's edge, which unrest must stay out of.
//
// A short sheet has a vector of `marks` for each of its own, and the rim is reached when an elf is on one. A
// tall sheet has a vector for each part of each column, and the rim is reached when a pair is there. In that
// case a band with any mark has one in its first part or its last.
struct RimView {
    const Word* marks;
    Index parts;
    Index turn_rounds;  // between two looks
};

struct Played {
    Index rounds;
    Index last_move;  // the last of them that began with a pair of neighbours on own tiles, or 0
    bool reached_rim;
};

struct Kernel {
    const char* name;
    Index lanes;

    // Between a sheet and rows of words, in place and in either direction. As rows, word `64 * lines * w + y`
    // of a lane holds its tiles from (64 * w, y) eastwards.
    void (*transpose)(const SheetView& sheet);

    // Lets each lane see the ones beside it.
    // Rounds keep that up; any other change of the tiles calls for this.
    void (*join_lanes)(const SheetView& sheet);

    // Plays `rounds` rounds. With a rim it looks at that after every whole turn, and stops if it is reached.
    Played (*play)(const SheetView& sheet, Index rounds_before, Index rounds, const RimView* rim);
    bool (*rim_is_reached)(const SheetView& sheet, const RimView& rim);

    // A pair is found at the top left of the two by two tiles that hold it.
    void (*find_pairs)(const SheetView& sheet, const Survey& survey);

    // `earlier` is a copy of the tiles from some rounds ago.
    void (*find_changes)(const SheetView& sheet, const Word* earlier, const Survey& survey);

    // Returns how many own elves are not in `earlier`, and brings that up to date.
    Index (*take_census)(const SheetView& sheet, Word* earlier, const Census& census);

    // Turns `width` characters into bits, the first in the lowest.
    // Returns the number of elves, or -1 if any is not '#' or '.'.
    Index (*parse_row)(const char* text, Index width, Word* row);

    // Words of a random map, counted through all of its rows. `density` is in steps of 2 ^ -kDensityBits.
    void (*random_words)(Word seed, unsigned density, Index first_word, Index count, Word* words);

    Index (*count)(const Word* first, Index words);
};

}  // namespace grove::simd
