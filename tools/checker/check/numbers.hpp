// The whole numbers in a solver's output, and the text around each.
#pragma once

#include <charconv>
#include <regex>
#include <utility>

#include "grove/box.hpp"

namespace grove::checker {

struct Number {
    Int value = 0;
    std::string kind{};       // the marks that lead up to it; the same line of another run gives the same
    std::string_view line{};  // that it stands in
    unsigned labels = 0;      // since the number before it in that line: 1 for part 1, plus 2 for part 2
    bool is_plain = false;    // it follows a label with no word between, and begins no sum
};

// `3,897` is one number or two.
enum class Commas { GroupDigits, PartNumbers };

// Fractions and numbers with a unit of time are left out.
inline void add_numbers_of(std::string_view line, Commas commas, std::vector<Number>& numbers) {
    const auto pattern = [](const std::string& groups) {
        const std::string colour = R"(\x1b\[[0-9;?]*[a-z])",
                          label = R"(p(?:art)?[ _#-]{0,2}(?:(0?1|one)|(0?2|two))(?![a-z\d]))",
                          time = "[\\d.]+ ?(?:milli|micro|nano|[mun]|\u00b5|\u03bc)?s(?:ec(?:ond)?s?)?\\b",
                          number = R"((-?\d+)" + groups + R"()(?:\.0+(?!\d)|(\.\d+))?)",
                          other = R"(([a-z]+|-+|\S))";
        return std::regex(colour + "|" + label + "|" + time + "|" + number + "|" + other, std::regex::icase);
    };
    static const std::array kTokens{pattern("(?:(?:[,._' ]|\u00a0|\u202f)\\d{3}(?!\\d))*"), pattern("")};
    enum Group { kOne = 1, kTwo, kDigits, kFraction, kOther };

    Number next;
    const std::regex& tokens = kTokens.at(static_cast<std::size_t>(commas));
    for (std::cregex_iterator token(line.begin(), line.end(), tokens), end; token != end; ++token) {
        const std::string other = (*token)[kOther];
        if ((*token)[kOne].matched || (*token)[kTwo].matched) {
            next.labels |= (*token)[kOne].matched ? 1U : 2U, next.is_plain = true, next.kind += token->str();
        } else if (!other.empty()) {
            if (!next.kind.ends_with(other)) next.kind += other;  // a row of dots differs from run to run
            next.is_plain = next.is_plain && std::isalpha(static_cast<unsigned char>(other[0])) == 0;
        } else if ((*token)[kDigits].matched && !(*token)[kFraction].matched) {
            std::string digits = (*token)[kDigits], rest = token->suffix();
            std::erase_if(digits, [](unsigned char c) { return c != '-' && std::isdigit(c) == 0; });
            std::from_chars(digits.data(), digits.data() + digits.size(), next.value);
            next.line = line,
            next.is_plain = next.is_plain && !rest.starts_with('x') && rest.find('=') == std::string::npos;
            numbers.push_back(std::exchange(next, {.kind = "<a number>"}));
        }
    }
}

// In the order of the text, and only from lines that are short enough to be meant for reading.
inline std::vector<Number> numbers_in(std::string_view text, Commas commas) {
    constexpr std::size_t kLongest = 300;
    std::vector<Number> numbers;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view line = text.substr(start, end - start);
        if (line.size() <= kLongest && line.find_first_of("0123456789") != std::string_view::npos)
            add_numbers_of(line, commas, numbers);
    }
    return numbers;
}

}  // namespace grove::checker
