#include <bit>

#include "formats/codec.hpp"

namespace grove::detail {
namespace {

// Runs that touch become one.
class RunJoiner {
public:
    explicit RunJoiner(const std::function<void(Point, Int)>& visit) : visit_(visit) {}

    void add_word(Point first, Word word) {
        while (word != 0) {
            const int start = std::countr_zero(word), length = std::countr_one(word >> start);
            if (Point{first.x + start, first.y} != Point{first_.x + length_, first_.y}) {
                flush();
                first_ = {first.x + start, first.y};
            }
            length_ += length;
            word &= word + (Word{1} << start);
        }
    }

    void flush() {
        if (length_ > 0) visit_(first_, length_);
        length_ = 0;
    }

private:
    const std::function<void(Point, Int)>& visit_;
    Point first_;
    Int length_ = 0;
};

}  // namespace

void Raster::for_each_row(const std::function<void(std::span<Word>)>& visit) const {
    Rows rows;
    for (Int top = box.top; top < box.bottom; top = rows.box.bottom) {
        rows.reset({box.left, top, box.right, std::min(top + rows_at_once(box.width()), box.bottom)});
        read(rows);
        for (Int y = top; y < rows.box.bottom; ++y) visit({rows.row(y), to_size(words_for(box.width()))});
    }
}

void Raster::for_each_run(const std::function<void(Point, Int)>& visit) const {
    RunJoiner runs(visit);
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
                for (Rows& rows : parts) {
                    const Word* word = rows.row(y);
                    for (Int x = rows.box.left; x < rows.box.right; x += kWordBits)
                        runs.add_word({x, y}, *word++);
                }
            }
        }
    }
    runs.flush();
}

}  // namespace grove::detail
