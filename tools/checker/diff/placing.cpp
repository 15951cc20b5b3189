#include "diff/placing.hpp"

#include <set>

namespace grove::checker {
namespace {

Point corner_of(const Grove& grove) { return {grove.bounds().left, grove.bounds().top}; }

bool is_same_in(Box box, const Grove& theirs, const Grove& right, Point shift) {
    std::vector<std::uint64_t> ours(Grove::words_to_read(box)), others(ours.size());
    theirs.read(box, others);
    right.read({box.left + shift.x, box.top + shift.y, box.right + shift.x, box.bottom + shift.y}, ours);
    return ours == others;
}

std::vector<Point> sample_of(const Grove& grove, Int most) {
    std::vector<Point> sample;
    for (Int i = 0; const Point elf : grove) {
        if (i++ % (grove.elves() / most + 1) == 0) sample.push_back(elf);
    }
    return sample;
}

}  // namespace

PrintedMap turned(const PrintedMap& map, Axes axes) {
    const auto turn = [&](Point tile) {
        tile = {axes.mirrored_x ? -tile.x : tile.x, axes.mirrored_y ? -tile.y : tile.y};
        return axes.swapped ? Point{tile.y, tile.x} : tile;
    };
    std::vector<Point> elves;
    std::ranges::transform(map.grove, std::back_inserter(elves), turn);
    PrintedMap result{Grove(elves), map.round, map.line, map.round_below};
    if (const auto box = map.board)
        result.board =
            Box::of(turn({box->left, box->top})) | Box::of(turn({box->right - 1, box->bottom - 1}));
    return result;
}

std::optional<Point> shift_of_whole(const Grove& theirs, const Grove& right) {
    const Point shift = corner_of(right) - corner_of(theirs);
    const bool is_same = theirs.elves() == right.elves() && theirs.empty_tiles() == right.empty_tiles() &&
                         std::ranges::all_of(theirs.occupied(),
                                             [&](Box box) { return is_same_in(box, theirs, right, shift); });
    return is_same ? std::optional(shift) : std::nullopt;
}

bool is_window_at(Point shift, const PrintedMap& theirs, const Grove& right) {
    return theirs.board && theirs.grove.elves() > 0 && theirs.grove.elves() < right.elves() &&
           is_same_in(*theirs.board, theirs.grove, right, shift);
}

std::optional<Point> shift_of_window(const PrintedMap& theirs, const Grove& right, Point likely) {
    constexpr Int kFurthest = 256, kProbes = 16;
    if (is_window_at(likely, theirs, right)) return likely;
    const Int elves = theirs.grove.elves();
    if (!theirs.board || elves >= right.elves() || (elves < kBeyondChance && 2 * elves <= right.elves()))
        return std::nullopt;

    const std::vector<Point> probes = sample_of(theirs.grove, kProbes);
    const Box inner = theirs.grove.bounds(), outer = right.bounds();
    const Box shifts = Box{outer.left - inner.left, outer.top - inner.top, outer.right - inner.right + 1,
                           outer.bottom - inner.bottom + 1} &
                       Box::of(corner_of(right) - corner_of(theirs.grove)).grown(kFurthest);
    for (Point shift{0, shifts.top}; shift.y < shifts.bottom; ++shift.y) {
        for (shift.x = shifts.left; shift.x < shifts.right; ++shift.x) {
            const bool may_be = std::ranges::all_of(probes, [&](Point elf) { return right.at(elf + shift); });
            if (may_be && is_window_at(shift, theirs, right)) return shift;
        }
    }
    return std::nullopt;
}

// One wrong elf can move a side of the box, so each side is tried as the anchor.
Fit best_fit(const PrintedMap& theirs, const Grove& before, const Grove& right, Point likely) {
    constexpr Int kLeeway = 2, kMostSampled = 1024;
    const auto along = [&](Int Box::*low, Int Box::*high) {
        std::set<Int> shifts;
        for (Int off = -kLeeway; off <= kLeeway; ++off) {
            for (const auto side : {low, high})
                shifts.insert(right.bounds().*side - theirs.grove.bounds().*side + off);
        }
        return shifts;
    };
    std::vector<Point> shifts{likely, Point{}};
    for (const Int x : along(&Box::left, &Box::right)) {
        for (const Int y : along(&Box::top, &Box::bottom)) shifts.push_back({x, y});
    }

    const std::vector<Point> sample = sample_of(theirs.grove, kMostSampled);
    std::vector<Fit> fits;
    for (const Point shift : shifts) {
        Fit& fit = fits.emplace_back(Fit{shift, 0, 0, std::ssize(sample)});
        for (const Point elf : sample) {
            if (right.at(elf + shift)) continue;
            const auto came_by = [&](Point step) { return before.at(elf + shift - step); };
            ++fit.misplaced;
            fit.strays += came_by({}) || std::ranges::any_of(std::span(kAround).first(4), came_by) ? 0 : 1;
        }
    }
    return std::ranges::min(fits, {}, &Fit::distance);
}

}  // namespace grove::checker
