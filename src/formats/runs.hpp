// Runs of elves on their way into a builder, as RLE gives them.
#pragma once

#include "formats/input.hpp"

namespace grove::detail {

// Runs of one row that are near each other go to the builder together.
class RunCollector {
public:
    explicit RunCollector(Input& input) : input_(input) {}

    // In reading order.
    void add(Point first, Int length);

    // The quick path. Takes runs of `b` and `o` with small counts, and the line feeds between them, and moves
    // `at` past those. It judges nothing, and returns whether it took any. The row begins at `left`.
    bool add_plain(Scanner& scanner, Point& at, Int left);

    void flush();

    // The bounding box of all that was flushed.
    [[nodiscard]] Box filled() const { return filled_; }

private:
    void make_room(Box run);

    Input& input_;
    Rows row_;
    Int calls_to_decline_ = 0;
    Int elves_ = 0;  // in `row_`
    Box filled_;
};

}  // namespace grove::detail
