// The fast path of the text reader: rows that all look alike, straight into the bitset.
#pragma once

#include "formats/draft.hpp"

namespace grove::detail {

struct RowShape {
    Int width;
    bool crlf;

    [[nodiscard]] Int bytes() const { return width + (crlf ? 2 : 1); }
};

struct RowsRead {
    Int rows = 0;
    Int elves = 0;
};

// Both read rows from `first_row` on, and stop before the first line that is anything but `#` and `.` in
// exactly this shape. They judge nothing: that line is left for the careful path.
RowsRead read_plain_rows(Source& source, Draft& draft, RowShape shape, Int first_row);

// For a large source of known size; reads nothing from any other.
RowsRead read_plain_rows_in_parallel(Source& source, Draft& draft, RowShape shape, Int first_row);

}  // namespace grove::detail
