// What the names in a table's header mean.
#pragma once

#include <span>

#include "formats/csv.hpp"

namespace grove::detail {

struct Columns {
    std::size_t count = 2, x = 0, y = 1;
    std::optional<std::size_t> round{};
};

struct Header {
    Columns columns;
    std::string doubt{};  // why it cannot be trusted, if so
};

// Nothing unless the fields name both axes.
std::optional<Header> read_header(std::span<const Field> fields);

// Whether a line of words speaks of an axis, as a header would.
bool names_a_column(std::string_view text);

}  // namespace grove::detail
