#include "base/text.hpp"

#include <array>
#include <cstdio>

#include "base/utf8.hpp"
#include "grove/errors.hpp"

namespace grove {
namespace {

std::string hex(char32_t value, int digits) {
    std::array<char, 9> text{};
    const int length = std::snprintf(text.data(), text.size(), "%0*X", digits, static_cast<unsigned>(value));
    return {text.data(), static_cast<std::size_t>(length)};
}

// Controls, and the marks that hide text, break lines or turn them around.
bool is_unsafe(char32_t code) {
    return code < 0x20 || (0x7f <= code && code <= 0x9f) || code == 0x61c ||
           (0x200b <= code && code <= 0x200f) || (0x2028 <= code && code <= 0x202e) ||
           (0x2060 <= code && code <= 0x206f) || code == 0xfeff;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const detail::Character character = detail::first_character(text);
        const std::string_view bytes = text.substr(0, character.bytes);
        if (character.valid && !is_unsafe(character.code)) {
            safe += bytes;
        } else {
            for (const char byte : bytes) safe += "\\x" + hex(static_cast<unsigned char>(byte), 2);
        }
        text.remove_prefix(character.bytes);
    }
    return safe;
}

std::string detail::name_character(std::string_view text) {
    const Character character = first_character(text);
    if (!character.valid) return "the byte 0x" + hex(character.code, 2);
    if (character.code == ' ') return "a space";
    if (character.code == '\t') return "a tab";
    if (character.code > ' ' && character.code < 0x7f) return {'\'', text[0], '\''};
    return "U+" + hex(character.code, 4);
}

std::string detail::quote(std::string_view line) {
    constexpr int kLongest = 60;
    std::size_t end = 0;
    for (int i = 0; i < kLongest && end < line.size(); ++i) end += first_character(line.substr(end)).bytes;
    return '"' + std::string(line.substr(0, end)) + (end < line.size() ? "...\"" : "\"");
}

}  // namespace grove
