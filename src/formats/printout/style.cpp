#include "formats/printout/style.hpp"

#include <array>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace grove::detail {
namespace {

using Symbols = std::vector<std::string_view>;
constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kDigits = "0123456789";

enum class Split { Characters, CharactersAndBlanks, Words };

bool is_punctuation(char32_t code) {
    constexpr std::u32string_view kPunctuation = U"[](){}'\",;|\u2502\u2503\u2551\ufe0f";
    return kPunctuation.find(code) != kNone;
}

Symbols split(std::string_view text, Split into) {
    Symbols symbols;
    for (bool in_a_word = false; !text.empty();) {
        const Character next = first_character(text);
        const bool is_gap =
            is_punctuation(next.code) || (is_space(text.front()) && into != Split::CharactersAndBlanks);
        if (!is_gap && in_a_word) symbols.back() = {symbols.back().data(), text.data() + next.bytes};
        if (!is_gap && !in_a_word) symbols.push_back(text.substr(0, next.bytes));
        in_a_word = !is_gap && into == Split::Words;
        text.remove_prefix(next.bytes);
    }
    return symbols;
}

// `['#.', '.#']` and `[[1, 0], [0, 1]]` have two rows each, and `['#', '.']` has one.
Symbols parts_of(std::string_view line) {
    Symbols parts;
    const std::size_t quote = line.find_first_of("'\"");
    const bool quotes_rows =
        quote != kNone &&
        split(line.substr(quote, line.find(',', quote) - quote), Split::Characters).size() > 1;
    const std::string end_of_row = {quotes_rows ? line[quote] : ']', ','};
    for (std::size_t end = line.find(end_of_row); end != kNone; end = line.find(end_of_row)) {
        parts.push_back(line.substr(0, end));
        line.remove_prefix(end + end_of_row.size());
    }
    if (parts.empty() || !split(line, Split::Characters).empty()) parts.push_back(line);
    return parts;
}

// The text as it is, and without a number at its start, or at both ends. Only a colon or a bar shows for
// certain that a number is a label, since tiles may be digits.
std::array<std::string_view, 3> with_fewer_labels(std::string_view text) {
    constexpr std::size_t kLongestLead = 8;  // such as "row  -"
    const std::size_t start = text.find_first_of(kDigits);
    const std::size_t end = std::min(text.find_first_not_of(kDigits, start), text.size());
    std::string_view rest = text;
    if (start <= kLongestLead && text.substr(0, start).find_first_of("#.") == kNone) {
        const std::size_t mark = text.find_first_not_of(" \t])", end);
        const bool is_certain = mark != kNone && (text[mark] == ':' || text[mark] == '|');
        rest = text.substr(is_certain ? mark + 1 : end);
        if (is_certain) text = rest;
    }
    const std::size_t last = rest.find_last_not_of(" \t-0123456789");
    const std::size_t gap = rest.find_first_of(kBlanks, last == kNone ? 0 : last);
    return {text, rest, rest.substr(0, rest.find_first_of(kDigits, gap) == kNone ? kNone : gap)};
}

using Kinds = std::pair<std::string, std::string>;

// The two kinds of symbol in a text that has just two, and how many symbols it has.
std::optional<std::pair<Kinds, Int>> two_kinds_in(std::string_view text) {
    constexpr std::size_t kFewestWords = 3;  // "Round 3" is no row
    for (const Split into : {Split::Characters, Split::CharactersAndBlanks, Split::Words}) {
        const Symbols symbols = split(text, into);
        const bool blanks_are_gaps =
            into == Split::CharactersAndBlanks && std::ranges::adjacent_find(symbols) == symbols.end();
        if (blanks_are_gaps) continue;
        const std::set<std::string_view> kinds(symbols.begin(), symbols.end());
        if (kinds.size() == 2 && (into != Split::Words || symbols.size() >= kFewestWords))
            return {{Kinds(*kinds.begin(), *kinds.rbegin()), std::ssize(symbols)}};
    }
    return std::nullopt;
}

// A line counts once however often it comes, so that a ruler does not win.
std::vector<Kinds> commonest_kinds(std::span<const std::string> lines) {
    std::map<Kinds, Int> tiles;
    for (const std::string_view line : std::set<std::string_view>(lines.begin(), lines.end())) {
        for (const std::string_view part : parts_of(line)) {
            for (const std::string_view text : with_fewer_labels(part)) {
                const auto found = two_kinds_in(text);
                if (!found) continue;
                const bool is_number = text.size() < 4 && text.find_first_not_of("- 0123456789") == kNone;
                if (!is_number) tiles[found->first] += found->second;
                break;
            }
        }
    }
    constexpr std::size_t kMost = 4;
    std::vector<Kinds> kinds(tiles.size());
    std::ranges::transform(tiles, kinds.begin(), [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(kinds, std::greater(), [&](const Kinds& each) { return tiles[each]; });
    kinds.resize(std::min(kinds.size(), kMost));
    return kinds;
}

// From 0 for what people use for the ground to 2 for what they use for an elf.
Int elvishness(std::string_view symbol) {
    constexpr std::array<std::string_view, 11> kGround{".",     " ",    "-",      "_",      "0",     "0.",
                                                       "false", "none", "\u00b7", "\u2b1c", "\u2591"};
    return symbol == "#" ? 2 : std::ranges::count(kGround, lower_case(symbol)) > 0 ? 0 : 1;
}

}  // namespace

std::optional<Style> Style::of(std::span<const std::string> lines, Int elves) {
    std::vector<Kinds> kinds = commonest_kinds(lines);
    kinds.emplace_back("#", ".");  // for maps in which no row has both
    std::optional<Style> best;
    std::tuple<Int, Int, Int, Int> best_score;
    for (Int rank = 0; const auto& [one, other] : kinds) {
        for (const Style& plain : {Style({one}, {other}), Style({other}, {one})}) {
            for (const Style& style : {elves > 0 ? plain.with_wide_tiles(lines) : plain, plain}) {
                const auto [whole_maps, found] = style.fit(lines, elves);
                const Int looks = elvishness(style.elf_.symbol) - elvishness(style.ground_.symbol);
                // One count can come out right by chance, which must not turn the usual tiles round.
                const std::tuple score{whole_maps - (looks < 0 ? 1 : 0), -rank, looks, -found};
                if (found > 0 && style.elf_.symbol != " " && (!best || score > best_score))
                    best = style, best_score = score;
            }
        }
        if (best && std::get<0>(best_score) > 1) break;  // two whole maps leave no doubt
        ++rank;
    }
    return best;
}

// A tile that always comes in twos is probably drawn twice, to look square. An emoji is as wide as that.
Style Style::with_wide_tiles(std::span<const std::string> lines) const {
    const Style wide({elf_.symbol, repeats_of(elf_, lines)}, {ground_.symbol, repeats_of(ground_, lines)});
    const auto is_wide = [](const Tile& tile) { return tile.repeats > 1 || tile.symbol.size() > 1; };
    return is_wide(wide.elf_) && is_wide(wide.ground_) ? wide : *this;
}

Symbols Style::symbols_in(std::string_view text) const {
    const auto is_word = [](const Tile& tile) {
        return first_character(tile.symbol).bytes < tile.symbol.size();
    };
    return split(text, is_word(elf_) || is_word(ground_) ? Split::Words
                       : has_blank_ground()              ? Split::CharactersAndBlanks
                                                         : Split::Characters);
}

std::optional<std::string> Style::row_from(std::string_view text) const {
    const Symbols symbols = symbols_in(text);
    std::string row;
    for (auto run = symbols.begin(), end = run; run != symbols.end(); run = end) {
        if (*run != elf_.symbol && *run != ground_.symbol) return std::nullopt;
        const bool is_elf = *run == elf_.symbol;
        const Int repeats = (is_elf ? elf_ : ground_).repeats;
        end = std::find_if(run, symbols.end(), [&](std::string_view symbol) { return symbol != *run; });
        if ((end - run) % repeats != 0) return std::nullopt;
        row.append(static_cast<std::size_t>((end - run) / repeats), is_elf ? '#' : '.');
    }
    return row.empty() ? std::nullopt : std::optional(row);
}

std::vector<std::string> Style::rows_in(std::string_view line) const {
    const bool is_plain = elf_.symbol == "#" && ground_.symbol == "." && elf_.repeats == 1;
    if (is_plain && std::ranges::count(line, '#') + std::ranges::count(line, '.') == std::ssize(line))
        return line.empty() ? std::vector<std::string>{} : std::vector{std::string(line)};

    std::vector<std::string> rows;
    for (const std::string_view part : parts_of(line)) {
        std::optional<std::string> row;
        for (const std::string_view text : with_fewer_labels(part)) row = row ? row : row_from(text);
        if (!row) return {};
        rows.push_back(std::move(*row));
    }
    return rows;
}

bool Style::is_damaged_row(std::string_view line, Int width) const {
    const Symbols symbols = symbols_in(line);
    const Int elves = std::ranges::count(symbols, elf_.symbol),
              ground = std::ranges::count(symbols, ground_.symbol);
    const bool is_ruler = is_digit(elf_.symbol[0]) || has_blank_ground();  // or any text, with such tiles
    return !is_ruler && 2 * (elves + ground) > std::ssize(symbols) &&
           std::abs(std::ssize(symbols) / ground_.repeats - width) <= 1 && ground > 0;
}

Int Style::repeats_of(const Tile& tile, std::span<const std::string> lines) const {
    const char symbol = &tile == &elf_ ? '#' : '.';
    std::size_t repeats = 0;
    for (const std::string& line : lines) {
        for (const std::string& row : rows_in(line)) {
            for (std::size_t run = row.find(symbol), end = 0; run != kNone; run = row.find(symbol, end)) {
                end = std::min(row.find_first_not_of(symbol, run), row.size());
                repeats = std::gcd(repeats, end - run);
            }
        }
    }
    return repeats == 2 || repeats == 3 ? static_cast<Int>(repeats) : 1;
}

// How many stretches of rows have exactly the elves of some maps, and how many elves they have in all.
std::pair<Int, Int> Style::fit(std::span<const std::string> lines, Int elves) const {
    Int whole_maps = 0, in_all = 0, in_stretch = 0, height = 0;
    const auto end_stretch = [&] {
        constexpr Int kSeldomAFactor = 30;
        const bool has_several = elves >= kSeldomAFactor && in_stretch % elves == 0;
        whole_maps +=
            std::exchange(height, 0) > 1 && in_stretch > 0 && (in_stretch == elves || has_several) ? 1 : 0;
        in_all += std::exchange(in_stretch, 0);
    };
    for (std::size_t width = 0; const std::string& line : lines) {
        const std::vector<std::string> rows = rows_in(line);
        if (rows.size() != 1 || (rows[0].size() != width && !has_blank_ground())) end_stretch();
        for (const std::string& row : rows)
            in_stretch += std::ranges::count(row, '#'), width = row.size(), ++height;
    }
    end_stretch();
    return {whole_maps, in_all};
}

}  // namespace grove::detail
