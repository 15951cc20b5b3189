// A sheet as vectors, and the ghosts around it that let a round ignore the borders between bands.
#pragma once

#include "tiles.hpp"

namespace grove::simd {

template <class Isa>
struct Grid {
    using Tiles = typename Isa::Tiles;

    explicit Grid(Sheet sheet)
        : lines(sheet.lines),
          columns(sheet.columns),
          stride(sheet.columns + kGhostColumns),
          origin(static_cast<Tiles*>(sheet.memory) + (kExtraLines - 1) * stride + kReach) {}

    // Lines -1 and `lines`, and three columns at either end of every line, are ghosts.
    [[nodiscard]] Tiles* line(Index y) const { return origin + y * stride; }

    // Working lines.
    [[nodiscard]] Tiles* unfinished() const { return line(-2); }
    [[nodiscard]] Tiles* southbound(Index y) const { return line(-3 - (y & 1)); }
    [[nodiscard]] Tiles* northbound(Index y) const { return line(-5 - y); }  // of lines 0 and 1
    [[nodiscard]] Tiles* watched_columns() const { return line(-7); }

    // The same place in the next band. Beyond the last band there is empty ground.
    static Tiles band_above(Tiles tiles) { return tiles << 1; }
    static Tiles band_below(Tiles tiles) { return tiles >> 1; }

    // Sets the ghost lines in one column.
    void wrap_column(Index x, Tiles first, Tiles last) const {
        line(-1)[x] = band_above(last);
        line(lines)[x] = band_below(first);
    }

    // Sets the ghost columns of every line.
    void wrap_lines() const {
        for (Index y = -1; y <= lines; ++y) {
            Tiles* const tiles = line(y);
            for (Index x = 0; x < kReach; ++x) {
                tiles[x - kReach] = Isa::band_to_west(tiles[columns + x - kReach]);
                tiles[columns + x] = Isa::band_to_east(tiles[x]);
            }
        }
    }

    Index lines;
    Index columns;
    Index stride;
    Tiles* origin;
};

}  // namespace grove::simd
