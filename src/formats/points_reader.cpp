#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "formats/codec.hpp"
#include "formats/notes.hpp"
#include "formats/points.hpp"

namespace grove::detail {
namespace {

constexpr std::string_view kAdvice = "give one elf a line, under the header x,y or x,y,round";

// As R and Python shorten a round number: 1e+05. More digits may be all that printf has kept of a longer one.
bool is_shortest_form(std::string_view text, double value, Int digits) {
    constexpr Int kMostDigits = 4;
    std::array<char, 32> shortest{};
    const char* end = std::to_chars(shortest.begin(), shortest.end(), value).ptr;
    return digits <= kMostDigits && text == std::string_view(shortest.data(), end);
}

// Also +3, a typographic minus, and 3.0 or 3.00e+00.
// But 3.000 may be three thousand, and 1.2E+11 has lost its digits.
std::optional<Int> whole_number(std::string_view field, Int limit) {
    constexpr std::string_view kMinus = "\u2212";
    constexpr double kShownInFull = 1e5;
    constexpr std::size_t kLongestNumber = 400;
    if (const auto plain = parse_number(field, limit)) return plain;
    if (field.size() > kLongestNumber) return std::nullopt;

    std::string text = field.starts_with(kMinus) ? "-" + std::string(field.substr(kMinus.size()))
                                                 : lower_case(field.substr(field.starts_with('+') ? 1 : 0));
    std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value != std::round(value) ||
        std::abs(value) > static_cast<double>(limit))
        return std::nullopt;
    const std::size_t point = text.find('.'), exponent = text.find('e');
    const Int digits = std::ranges::count_if(text.substr(0, exponent), is_digit);
    const bool ambiguous = exponent == std::string::npos
                               ? point != std::string::npos && point + 4 == text.size()
                               : std::abs(value) >= std::max(kShownInFull, std::pow(10.0, digits)) &&
                                     !is_shortest_form(field, value, digits);
    return ambiguous ? std::nullopt : std::optional(static_cast<Int>(value));
}

// What pandas writes above columns that have no names.
bool numbers_its_columns(std::string_view text, char separator) {
    std::string line(trim(text).substr(0, sizeof R"("0","1","2")"));
    std::erase(line, '"');
    const std::string two{'0', separator, '1'};
    return line == two || line == two + separator + '2';
}

// A name may hold another separator, so that of a header is the one with which it names both axes.
char separator_of_first(std::string_view line) {
    std::vector<Field> fields;
    for (const char separator : {'\t', ';', '|', ','}) {
        if (split(line, separator, fields); read_header(fields)) return separator;
    }
    return separator_of(line);
}

// Reads a number of plain digits, and returns the character after it, or null. `at` must lead to a line feed.
[[gnu::always_inline]] inline const char* plain_number(const char* at, Int& number) {
    constexpr Int kMostDigits = 15;  // and so it is within every limit
    const bool negative = *at == '-';
    const char* const first = at += negative ? 1 : 0;
    Word digits = 0;
    for (Word digit = 0; (digit = static_cast<unsigned char>(*at) - Word{'0'}) < 10; ++at)
        digits = 10 * digits + digit;
    number = static_cast<Int>(negative ? -digits : digits);
    return at > first && at - first <= kMostDigits ? at : nullptr;
}

}  // namespace

bool PointReader::next(SomePoints& points) {
    while (const auto line = take_record(scanner_, source_.name(), joined_)) {
        split(line->text, separator_ != 0 ? separator_ : separator_of_first(line->text), fields_);
        if (fields_.empty()) continue;
        if (!number(0, kMaxCoordinate)) {
            if (const auto header = read_header(fields_)) {
                take_header(*header, *line);
                continue;
            }
            if (is_note(line->text)) {
                if (!columns_) notes_above_.push_back({std::string(line->text), line->number});
                continue;
            }
        }
        if (!std::exchange(has_rows_, true)) find_columns(*line);
        read_row(*line, points);
        if (paths_ == Paths::Both && line->number + 1 == scanner_.line()) read_plain_lines(points);
        return true;
    }
    return false;
}

// The quick path: lines of nothing but plain numbers, and of the same round.
// It judges nothing, and stops before any other line.
void PointReader::read_plain_lines(SomePoints& points) {
    constexpr std::size_t kMostColumns = 4, kMostPoints = 4096;
    const auto [count, x, y, round] = columns_.value();
    if (count > kMostColumns) return;
    const std::string_view bytes = source_.peek(), lines = bytes.substr(0, bytes.rfind('\n') + 1);
    const char separator = separator_;
    std::array<Int, kMostColumns> values{};
    const auto after_line = [&, last = count - 1](const char* at) -> const char* {
        for (std::size_t i = 0; i < last; ++i) {
            if ((at = plain_number(at, values[i])) == nullptr || *at++ != separator) return nullptr;
            if (*at == ' ') ++at;
        }
        if ((at = plain_number(at, values[last])) == nullptr) return nullptr;
        if (*at == '\r') ++at;
        return *at == '\n' ? at + 1 : nullptr;
    };

    const char* line = lines.data();
    while (line != lines.data() + lines.size() && points.elves.size() < kMostPoints) {
        const char* const next = after_line(line);
        if (next == nullptr || (round && values[*round] != points.round)) break;
        points.elves.push_back({values[x], values[y]});
        line = next;
    }
    source_.skip(to_size(line - lines.data()));
    scanner_.count_lines(std::ssize(points.elves) - 1);
}

// Words above the points, or a line of words among them. It must not say which round they are of.
bool PointReader::is_note(std::string_view text) const {
    constexpr std::size_t kMostNotesAbove = 1000, kLongestNote = 4096;
    text = trim(text, " \t,;|\"");
    if (notes_above_.size() == kMostNotesAbove || text.size() > kLongestNote) return false;
    const bool several_words =
        text.find(' ') != std::string_view::npos &&
        (separator_ == 0 ? separator_of(text) == ' ' || !number(1, kMaxCoordinate) : fields_.size() == 1);
    const bool one_word_above = separator_ == 0 && fields_.size() == 1;
    const auto heading = heading_in(text);
    return !text.empty() && text.find_first_of("0123456789+-([{") > 0 && (several_words || one_word_above) &&
           (!heading || heading->form == Heading::Form::Number) && !doubt_about_note(text, kMaxSide);
}

void PointReader::take_header(const Header& header, const Line& line) {
    if (!header.doubt.empty()) fail(line.number, header.doubt + "; " + std::string(kAdvice));
    if (separator_ == 0) separator_ = separator_of_first(line.text);
    columns_ = header.columns;
    notes_above_.clear();
    has_rows_ = false;
}

void PointReader::find_columns(const Line& first_row) {
    // R puts a name in quotes before each row, and none above those in the header.
    const bool named_rows = fields_.size() > 2 && fields_[0].quoted && !fields_[1].quoted &&
                            (!columns_ || fields_.size() == columns_->count + 1);
    if (!columns_) {
        separator_ = separator_of(first_row.text);
        if (numbers_its_columns(first_row.text, separator_)) {
            fail(first_row.number, "cannot tell whether " + quote(first_row.text) +
                                       " is an elf or numbers the columns, as pandas does; put the header " +
                                       (fields_.size() > 2 ? "x,y,round" : "x,y") +
                                       " above it or in its place");
        }
        if (separator_ != ' ' && fields_.size() > 1 &&
            first_row.text.find_first_of("0123456789") == std::string_view::npos)
            refuse_header(first_row.text, first_row.number);
        const std::size_t count = std::clamp<std::size_t>(fields_.size() - (named_rows ? 1 : 0), 2, 3);
        columns_ = {.count = count, .round = count == 3 ? std::optional<std::size_t>(2) : std::nullopt};
    }
    // Skipping a header might swap the axes or drop the round.
    std::vector<Field> names;
    for (const Note& note : std::exchange(notes_above_, {})) {
        split(note.text, separator_, names);
        if (names.size() == fields_.size() || names.size() == columns_->count || names_a_column(note.text))
            refuse_header(note.text, note.line);
    }
    if (!named_rows) return;
    ++columns_->count, ++columns_->x, ++columns_->y;
    if (columns_->round) ++*columns_->round;
}

void PointReader::refuse_header(std::string_view text, Int line) const {
    fail(line, quote(text) + " seems to be a header, but does not say which column is x and which is y; " +
                   std::string(kAdvice));
}

void PointReader::read_row(const Line& line, SomePoints& points) {
    const auto [count, x, y, round] = columns_.value();
    if (fields_.size() > count)
        fail(line.number, quote(line.text) + " has more than " + std::to_string(count) + " fields; " +
                              std::string(kAdvice));
    scanner_.saw_data();
    points.elves = {{require(x, -kMaxCoordinate, kMaxCoordinate, line),
                     require(y, -kMaxCoordinate, kMaxCoordinate, line)}};
    points.round = round ? std::optional(require(*round, 0, kMaxRound, line)) : std::nullopt;
    points.first_line = line.number;
}

std::optional<Int> PointReader::number(std::size_t column, Int limit) const {
    return column < fields_.size() ? whole_number(fields_[column].text, limit) : std::nullopt;
}

Int PointReader::require(std::size_t column, Int least, Int most, const Line& line) const {
    if (const auto value = number(column, most); value && *value >= least) return *value;
    fail(line.number, "field " + std::to_string(column + 1) + " of " + quote(line.text) +
                          " is not a whole number from " + std::to_string(least) + " to " +
                          std::to_string(most) + ", written without separators");
}

void PointReader::fail(Int line, const std::string& cause) const {
    throw InputError({source_.name(), line}, cause);
}

void read_points(Input& input) {
    PointReader reader(input.source, input.paths);
    std::optional<Int> round;
    for (SomePoints points; reader.next(points); round = points.round) {
        if (round && points.round != round)
            input.fail(points.first_line, 0,
                       "this elf is of another round than the first; a file holds one map");
        if (const Point* twice = input.builder.put(points.elves)) {
            input.fail(points.first_line + (twice - points.elves.data()), 0,
                       "there is already an elf at (" + std::to_string(twice->x) + ", " +
                           std::to_string(twice->y) + ")");
        }
    }
    if (round) input.set_round(*round);
}

}  // namespace grove::detail
