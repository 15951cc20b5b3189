// ASCII text, whatever the locale, and pieces of a user's file for an error message.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace grove::detail {

inline constexpr std::string_view kBlanks = " \t";

constexpr bool is_digit(char c) { return '0' <= c && c <= '9'; }
constexpr bool is_letter(char c) { return 'a' <= (c | 0x20) && (c | 0x20) <= 'z'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return c == ' ' || ('\t' <= c && c <= '\r'); }

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

constexpr std::string_view trim(std::string_view text, std::string_view padding = kBlanks) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

// The first character of `text`, such as `'x'`, `a space` or `U+00A0`.
std::string name_character(std::string_view text);

// The start of a line, in quotation marks.
std::string quote(std::string_view line);

}  // namespace grove::detail
