#pragma once

#include <cstddef>
#include <string_view>

namespace grove::detail {

struct Character {
    std::size_t bytes;
    char32_t code;  // the byte itself if it is not valid
    bool valid;
};

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

// `text` must not be empty. The C library's decoders would depend on the process's locale.
constexpr Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const Character alone{1, lead, lead < 0x80};
    const std::size_t bytes = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < bytes) return alone;

    char32_t code = lead & (0x7fU >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if (!is_continuation(byte)) return alone;
        code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    const char32_t least = bytes == 4 ? 0x10000 : bytes == 3 ? 0x800 : 0x80;
    const bool surrogate = 0xd800 <= code && code <= 0xdfff;
    return code < least || code > 0x10ffff || surrogate ? alone : Character{bytes, code, true};
}

}  // namespace grove::detail
