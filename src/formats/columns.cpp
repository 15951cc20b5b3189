#include "formats/columns.hpp"

#include "base/text.hpp"

namespace grove::detail {
namespace {

using Names = std::span<const std::string_view>;

// Each from the surest name to the least sure.
constexpr std::string_view kAcross[]{"x", "column", "col"}, kDown[]{"y", "row"}, kRound[]{"round", "rounds"};

// They add nothing to a name such as `Row index` or `elf_pos_x`.
constexpr std::string_view kFillers[]{"index", "idx",      "number", "num", "no",  "nr", "coordinate",
                                      "coord", "position", "pos",    "elf", "the", "of"};

bool is_among(std::string_view word, Names names) { return std::ranges::count(names, word) > 0; }

// In lower case. A word ends at anything but a letter, and before a capital that follows a small letter.
std::vector<std::string> words_of(std::string_view name) {
    constexpr std::size_t kLongestName = 256;
    std::vector<std::string> words;
    char before = ' ';
    const auto is_small = [](char c) { return 'a' <= c && c <= 'z'; };
    const auto is_capital = [](char c) { return 'A' <= c && c <= 'Z'; };
    for (const char c : name.substr(0, kLongestName)) {
        if (is_letter(c)) {
            if (!is_capital(before) && (!is_small(before) || is_capital(c))) words.emplace_back();
            words.back() += lower_case({&c, 1});
        }
        before = c;
    }
    return words;
}

// The fields that have the surest of these names. The exact name is surer than one in
// another case, and that than one with fillers.
std::vector<std::size_t> fields_named(std::span<const Field> fields, Names names) {
    std::vector<std::size_t> found;
    for (const bool bare : {true, false}) {
        for (const std::string_view name : names) {
            for (std::size_t i = 0; i < fields.size(); ++i) {
                std::vector<std::string> words = words_of(fields[i].text);
                std::erase_if(words, [](const std::string& word) { return is_among(word, kFillers); });
                const bool is_bare =
                    lower_case(trim(fields[i].text.substr(0, 2 * name.size() + 2), "# ")) == name;
                if (words.size() == 1 && words.front() == name && is_bare == bare) found.push_back(i);
            }
            const auto is_inexact = [&](std::size_t i) { return fields[i].text != name; };
            if (!std::ranges::all_of(found, is_inexact)) std::erase_if(found, is_inexact);
            if (!found.empty()) return found;
        }
    }
    return found;
}

bool has_word(std::string_view text, Names names) {
    return std::ranges::any_of(words_of(text),
                               [&](const std::string& word) { return is_among(word, names); });
}

}  // namespace

std::optional<Header> read_header(std::span<const Field> fields) {
    const auto x = fields_named(fields, kAcross);
    if (x.empty()) return std::nullopt;
    const auto y = fields_named(fields, kDown), round = fields_named(fields, kRound);
    if (y.empty()) return std::nullopt;

    Header header{{fields.size(), x.front(), y.front()}};
    if (!round.empty()) header.columns.round = round.front();
    for (const auto& same : {x, y, round}) {
        if (same.size() > 1) header.doubt = "two columns are called " + quote(fields[same[1]].text);
    }
    for (const Field field : fields) {
        if (round.empty() && has_word(field.text, kRound))
            header.doubt = "cannot tell whether the column " + quote(field.text) + " is the round of the map";
    }
    return header;
}

bool names_a_column(std::string_view text) { return has_word(text, kAcross) || has_word(text, kDown); }

}  // namespace grove::detail
