// Several rounds on one sheet, and the two questions asked before each: does anyone move, and is there room?
#pragma once

#include "short_round.hpp"
#include "tall_round.hpp"

namespace grove::simd {

template <class Isa, Direction First>
[[gnu::always_inline]] inline void play_round(const Sheet& sheet) {
    switch (sheet.lines) {
        case 2: return short_round<Isa, First, 2>(sheet);
        case 3: return short_round<Isa, First, 3>(sheet);
        default: return tall_round<Isa, First>(sheet);
    }
}

// An area of a sheet, as masks for its vectors.
template <class Isa>
class Watch {
public:
    Watch(const Grid<Isa>& grid, Area area)
        : columns_(grid.watched_columns()),
          top_{area.top / grid.lines, area.top % grid.lines},
          bottom_{area.bottom / grid.lines, area.bottom % grid.lines} {
        auto* const lanes = reinterpret_cast<Word*>(columns_);
        for (Index x = 0; x < grid.columns; ++x) {
            for (Index lane = 0; lane < kLanes<Isa>; ++lane) {
                const Index column = lane * grid.columns + x;
                lanes[x * kLanes<Isa> + lane] = area.left <= column && column < area.right ? ~Word{0} : 0;
            }
        }
    }

    [[nodiscard]] Tiles<Isa> column(Index x) const { return columns_[x]; }
    [[nodiscard]] Tiles<Isa> line(Index y) const {
        return Tiles<Isa>::all(above(bottom_, y) & ~above(top_, y));
    }

private:
    struct Row {
        Index band, line;
    };

    // The bands in which line y lies above `row`.
    static Word above(Row row, Index y) {
        const Index bands = row.band + (y < row.line ? 1 : 0);
        return bands >= kWordBits ? ~Word{0} : (Word{1} << bands) - 1;
    }

    Tiles<Isa>* columns_;
    Row top_, bottom_;
};

enum class Pairs { None, Unwatched, Watched };

// Some elf moves exactly when two elves are neighbours. Every vector samples the whole sheet, so on a busy
// one the search ends with the first, which is cheaper than having the round collect its moves.
template <class Isa>
[[gnu::always_inline]] inline Pairs look_for_pairs(const Grid<Isa>& grid, const Watch<Isa>& watch) {
    Tiles<Isa> anywhere{};
    for (Index y = 0; y < grid.lines; ++y) {
        const bool last = y + 1 == grid.lines;
        const Tiles<Isa>*line = grid.line(y), *next = grid.line(last ? 0 : y + 1), rows = watch.line(y);
        for (Index x = 0; x < grid.columns; ++x) {
            Tiles<Isa> below = next[x - 1] | next[x] | next[x + 1];
            Tiles<Isa> pairs = line[x] & (line[x + 1] | (last ? below.band_below() : below));
            if ((pairs & rows & watch.column(x)).any()) return Pairs::Watched;
            anywhere = anywhere | pairs;
        }
    }
    return anywhere.any() ? Pairs::Unwatched : Pairs::None;
}

// Whether the first or the last column holds an elf: one that a step into the next band and back would lose.
template <class Isa>
[[gnu::always_inline]] inline bool elf_at_either_side(const Grid<Isa>& grid) {
    Tiles<Isa> left{}, right{};
    for (Index y = 0; y < grid.lines; ++y) {
        left = left | grid.line(y)[0];
        right = right | grid.line(y)[grid.columns - 1];
    }
    return ((left ^ left.band_to_east().band_to_west()) | (right ^ right.band_to_west().band_to_east()))
        .any();
}

// The empty rows above the elves or below them, whichever are fewer. For that many rounds none can walk off.
template <class Isa>
Index spare_rows(const Grid<Isa>& grid) {
    Index spare = kWordBits * grid.lines;
    for (Index y = 0; y < grid.lines; ++y) {
        Tiles<Isa> line{};
        for (Index x = 0; x < grid.columns; ++x) line = line | grid.line(y)[x];
        const Word bands = line.or_of_lanes();
        if (bands == 0) continue;
        const Index above = __builtin_ctzll(bands) * grid.lines + y;
        const Index below = __builtin_clzll(bands) * grid.lines + (grid.lines - 1 - y);
        if (above < spare) spare = above;
        if (below < spare) spare = below;
    }
    return spare;
}

template <class Isa>
Outcome play_turn(Sheet sheet, const Turn& turn) {
    Grid<Isa> grid(sheet);
    for (Index x = 0; x < grid.columns; ++x) grid.wrap_column(x);
    for (Index y = -1; y <= grid.lines; ++y) grid.wrap_line(y);
    Watch<Isa> watch(grid, turn.watched);

    Index last_move = 0, safe_rounds = 0;
    for (Index played = 0; played < turn.rounds; ++played) {
        if (turn.stop_at_rim) {
            if (safe_rounds == 0) safe_rounds = spare_rows(grid);
            if (safe_rounds-- == 0 || elf_at_either_side(grid)) return {last_move, true};
        }
        const Pairs pairs = look_for_pairs(grid, watch);
        if (pairs == Pairs::None) break;
        if (pairs == Pairs::Watched) last_move = played + 1;

        switch ((turn.rounds_before + played) % 4) {
            case North: play_round<Isa, North>(sheet); break;
            case South: play_round<Isa, South>(sheet); break;
            case West: play_round<Isa, West>(sheet); break;
            default: play_round<Isa, East>(sheet);
        }
    }
    return {last_move, false};
}

}  // namespace grove::simd
