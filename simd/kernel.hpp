// What the library sees of an instruction set: a table of functions over plain memory.
//
// A kernel plays ground in its own bit order, the *sheet*: a grid of vectors, `columns` wide and `lines`
// high. The ground is cut into upright *strips*, each `columns` wide, and those into *bands* of `lines` rows.
// Each band has one bit of the vector:
//
//     tile (x, y) of a band is that band's bit in vector [x][y]
//
// So all eight neighbours of a vector's tiles are the same bits of the eight vectors around it, and a round
// needs no shifts except at the *seams*, where the grid wraps into the next band or the next strip.
//
// The strips lie end to end in the vector, and may go on from one 64-bit *lane* into the next.
// `src/engine/shape.hpp` has the picture; a kernel only has to know how to cross the seams.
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
inline constexpr Index kMinColumns = 4;       // and a tall sheet has an even number
inline constexpr Index kWorkingColumns = 12;  // with the ghost to the west

inline constexpr int kDensityBits = 16;

// Sheets of up to this many lines have code of their own. They are level.
inline constexpr Index kShortLines = 3;

// Brings some bands of each lane those that lie beside them, in the next strip.
struct alignas(64) Move {
    Word from[kMostLanes];                       // a lane, as the numbers of its two 32-bit halves
    Word lower[kMostLanes], higher[kMostLanes];  // in bands; one of the two is 0
    Word bands[kMostLanes];
};

// All the moves across the seam to one side.
struct Crossing {
    Move* moves;
    Index count;
};

struct SheetView {
    // Aligned vectors, column after column. There is room for `kWorkingColumns` before the first, and for one
    // more after the last, rounded up to a multiple of 64.
    Word* tiles;
    Index columns;
    Index lines;

    bool is_level;  // each lane is a strip, and all have the same rows; the next three are for other sheets
    Crossing from_west, from_east;
    bool has_split_strips;  // some go on in the next lane
    Word ends[kMostLanes];  // the bands whose last row stays empty, to part two strips

    // A vector for each column and for each line. A tile is the sheet's *own* if it is set in both, and only
    // those count in what a kernel reports. Columns up to the next multiple of `kCensusColumns` have none.
    const Word *own_columns, *own_lines;
};

// A tall band is too coarse to say where something is, and single lines take too long. So a band is seen in
// a few *layers*: layer p of n is the lines from `lines * p / n` on.
inline constexpr Index kMostLayers = 4;

// Where a kernel puts what it finds on own tiles, as vectors of the bands that have any.
struct Survey {
    Index layers, group_columns;
    Word* by_column;  // a vector for each column
    Word* by_group;   // one for each layer of each group of columns
};

// Where a kernel says which bands have an own elf.
inline constexpr Index kCensusColumns = 4;  // are counted together
struct Census {
    Word* by_column;  // a vector for each column
    Word* by_line;    // one for each line, and then one for all of them
};

// The tiles near a sheet's edge that were free. The rim is reached when an elf stands on one of them.
// Only some *runs* of a sheet's vectors have any. A short sheet is one run.
struct Run {
    Index first, end;
};
struct RimView {
    Word* marks;  // a vector for each of those in the runs
    Run *runs, *end_of_runs;
    Index turn_rounds;  // between two looks
};

// Strips end with whole bands, so most columns have the rim only in their first and their last lines.
inline constexpr Index kRimLayers = 3;
struct Outline {
    Word* bands;                       // a vector for each layer of each column
    Index first_line[kRimLayers + 1];  // of each layer, and then the end of the last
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

    // Lets each strip see the ones beside it.
    // Rounds keep that up; any other change of the tiles calls for this.
    void (*join_strips)(const SheetView& sheet);

    // Plays `rounds` rounds. With a rim it looks at that after every whole turn, and stops if it is reached.
    Played (*play)(const SheetView& sheet, Index rounds_before, Index rounds, const RimView* rim);
    void (*mark_rim)(const SheetView& sheet, const Outline& outline, RimView& rim);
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
