// Whether unrest has come near the edge of a sheet.
#pragma once

#include "grid.hpp"

namespace grove::simd {

template <class Isa, int Lines>
[[gnu::always_inline]] inline bool has_elf_on(const Grid<Isa, Lines>& grid, const Tiles<Isa>* marks) {
    constexpr Index kChains = Lines == 3 ? 3 : 2;  // of ORs, which run side by side
    Tiles<Isa> found[std::size_t{kChains}]{}, *tiles = grid.column(0);
#pragma GCC unroll 4
    for (Index first = 0, end = grid.columns() * grid.lines(); first < end; first += kChains) {
#pragma GCC unroll 3
        for (Index i = 0; i < kChains; ++i) found[i] = found[i] | (tiles[first + i] & marks[first + i]);
    }
    return (found[0] | found[1] | found[kChains - 1]).any();
}

// Looks at the rim of a large sheet, from west to east. Columns 0 and 1 are the last that a round finishes.
template <class Isa>
class Lookout {
    using T = Tiles<Isa>;

public:
    [[gnu::always_inline]] explicit Lookout(const RimView* rim) : rim_(rim) {}

    [[gnu::noinline]] void look_up_to(const SheetView& sheet, Index end) {
        const Grid<Isa> grid(sheet);
        const RimView rim = *rim_;
        T found = found_;
        for (Index x = next_; x < end; ++x) found = found | newcomers_in(grid, rim, x);
        found_ = found, next_ = end;
    }

    // Looks at the rest, or at all of a small sheet.
    template <int Lines>
    [[gnu::always_inline]] bool finds_it_reached(const SheetView& sheet, const Grid<Isa, Lines>& grid) {
        if (Lines != 0 || rim_->tiles == nullptr) return has_elf_on(grid, T::at(rim_->marks));
        look_up_to(sheet, sheet.columns);
        next_ = 0, look_up_to(sheet, 2);
        return found_.any();
    }

private:
    [[gnu::always_inline]] static T newcomers_in(const Grid<Isa>& grid, const RimView& rim, Index x) {
        const T *marks = T::at(rim.marks) + x * kRimLayers, *now = grid.column(x),
                *then = T::at(rim.tiles) + x * grid.lines();
        const auto newcomers = [&](Index layer) __attribute__((always_inline)) {
            T even{}, odd{};  // two chains of ORs run side by side
            Index y = rim.first_line[layer];
            const Index end = rim.first_line[layer + 1];
            for (; y + 1 < end; y += 2)
                even = even | (now[y] & ~then[y]), odd = odd | (now[y + 1] & ~then[y + 1]);
            return marks[layer] & (y < end ? even | odd | (now[y] & ~then[y]) : even | odd);
        };
        T found = newcomers(0) | newcomers(2);
        return marks[1].any() ? found | newcomers(1) : found;
    }

    const RimView* rim_;
    Index next_ = 2;
    T found_{};
};

template <class Isa>
bool rim_is_reached(const SheetView& sheet, const RimView& rim) {
    Lookout<Isa> lookout(&rim);
    return with_grid<Isa>(sheet, [&](const auto& grid) { return lookout.finds_it_reached(sheet, grid); });
}

}  // namespace grove::simd
