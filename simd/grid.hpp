// A sheet as vectors, and the ghosts around it that let a round ignore the borders between bands.
#pragma once

#include "tiles.hpp"

namespace grove::simd {

template <class Isa>
struct Grid {
    explicit Grid(Sheet sheet)
        : lines(sheet.lines),
          columns(sheet.columns),
          stride(sheet.columns + kGhostColumns),
          origin(static_cast<Tiles<Isa>*>(sheet.memory) + (kExtraLines - 1) * stride + kReach) {}

    // Lines -1 and `lines`, and three columns at either end of every line, are ghosts.
    [[nodiscard]] Tiles<Isa>* line(Index y) const { return origin + y * stride; }

    // Working lines.
    [[nodiscard]] Tiles<Isa>* unfinished() const { return line(-2); }
    [[nodiscard]] Tiles<Isa>* southbound(Index y) const { return line(-3 - (y & 1)); }
    [[nodiscard]] Tiles<Isa>* northbound(Index y) const { return line(-5 - y); }  // of lines 0 and 1
    [[nodiscard]] Tiles<Isa>* watched_columns() const { return line(-7); }

    // Sets the ghost lines in one column.
    void wrap_column(Index x) const {
        line(-1)[x] = line(lines - 1)[x].band_above();
        line(lines)[x] = line(0)[x].band_below();
    }

    // Sets the ghost columns in one line.
    void wrap_line(Index y) const {
        Tiles<Isa>* const tiles = line(y);
#pragma GCC unroll 3
        for (Index x = 0; x < kReach; ++x) {
            tiles[x - kReach] = tiles[columns + x - kReach].band_to_west();
            tiles[columns + x] = tiles[x].band_to_east();
        }
    }

    Index lines;
    Index columns;
    Index stride;
    Tiles<Isa>* origin;
};

}  // namespace grove::simd
