#include "engine/sighting.hpp"

#include <bit>

namespace grove::detail {
namespace {

constexpr Int kLeastGap = 32;  // tiles; unrest that is closer would end up in one piece anyway

// From the first part seen in band `first` to the last one seen in band `last`.
Box box_of(const Sighting& seen, const Piece& piece, Int first, Int last) {
    const Int lines = piece.lines, parts = parts_of_a_band(piece);
    Int first_part = 0, last_part = parts - 1;
    while ((seen.bands[to_size(first_part)] >> first & 1) == 0) ++first_part;
    while ((seen.bands[to_size(last_part)] >> last & 1) == 0) --last_part;
    return piece.own & Box{seen.left, seen.top + first * lines + lines * first_part / parts, seen.right,
                           seen.top + last * lines + lines * (last_part + 1) / parts};
}

}  // namespace

void add_boxes(std::span<const Sighting> sightings, const Piece& piece, Int size, std::vector<Box>& boxes) {
    for (auto next = sightings.begin(); next != sightings.end();) {
        Sighting seen = *next++;
        for (; next != sightings.end() && next->bands == seen.bands && next->top == seen.top &&
               next->left - seen.right < kLeastGap;
             ++next) {
            seen.right = next->right;
        }

        const Int gap = divide_up(kLeastGap, piece.lines);
        Word bands = 0;
        for (const Word part : seen.bands) bands |= part;
        while (bands != 0) {
            const Int first = std::countr_zero(bands);
            Int end = first;
            while (const Word near = bands & bits_between(end, end + gap))
                end = kWordBits - std::countl_zero(near);
            bands &= ~bits_between(first, end);
            const Box box = box_of(seen, piece, first, end - 1);
            boxes.push_back({box.left, box.top, box.right + size - 1, box.bottom + size - 1});
        }
    }
}

}  // namespace grove::detail
