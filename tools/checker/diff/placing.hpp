// Laying a printed map over the right one. A printout has its own origin, and may show only a window.
#pragma once

#include "rules.hpp"

namespace grove::checker {

// So many elves do not stand in the right places by chance.
inline constexpr Int kBeyondChance = 30;

struct Axes {
    bool swapped = false, mirrored_y = false, mirrored_x = false;

    friend auto operator<=>(const Axes&, const Axes&) = default;  // NOLINT(*-bool-conversion)
};

// A printed map in our axes.
PrintedMap turned(const PrintedMap& map, Axes axes);

// Their map in our coordinates.
struct Placed {
    [[nodiscard]] bool at(Point tile) const { return map.grove.at(tile - shift); }
    [[nodiscard]] bool shows(Point tile) const {
        return !is_window || map.board.value().contains(tile - shift);
    }

    const PrintedMap& map;
    Point shift;
    bool is_window = false;  // what is off its board is unknown, and not empty
};

// The shift that makes their map the right one.
std::optional<Point> shift_of_whole(const Grove& theirs, const Grove& right);

// Whether their board, shifted so, has just the right elves on it.
bool is_window_at(Point shift, const PrintedMap& theirs, const Grove& right);

// Tries the `likely` shift, and then any at which chance would be no explanation.
std::optional<Point> shift_of_window(const PrintedMap& theirs, const Grove& right, Point likely);

struct Fit {
    // A move that no elf could make is less likely than a few that are merely wrong.
    [[nodiscard]] Int distance() const { return misplaced + 3 * strays; }

    Point shift;
    Int strays = 0;  // their elves that no step from the round before explains
    Int misplaced = 0;
    Int sampled = 0;  // the elves that those two were counted among
};

// For a map that is wrong somewhere.
Fit best_fit(const PrintedMap& theirs, const Grove& before, const Grove& right, Point likely);

}  // namespace grove::checker
