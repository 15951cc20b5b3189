// Pieces of a user's file, worded for an error message.
#pragma once

#include <string>
#include <string_view>

namespace grove::detail {

// The first character of `text`, such as `'x'`, `a space` or `U+00A0`.
std::string name_character(std::string_view text);

// The start of a line, in quotation marks.
std::string quote(std::string_view line);

}  // namespace grove::detail
