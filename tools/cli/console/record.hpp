// A result, for scripts as one line of JSON.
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
    using Value = std::variant<std::nullptr_t, Int, double, std::string>;

    Record& add(const char* key, const Value& value);
    Record& add_if_known(const char* key, std::optional<Int> number) {
        return add(key, number ? Value(*number) : nullptr);
    }

    // The position and size of the bounding box, and its empty tiles.
    Record& add_box(const Grove& grove);

    [[nodiscard]] std::string json() const;

private:
    std::vector<std::pair<const char*, Value>> fields_;
};

}  // namespace grove::cli
