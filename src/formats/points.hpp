// Points as CSV, one elf a line, as spreadsheets and `print` statements give them.
#pragma once

#include "formats/columns.hpp"

namespace grove::detail {

// Elves of one round, from lines that follow each other.
struct SomePoints {
    std::vector<Point> elves;
    std::optional<Int> round;
    Int first_line = 0;
};

class PointReader {
public:
    PointReader(Source& source, Paths paths) : source_(source), scanner_(source), paths_(paths) {}

    // Returns false at the end.
    bool next(SomePoints& points);

private:
    struct Note {
        std::string text;
        Int line;
    };

    void read_plain_lines(SomePoints& points);

    [[nodiscard]] bool is_note(std::string_view text) const;
    void take_header(const Header& header, const Line& line);
    void find_columns(const Line& first_row);
    void read_row(const Line& line, SomePoints& points);
    [[nodiscard]] std::optional<Int> number(std::size_t column, Int limit) const;
    [[nodiscard]] Int require(std::size_t column, Int least, Int most, const Line& line) const;
    [[noreturn]] void refuse_header(std::string_view text, Int line) const;
    [[noreturn]] void fail(Int line, const std::string& cause) const;

    Source& source_;
    Scanner scanner_;
    Paths paths_;
    char separator_ = 0;  // known from the header or the first point on
    std::string joined_;
    std::vector<Field> fields_;
    std::vector<Note> notes_above_;
    std::optional<Columns> columns_;
    bool has_rows_ = false;  // since the last header
};

}  // namespace grove::detail
