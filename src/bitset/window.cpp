#include "bitset/window.hpp"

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

}  // namespace grove::detail
