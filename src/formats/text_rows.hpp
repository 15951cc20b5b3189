// The fast path of the text reader: rows that all look alike.
#pragma once

#include "formats/input.hpp"

namespace grove::detail {

struct RowShape {
    Int width;
    bool crlf;

    [[nodiscard]] Int bytes() const { return width + (crlf ? 2 : 1); }
};

// Both read the rows from `first` on, and stop before the first line that is anything but `#` and `.` in
// exactly this shape. They judge nothing: that line is left for the careful path.
// They return how many rows they read.
Int read_plain_rows(Input& input, RowShape shape, Point first);

// For a large source of known size; reads nothing from any other.
// `earlier` is all that the builder has been given.
Int read_plain_rows_in_parallel(Input& input, RowShape shape, const Rows& earlier);

}  // namespace grove::detail
