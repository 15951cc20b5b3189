// A result as named fields: a line of JSON, or a row of a table.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "grove/grove.hpp"

namespace grove::cli {

class Record {
public:
    using Value =
        std::variant<std::nullptr_t, bool, Int, std::uint64_t, double, std::string, std::vector<double>>;

    Record& add(const char* key, const Value& value);
    template <class Known>
    Record& add_if_known(const char* key, const std::optional<Known>& value) {
        return add(key, value ? Value(*value) : nullptr);
    }

    // The position and size of the bounding box, and its empty tiles.
    Record& add_box(const Grove& grove);

    [[nodiscard]] std::string json() const;

    // For people, with a first column that is `name_width` wide, and for a spreadsheet.
    struct Row {
        std::string header, cells;
    };
    [[nodiscard]] Row table_row(std::size_t name_width) const;
    [[nodiscard]] Row csv_row() const;

private:
    std::vector<std::pair<const char*, Value>> fields_;
};

}  // namespace grove::cli
