#include "formats/points.hpp"

#include <charconv>
#include <cmath>

#include "base/messages.hpp"
#include "formats/codec.hpp"
#include "formats/notes.hpp"
#include "grove/errors.hpp"

namespace grove::detail {
namespace {

constexpr std::string_view kPadding = " \t\"'";

// What parts the fields of a line.
char separator_of(std::string_view text) {
    for (const char c : {'\t', ';', '|', ','}) {
        if (trim(text).find(c) != std::string_view::npos) return c;
    }
    return ' ';
}

}  // namespace

void PointReader::split(std::string_view text) {
    // Brackets around a single field would be a minus sign to an accountant,
    // so only those around all are dropped.
    if (const std::string_view tuple = trim(text, " \t,\"");
        tuple.find_first_of("([{") == 0 && tuple.find_last_of(")]}") == tuple.size() - 1)
        text = trim(tuple, "()[]{}");
    const char separator = separator_ != 0 ? separator_ : separator_of(text);
    fields_.clear();
    bool quoted = false;
    for (std::size_t start = 0, i = 0; i <= text.size(); ++i) {
        if (i < text.size() && text[i] == '"') quoted = !quoted;
        if (i < text.size() && (quoted || text[i] != separator)) continue;
        const std::string_view field = trim(text.substr(start, i - start), kPadding);
        if ((!field.empty() && field != "#") || separator != ' ') fields_.push_back(field);
        start = i + 1;
    }
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
}

bool PointReader::read_header() {
    const auto find = [&](std::initializer_list<std::string_view> names) -> std::optional<std::size_t> {
        for (const std::string_view name : names) {
            for (std::size_t i = 0; i < fields_.size(); ++i) {
                if (lower_case(trim(fields_[i], "# ")) == name) return i;
            }
        }
        return std::nullopt;
    };
    const auto x = find({"x", "column", "col"}), y = find({"y", "row"});
    if (!x || !y) return false;
    x_ = *x, y_ = *y, round_ = find({"round"});
    return true;
}

// Also +3, a typographic minus, and 3.0 or 3.00e+00.
// But 3.000 may be three thousand, and 1.2E+11 has lost its digits.
std::optional<Int> PointReader::number(std::size_t column, Int limit) const {
    constexpr std::string_view kMinus = "\u2212";
    constexpr double kShownInFull = 1e5;
    const std::string_view field = column < fields_.size() ? fields_[column] : "";
    if (const auto plain = parse_number(field, limit)) return plain;

    std::string text = field.starts_with(kMinus) ? "-" + std::string(field.substr(kMinus.size()))
                                                 : lower_case(field.substr(field.starts_with('+') ? 1 : 0));
    std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value != std::round(value) ||
        std::abs(value) > static_cast<double>(limit))
        return std::nullopt;
    const std::size_t point = text.find('.'), exponent = text.find('e');
    const auto digits = std::count_if(
        text.begin(), text.begin() + static_cast<Int>(std::min(exponent, text.size())), is_digit);
    const bool ambiguous = exponent == std::string::npos
                               ? point != std::string::npos && point + 4 == text.size()
                               : std::abs(value) >= std::max(kShownInFull, std::pow(10.0, digits));
    return ambiguous ? std::nullopt : std::optional(static_cast<Int>(value));
}

// Words above the points, or a line of words among them. It must not say which round they are of.
bool PointReader::is_note(std::string_view text) const {
    text = trim(text, " \t,;|\"");
    const bool several_words =
        text.find(' ') != std::string_view::npos &&
        (separator_ == 0 ? separator_of(text) == ' ' || !number(1, kMaxCoordinate) : fields_.size() == 1);
    const bool one_word_above = separator_ == 0 && fields_.size() == 1;
    return !text.empty() && text.find_first_of("0123456789+-([{") > 0 && (several_words || one_word_above) &&
           !mentions_round(text) && !doubt_about_note(text, kMaxSide);
}

Int PointReader::require(std::size_t column, Int least, Int most, const Line& line) const {
    if (const auto value = number(column, most); value && *value >= least) return *value;
    throw InputError({source_.name(), line.number},
                     "field " + std::to_string(column + 1) + " of " + quote(line.text) +
                         " is not a whole number from " + std::to_string(least) + " to " +
                         std::to_string(most) + ", written without separators");
}

std::optional<PointReader::Row> PointReader::next() {
    while (const auto line = scanner_.take_line()) {
        split(line->text);
        if (fields_.empty()) continue;
        const bool first = columns_ == 0;
        const bool words = !number(0, kMaxCoordinate);
        const bool has_header = words && read_header();
        if (words && !has_header && is_note(line->text)) continue;
        if (first || has_header) {
            separator_ = separator_ != 0 ? separator_ : separator_of(line->text);
            columns_ = has_header ? fields_.size() : std::clamp<std::size_t>(fields_.size(), 2, 3);
            if (has_header) continue;
            if (columns_ == 3) round_ = 2;
        }
        if (fields_.size() > columns_) {
            throw InputError({source_.name(), line->number},
                             quote(line->text) + " has more than " + std::to_string(columns_) +
                                 " fields; give one elf a line, under the header x,y or x,y,round");
        }
        scanner_.saw_data();
        Row row{{require(x_, -kMaxCoordinate, kMaxCoordinate, *line),
                 require(y_, -kMaxCoordinate, kMaxCoordinate, *line)},
                std::nullopt,
                line->number};
        if (round_) row.round = require(*round_, 0, kMaxRound, *line);
        return row;
    }
    return std::nullopt;
}

void read_points(Input& input) {
    PointReader reader(input.source);
    std::optional<Int> round;
    while (const auto row = reader.next()) {
        if (round && row->round != round)
            input.fail(row->line, 0, "this elf is of another round than the first; a file holds one map");
        round = row->round;
        if (!input.builder.put(row->elf)) {
            input.fail(row->line, 0,
                       "there is already an elf at (" + std::to_string(row->elf.x) + ", " +
                           std::to_string(row->elf.y) + ")");
        }
    }
    if (round) input.set_round(*round);
}

void write_points(const Raster& raster, const Sink& sink) {
    sink("x,y,round\n");
    raster.for_each_run([&](Point first, Int length) {
        const std::string rest = "," + std::to_string(first.y) + "," + std::to_string(raster.round) + "\n";
        for (Int x = first.x; x < first.x + length; ++x) sink(std::to_string(x) + rest);
    });
}

}  // namespace grove::detail
