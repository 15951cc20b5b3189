// Reading a source by the character or by the line, and knowing the position.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "formats/source.hpp"

namespace grove::detail {

// A whole decimal number within ±`limit`.
std::optional<Int> parse_number(std::string_view text, Int limit);

// The word that follows `key` and an equals sign, in any letter case and with any blanks around the sign.
std::optional<std::string_view> find_field(std::string_view line, std::string_view key);

// A reader has a quick path for clean input, and a forgiving one for the rest, which alone words the errors.
// Tests compare the two.
enum class Paths { Both, Forgiving };

struct Line {
    std::string_view text;    // valid until the source is next read
    std::string_view ending;  // LF, CRLF, CR, or nothing at the end of the input
    Int number;
};

class Scanner {
public:
    explicit Scanner(Source& source) : source_(source) {}

    [[nodiscard]] bool at_end() { return source_.peek().empty(); }

    // The next byte, or a NUL at the end.
    [[nodiscard]] char peek() { return at_end() ? '\0' : source_.peek().front(); }

    // Must not be at the end.
    char take() {
        const char c = source_.peek().front();
        count_filler(1);
        source_.skip(1);
        ++column_;
        if (is_line_end(c)) {
            line_ += c == '\r' && peek() == '\n' ? 0 : 1;
            column_ = 1;
        }
        return c;
    }

    // The rest of the line. Throws `LimitError` if it is longer than any row may be.
    std::optional<Line> take_line();

    // What was just taken is part of the map. Anything else is filler, and endless filler is refused.
    void saw_data() { filler_ = 0; }

    // Takes these next bytes, which are part of the map and have no line end but line feeds.
    void take_data(std::string_view bytes);

    // Tells the scanner about whole lines that were read behind its back.
    void count_lines(Int lines) { line_ += lines; }

    // Words for the next character, in a message.
    [[nodiscard]] std::string name_next();

    [[nodiscard]] Int line() const { return line_; }
    [[nodiscard]] Int column() const { return column_; }

private:
    // The count is checked a step late, when the reader has had its chance to call `saw_data`.
    void count_filler(std::size_t bytes) {
        if (filler_ > kMostFillerBytes) refuse_filler();
        filler_ += bytes;
    }
    [[noreturn]] void refuse_filler() const;

    static constexpr std::size_t kMostFillerBytes = std::size_t{16} << 20;

    Source& source_;
    std::size_t filler_ = 0;
    Int line_ = 1;
    Int column_ = 1;
};

}  // namespace grove::detail
