#include "formats/scanner.hpp"

#include <charconv>

#include "base/text.hpp"
#include "grove/errors.hpp"

namespace grove::detail {
namespace {

// In blocks, so that the search for the one kind of line end does not run far past the other.
std::size_t find_line_end(std::string_view text, std::size_t from) {
    constexpr std::size_t kBlock = 1024;
    for (; from < text.size(); from += kBlock) {
        const std::string_view block = text.substr(from, kBlock);
        const std::size_t feed = block.find('\n');
        const std::size_t end = std::min(feed, block.substr(0, feed).find('\r'));
        if (end != std::string_view::npos) return from + end;
    }
    return text.size();
}

}  // namespace

std::optional<Int> parse_number(std::string_view text, Int limit) {
    Int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool good =
        error == std::errc{} && end == text.data() + text.size() && -limit <= number && number <= limit;
    return good ? std::optional(number) : std::nullopt;
}

std::optional<std::string_view> find_field(std::string_view line, std::string_view key) {
    const std::size_t at = lower_case(line).find(key);
    if (at == std::string::npos) return std::nullopt;
    const std::string_view rest = trim(line.substr(at + key.size()));
    const std::string_view value = rest.starts_with('=') ? trim(rest.substr(1)) : "";
    return value.substr(0, value.find_first_of(kBlanks));
}

std::optional<Line> Scanner::take_line() {
    constexpr std::size_t kLongestLine = kMaxSide + 1024;  // a row and its indentation
    std::string_view bytes = source_.peek();
    if (bytes.empty()) return std::nullopt;

    std::size_t length = find_line_end(bytes, 0);
    for (std::size_t searched = 0; length == bytes.size() && length != searched && length <= kLongestLine;) {
        searched = length;
        bytes = source_.peek(std::min(2 * length, kLongestLine) + 1);
        length = find_line_end(bytes, searched);
    }
    if (length > kLongestLine) {
        throw LimitError(Limit::Size, "line " + std::to_string(line_) + " is longer than the " +
                                          std::to_string(kMaxSide) + " tiles allowed");
    }

    if (bytes.substr(length).starts_with('\r')) bytes = source_.peek(length + 2);
    const std::string_view ending = bytes.substr(length, bytes.substr(length).starts_with("\r\n") ? 2 : 1);
    count_filler(length + ending.size());
    source_.skip(length + ending.size());
    column_ = 1;
    return Line{bytes.substr(0, length), ending, line_++};
}

void Scanner::take_data(std::string_view bytes) {
    const std::size_t last_feed = bytes.rfind('\n');
    for (std::size_t feed = bytes.find('\n'); feed != std::string_view::npos;
         feed = bytes.find('\n', feed + 1))
        ++line_;
    column_ =
        static_cast<Int>(bytes.size() - last_feed) + (last_feed == std::string_view::npos ? column_ - 1 : 0);
    source_.skip(bytes.size());
    saw_data();
}

void Scanner::refuse_filler() const {
    throw LimitError(Limit::Size, "by line " + std::to_string(line_) + " there are more than " +
                                      std::to_string(kMostFillerBytes >> 20) +
                                      " MiB of blank lines, notes and comments in a row");
}

std::string Scanner::name_next() {
    constexpr std::size_t kLongestCharacter = 4;
    return at_end() ? "the end of the file" : name_character(source_.peek(kLongestCharacter));
}

}  // namespace grove::detail
