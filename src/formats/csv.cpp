#include "formats/csv.hpp"

#include "grove/errors.hpp"

namespace grove::detail {
namespace {

constexpr std::string_view kSeparators = "\t;|, ";
constexpr std::string_view kPadding = " \t\"'";

// Follows a text's quotation marks. One opens a field only at its start, so `5" nail` is plain text.
class Quotes {
public:
    // Returns whether the character is inside quotes.
    bool pass(char c) {
        const bool is_mark = c == '"' && (open_ || may_open_);
        open_ = open_ != is_mark;
        // A doubled mark closes the quotes and opens them again.
        may_open_ = is_mark || kSeparators.find(c) != std::string_view::npos || c == '(' || c == '[';
        return open_;
    }

    bool open_after(std::string_view text) {
        if (text.find('"') == std::string_view::npos) return open_;
        for (const char c : text) pass(c);
        return open_;
    }

private:
    bool open_ = false, may_open_ = true;
};

// Brackets around a single field would be a minus sign to an accountant,
// so only those around all are dropped.
std::string_view without_brackets(std::string_view text) {
    const std::string_view tuple = trim(text, " \t,\"");
    const bool bracketed = tuple.find_first_of("([{") == 0 && tuple.find_last_of(")]}") == tuple.size() - 1;
    return bracketed ? trim(tuple, "()[]{}") : text;
}

}  // namespace

char separator_of(std::string_view text) {
    std::size_t best = kSeparators.size() - 1;
    Quotes quotes;
    for (const char c : trim(without_brackets(text))) {
        if (!quotes.pass(c)) best = std::min(best, kSeparators.find(c));
    }
    return kSeparators[best];
}

void split(std::string_view text, char separator, std::vector<Field>& fields) {
    constexpr std::size_t kMostFields = 16384;
    text = without_brackets(text);
    fields.clear();
    Quotes quotes;
    for (std::size_t start = 0, i = 0; i <= text.size(); ++i) {
        if (i < text.size() && (quotes.pass(text[i]) || text[i] != separator)) continue;
        const std::string_view whole = trim(text.substr(start, i - start)), inside = trim(whole, kPadding);
        start = i + 1;
        if (separator == ' ' && (whole.empty() || whole == "#")) continue;
        if (fields.size() < kMostFields) {
            fields.push_back({inside, whole.starts_with('"')});
        } else if (!inside.empty()) {
            fields.back().text = inside;  // so that the line is seen to be too long
        }
    }
    while (!fields.empty() && fields.back().text.empty()) fields.pop_back();
}

std::optional<Line> take_record(Scanner& scanner, const std::string& file, std::string& joined) {
    constexpr std::size_t kLongestQuote = 1 << 20;
    std::optional<Line> record = scanner.take_line();
    Quotes quotes;
    if (!record || !quotes.open_after(record->text)) return record;

    joined.clear();
    for (std::optional<Line> line = record; line && joined.size() + line->text.size() < kLongestQuote;) {
        joined.append(line->text);
        if (line->number > record->number && !quotes.open_after(line->text))
            return Line{joined, {}, record->number};
        joined.push_back(' ');
        line = scanner.take_line();
    }
    throw InputError({file, record->number}, "a quotation mark opens a field here, and none closes it");
}

}  // namespace grove::detail
