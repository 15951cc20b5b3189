#include "bitset/window.hpp"

#include <bit>

namespace grove::detail {

void copy(const Window& from, const Window& to, Box part) {
    part = part & from.box & to.box;
    if (part.empty()) return;
    const Int shift = (to.box.left - from.box.left) & (kWordBits - 1);
    for (Int x = to.box.left + word_floor(part.left - to.box.left); x < part.right; x += kWordBits) {
        copy_word(from, from.row_stride, part, {x, part.top}, shift,
                  WordColumn<>{to.word(x, part.top), to.row_stride}, part.height());
    }
}

Box bounds_of(const Window& window) {
    Box box = window.box;
    const auto row_is_empty = [&](Int y) {
        for (Int x = box.left; x < box.right; x += kWordBits) {
            if (*window.word(x, y) != 0) return false;
        }
        return true;
    };
    const auto column = [&](Int x) {
        Word any = 0;
        for (Int y = box.top; y < box.bottom; ++y) any |= *window.word(x, y);
        return any;
    };

    while (!box.empty() && row_is_empty(box.top)) ++box.top;
    if (box.empty()) return {};
    while (row_is_empty(box.bottom - 1)) --box.bottom;

    Int west = box.left, east = box.left + word_floor(box.width() - 1);
    while (column(west) == 0) west += kWordBits;
    while (column(east) == 0) east -= kWordBits;
    return {west + std::countr_zero(column(west)), box.top, east + kWordBits - std::countl_zero(column(east)),
            box.bottom};
}

}  // namespace grove::detail
