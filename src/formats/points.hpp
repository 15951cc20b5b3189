// Points as CSV, one elf a line, as spreadsheets and `print` statements give them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/scanner.hpp"

namespace grove::detail {

class PointReader {
public:
    struct Row {
        Point elf;
        std::optional<Int> round;
        Int line;
    };

    explicit PointReader(Source& source) : source_(source), scanner_(source) {}

    std::optional<Row> next();

private:
    void split(std::string_view text);
    bool read_header();
    [[nodiscard]] bool is_note(std::string_view text) const;
    [[nodiscard]] std::optional<Int> number(std::size_t column, Int limit) const;
    [[nodiscard]] Int require(std::size_t column, Int least, Int most, const Line& line) const;

    Source& source_;
    Scanner scanner_;
    char separator_ = 0;  // known from the header or the first point on
    std::vector<std::string_view> fields_;
    std::size_t columns_ = 0, x_ = 0, y_ = 1;
    std::optional<std::size_t> round_;
};

}  // namespace grove::detail
