#include "formats/codec.hpp"

namespace grove::detail {

void Raster::for_each_row(const std::function<void(std::span<Word>)>& visit) const {
    Rows rows;
    for (Int top = box.top; top < box.bottom; top = rows.box.bottom) {
        rows.reset({box.left, top, box.right, std::min(top + rows_at_once(box.width()), box.bottom)});
        read(rows);
        for (Int y = top; y < rows.box.bottom; ++y) visit({rows.row(y), to_size(words_for(box.width()))});
    }
}

void Raster::for_each_stretch(const std::function<void(Point, std::span<const Word>)>& visit) const {
    const std::vector<Box> boxes = occupied();
    for (auto first = boxes.begin(), end = first; first != boxes.end(); first = end) {
        Int width = 0;
        for (; end != boxes.end() && end->top == first->top; ++end) width += end->width();
        std::vector<Rows> parts(to_size(end - first));
        for (Int top = first->top; top < first->bottom; top += rows_at_once(width)) {
            const Int bottom = std::min(top + rows_at_once(width), first->bottom);
            for (auto part = first; Rows & rows : parts) {
                rows.reset({part->left, top, part->right, bottom});
                read(rows);
                ++part;
            }
            for (Int y = top; y < bottom; ++y) {
                for (Rows& rows : parts)
                    visit({rows.box.left, y}, {rows.row(y), to_size(words_for(rows.box.width()))});
            }
        }
    }
}

}  // namespace grove::detail
