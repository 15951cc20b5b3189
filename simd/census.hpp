// The figures of one round, straight from a sheet.
#pragma once

#include "grid.hpp"
#include "rows.hpp"

namespace grove::simd {

// An elf never steps onto a tile that was taken when the round began, so the movers are the elves on tiles
// that were free. Four columns go together, so that their sums and ORs cost one store for four vectors.
template <class Isa>
Index take_census(const SheetView& sheet, Word* earlier, const Census& census) {
    using T = Tiles<Isa>;
    static_assert(kCensusColumns == 4);
    constexpr Index kBatch = 64;
    const Grid<Isa> grid(sheet);
    const Index lines = grid.lines();
    const T *own_columns = T::at(sheet.own_columns), *own_lines = T::at(sheet.own_lines);
    T *by_column = T::at(census.by_column), *by_line = T::at(census.by_line);
    for (Index y = 0; y < lines; ++y) by_line[y] = T{};

    T ones{}, twos{}, everywhere{}, fours[kBatch];
    Index movers = 0, waiting = 0;
    const auto count_fours = [&]() __attribute__((always_inline)) {
        movers += 4 * count_elves<Isa>(reinterpret_cast<const Word*>(fours), waiting * kLanes<Isa>);
        waiting = 0;
    };
    for (Index x = 0; x < grid.columns(); x += kCensusColumns) {
        T *now = grid.column(x), *then = T::at(earlier) + x * lines, in_column[kCensusColumns]{};
        for (Index y = 0; y < lines; ++y) {
            T arrivals[kCensusColumns], in_line = by_line[y], own_line = own_lines[y];
#pragma GCC unroll 4
            for (Index i = 0; i < kCensusColumns; ++i) {
                T tiles = now[i * lines + y], elves = tiles & own_line & own_columns[x + i];
                arrivals[i] = ~then[i * lines + y] & elves;
                then[i * lines + y] = tiles;
                in_column[i] = in_column[i] | elves;
                in_line = in_line | elves;
            }
            by_line[y] = in_line;
            T left = carry(ones, arrivals[0], arrivals[1]);
            fours[waiting] = carry(twos, left, carry(ones, arrivals[2], arrivals[3]));
            if (++waiting == kBatch) count_fours();
        }
#pragma GCC unroll 4
        for (Index i = 0; i < kCensusColumns; ++i) by_column[x + i] = in_column[i];
    }
    count_fours();
    for (Index y = 0; y < lines; ++y) everywhere = everywhere | by_line[y];
    by_line[lines] = everywhere;
    return movers + 2 * count_bits(twos) + count_bits(ones);
}

}  // namespace grove::simd
