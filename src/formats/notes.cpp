#include "formats/notes.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "formats/scanner.hpp"
#include "grove/files.hpp"

namespace grove::detail {
namespace {

constexpr char32_t kEllipsis = 0x2026;  // what autocorrect makes of three dots

struct Census {
    Int length = 0, blanks = 0, tiles = 0, letters = 0, rulers = 0, controls = 0;
    Int longest_run = 0;  // of tiles
    bool has_mixed_run = false;
};

bool is_letter_or_digit(Character character) {
    const char32_t code = character.code;
    if (code < 0x80) return is_digit(static_cast<char>(code)) || is_letter(static_cast<char>(code));
    return character.valid && ((0xc0 <= code && code < 0x2000) || (0x3040 <= code && code < 0xd800));
}

Census take_census(std::string_view text) {
    constexpr std::string_view kRulers = "-=*_~`>\"'";
    Census census;
    for (Int elves = 0, ground = 0; !text.empty();) {
        const Character character = first_character(text);
        const char32_t code = character.code;
        const Int dots = code == kEllipsis ? 3 : code == '.' ? 1 : 0;
        if (dots > 0 || code == '#') {
            ground += dots, elves += code == '#' ? 1 : 0;
            ++census.tiles;
        } else {
            elves = ground = 0;
        }
        census.longest_run = std::max(census.longest_run, elves + ground);
        census.has_mixed_run = census.has_mixed_run || (elves > 0 && ground > 0 && elves + ground > 2);
        census.blanks += code == ' ' || code == '\t' ? 1 : 0;
        census.letters += is_letter_or_digit(character) ? 1 : 0;
        census.rulers += kRulers.find(text.front()) != std::string_view::npos ? 1 : 0;
        census.controls += (code < ' ' && code != '\t') || code == 0x7f ? 1 : 0;
        ++census.length;
        text.remove_prefix(character.bytes);
    }
    return census;
}

// The words of a line from left to right, with any blanks between them.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text) {}

    bool take(std::string_view word) {
        rest_ = trim(rest_);
        const bool found = rest_.starts_with(word);
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    std::optional<Int> take_number(Int limit) {
        rest_ = trim(rest_);
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("-0123456789"));
        const auto number = parse_number(digits, limit);
        if (number) rest_.remove_prefix(digits.size());
        return number;
    }

    [[nodiscard]] std::string_view rest() const { return trim(rest_); }

private:
    std::string_view rest_;
};

std::optional<Point> take_point(Words& words) {
    const auto x = words.take("(") ? words.take_number(kMaxCoordinate) : std::nullopt;
    const auto y = words.take(",") ? words.take_number(kMaxCoordinate) : std::nullopt;
    return x && y && words.take(")") ? std::optional(Point{*x, *y}) : std::nullopt;
}

std::optional<Point> take_size(Words& words) {
    const auto width = words.take_number(kMaxSide);
    const auto height = words.take("x") ? words.take_number(kMaxSide) : std::nullopt;
    return width && height ? std::optional(Point{*width, *height}) : std::nullopt;
}

// `text` is in lower case.
std::optional<Heading> whole_heading(std::string_view text) {
    const std::string_view inside = trim(text, "=-*#_~ \t");
    Words words(inside);
    const bool after = words.take("after");
    if (words.take("end") && !words.take("of")) return std::nullopt;
    const bool word_first = words.take("round");
    const auto round = words.take_number(kMaxRound);
    if (!round || *round < 0) return std::nullopt;
    if (!word_first && !(after && (words.take("rounds") || words.take("round")))) return std::nullopt;

    // Without a frame, `After round 10: 110` could as well be an expected answer.
    const bool may_go_on = words.take(":") && text.starts_with("==");
    if (!words.rest().empty() && !may_go_on) return std::nullopt;

    Heading heading{Heading::Form::Whole, *round};
    if (const auto number = words.take_number(kMaxSide * kMaxSide); number && words.take("moved"))
        heading.moved = number;
    constexpr std::string_view kPlace = "top left at";
    if (const std::size_t place = inside.find(kPlace); place != std::string_view::npos) {
        words = Words(inside.substr(place + kPlace.size()));
        if (!(heading.top_left = take_point(words))) return std::nullopt;
        if (words.take(",") && words.take("size") && !(heading.size = take_size(words))) return std::nullopt;
    }
    return heading;
}

}  // namespace

bool looks_like_row(std::string_view text) {
    if (text.find_first_not_of(kTiles) == std::string_view::npos) return true;
    const Census census = take_census(text);
    return 2 * census.tiles >= census.length - census.blanks;
}

std::optional<std::string_view> doubt_about_note(std::string_view text, Int width) {
    constexpr Int kLongestMarkdownRun = 6;
    const Census census = take_census(text);
    if (census.controls > 0) return "holds control characters";
    if (census.longest_run >= width) return "holds a row's worth of '#' and '.'";
    if (census.has_mixed_run || census.longest_run > kLongestMarkdownRun) return "holds part of a row";

    const bool fence = text.starts_with("```") || text.starts_with("~~~");
    if (census.length == width && !fence && (census.blanks == 0 || census.tiles > 0))
        return "is as long as a row";
    if (census.letters == 0 && census.rulers + census.blanks < census.length) return "holds no word";
    return std::nullopt;
}

std::optional<Heading> heading_in(std::string_view text) {
    constexpr std::string_view kWord = "round";
    const std::string lower = " " + lower_case(text);
    if (auto whole = whole_heading(trim(lower))) return whole;
    for (std::size_t at = lower.find(kWord); at != std::string::npos; at = lower.find(kWord, at + 1)) {
        const std::size_t next = lower.find_first_not_of(" \t:=#-", at + kWord.size());
        if (is_letter(lower[at - 1]) || next == std::string::npos || !is_digit(lower[next])) continue;
        const std::string_view digits =
            std::string_view(lower).substr(next, lower.find_first_not_of("0123456789", next) - next);
        return Heading{Heading::Form::Mention, parse_number(digits, kMaxRound).value_or(kMaxRound)};
    }
    const auto number = parse_number(trim(text, "=-*#_~:,[](){} \t"), kMaxRound);
    return number ? std::optional(Heading{Heading::Form::Number, *number}) : std::nullopt;
}

}  // namespace grove::detail

std::string grove::heading(Int round, std::optional<Int> moved, Box bounds) {
    using std::to_string;
    return "== Round " + to_string(round) + ": " + (moved ? to_string(*moved) + " moved, " : "") +
           "top left at (" + to_string(bounds.left) + ", " + to_string(bounds.top) + "), size " +
           to_string(bounds.width()) + "x" + to_string(bounds.height()) + " ==\n";
}
