// Whether unrest has come near the edge of a sheet.
#pragma once

#include "tiles.hpp"

namespace grove::simd {

// Makes the runs and their marks.
template <class Isa>
void mark_rim(const SheetView& sheet, const Outline& outline, RimView& rim) {
    using T = Tiles<Isa>;
    constexpr Index kLongestGap = 8;  // that is quicker to look at than to skip
    const T *tiles = T::at(sheet.tiles), *bands = T::at(outline.bands);
    T* mark = T::at(rim.marks);
    Run* run = rim.runs;
    *run = {0, 0};
    for (Index top = 0; top < sheet.columns * sheet.lines; top += sheet.lines) {
        for (Index layer = 0; layer < kRimLayers; ++layer, ++bands) {
            const Index first = top + outline.first_line[layer], end = top + outline.first_line[layer + 1];
            if (end - first > kLongestGap && !bands->any()) continue;
            if (run->end != first) (++run)->first = first;
            run->end = end;
            for (Index i = first; i < end; ++i) *mark++ = *bands & ~tiles[i];
        }
    }
    rim.end_of_runs = run + 1;
}

template <class Isa>
bool rim_is_reached(const SheetView& sheet, const RimView& rim) {
    using T = Tiles<Isa>;
    T even{}, odd{};  // two chains of ORs run side by side
    const T* mark = T::at(rim.marks);
    for (const Run* run = rim.runs; run != rim.end_of_runs; ++run) {
        const T *tiles = T::at(sheet.tiles) + run->first, *last = T::at(sheet.tiles) + run->end - 1;
#pragma GCC unroll 2
        for (; tiles < last; tiles += 2, mark += 2)
            even = even | (tiles[0] & mark[0]), odd = odd | (tiles[1] & mark[1]);
        if (tiles == last) even = even | (*tiles & *mark++);
    }
    return (even | odd).any();
}

}  // namespace grove::simd
