// Lines of fields, quoted as RFC 4180 says, with the padding and brackets that `print` statements add.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/scanner.hpp"

namespace grove::detail {

struct Field {
    std::string_view text;  // without its quotes and padding
    bool quoted;
};

// What parts the fields of a line: the least common separator that it has outside quotes, or else a space.
char separator_of(std::string_view text);

// Empty fields at the end are left out, and so are those past a spreadsheet's last column.
void split(std::string_view text, char separator, std::vector<Field>& fields);

// Takes a line, and more while a quoted field is open. `joined` then holds the text.
std::optional<Line> take_record(Scanner& scanner, const std::string& file, std::string& joined);

}  // namespace grove::detail
