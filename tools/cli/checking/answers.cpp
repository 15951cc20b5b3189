#include "checking/answers.hpp"

#include <charconv>
#include <map>
#include <regex>
#include <sstream>

namespace grove::cli {

struct AnswerFinder::Number {
    Int value;
    Place place;
    std::optional<std::size_t> part;  // that its label names, from 0
    std::string line;
};

namespace {

struct Line {
    std::string text, words;  // the second has no numbers
    std::vector<std::pair<Int, std::optional<std::size_t>>> numbers{};
};

// `label` is the part that was last named and has no number yet.
Line parse(const std::string& text, std::optional<std::size_t>& label) {
    static const std::regex kToken(
        R"(\x1b\[[0-9;]*[a-z])"
        R"(|\b(?:(?:part|p|star|task|puzzle|problem|solution|answer|teil)[ _#.-]{0,2}(?:(0?1|one|a|i)|(0?2|two|b|ii))\b(?![.,]?\d)|(first|silver)\b|(second|gold)\b))"
        R"(|\b(?:day|year|aoc|code)[ _#:-]{0,2}\d+|\d+:\d\d[:.\d]*|[\d.]+ ?(?:[mun]|\xc2\xb5|\xce\xbc)?s(?:ec(?:ond)?s?)?\b)"
        R"(|[a-z]{2,}\d+|(-?\d{1,3}(?:,\d{3})+(?![\d,])|-?\d+)(?:\.0+\b|(\.\d+(?:e-?\d+)?))?)",
        std::regex::icase | std::regex::optimize);
    enum Group { kOne = 1, kTwo, kFirst, kSecond, kWhole, kFraction };
    Line line{text, {}};
    for (auto match = std::sregex_iterator(text.begin(), text.end(), kToken); match != std::sregex_iterator();
         ++match) {
        const std::smatch& token = *match;
        std::ranges::copy_if(token.prefix().str(), std::back_inserter(line.words),
                             [](char c) { return c != ' '; });
        if (token[kOne].matched || token[kFirst].matched) label = 0, line.words += "<1>";
        if (token[kTwo].matched || token[kSecond].matched) label = 1, line.words += "<2>";
        if (!token[kWhole].matched || token[kFraction].matched) continue;
        std::string digits = token[kWhole];
        std::erase(digits, ',');
        Int value = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        line.numbers.emplace_back(value, label);
    }
    if (!line.numbers.empty()) label.reset();
    return line;
}

// Those near the start and the end that are short enough to be meant for reading.
std::vector<std::string> lines_of(std::string_view output) {
    constexpr std::size_t kLongest = 300, kAtEachEnd = 2000;
    std::vector<std::string> lines;
    std::string text(output);
    std::ranges::replace(text, '\r', '\n');
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        if (line.size() <= kLongest &&
            std::ranges::any_of(line, [](unsigned char c) { return std::isalnum(c) != 0; }))
            lines.push_back(line);
    }
    if (lines.size() > 2 * kAtEachEnd) lines.erase(lines.begin() + kAtEachEnd, lines.end() - kAtEachEnd);
    return lines;
}

// Lines that come again and again are for debugging. Bare numbers are so only if they count the rounds.
void drop_debug_lines(std::vector<Line>& lines) {
    constexpr Int kMostRepeats = 2, kMostBareLines = 4;
    std::map<std::string, Int> repeats;
    for (const Line& line : lines) ++repeats[line.words];
    std::optional<Int> counter;
    const Line* last = lines.empty() ? nullptr : &lines.back();
    std::erase_if(lines, [&](const Line& line) {
        if (&line == last) return false;
        if (!line.words.empty() || line.numbers.size() != 1)
            return repeats[line.words] > kMostRepeats && !line.numbers[0].second;
        const Int value = line.numbers[0].first;
        const bool counts = repeats[""] > kMostBareLines && (value <= 1 || value == counter.value_or(0) + 1);
        if (counts) counter = value;
        return counts;
    });
}

}  // namespace

std::vector<AnswerFinder::Number> AnswerFinder::numbers_in(std::string_view output) {
    std::vector<Line> lines;
    std::optional<std::size_t> label;
    for (const std::string& text : lines_of(output)) {
        if (Line line = parse(text, label); !line.numbers.empty()) lines.push_back(std::move(line));
    }
    drop_debug_lines(lines);

    std::vector<Number> numbers;  // from the end, where answers are most likely
    std::map<std::string, Int> later_lines;
    std::ranges::reverse(lines);
    for (const Line& line : lines) {
        const Int later = later_lines[line.words]++;
        for (Int index = std::ssize(line.numbers) - 1; index >= 0; --index) {
            const auto [value, part] = line.numbers[static_cast<std::size_t>(index)];
            numbers.push_back({value, {line.words, later, index}, part, line.text});
        }
    }
    return numbers;
}

std::array<const AnswerFinder::Number*, 2> AnswerFinder::choose(const std::vector<Number>& numbers,
                                                                const Answers& right) const {
    std::array<const Number*, 2> chosen{};
    const auto find = [&](auto&& test) {
        const auto found = std::ranges::find_if(numbers, [&](const Number& number) {
            return &number != chosen[0] && &number != chosen[1] && test(number);
        });
        return found != numbers.end() ? &*found : nullptr;
    };
    for (const std::size_t part : {1U, 0U}) {
        const bool is_labelled = find([&](const Number& number) { return number.part == part; }) != nullptr;
        const auto may_be = [&](const Number& number) {
            if (!places_.at(part).empty()) return places_.at(part).contains(number.place);
            return is_labelled ? number.part == part : !number.part;
        };
        chosen.at(part) =
            find([&](const Number& number) { return may_be(number) && number.value == right.at(part); });
        if (chosen.at(part) == nullptr && (is_labelled || !places_.at(part).empty()))
            chosen.at(part) = find(may_be);
    }

    // With nothing else to go by, two numbers are the two parts in order, and of more the nearest is taken.
    const auto is_open = [&](std::size_t part) {
        return chosen.at(part) == nullptr && places_.at(part).empty();
    };
    std::vector<const Number*> free;
    for (const Number& number : numbers) {
        if (!number.part && &number != chosen[0] && &number != chosen[1]) free.push_back(&number);
    }
    if (is_open(0) && is_open(1) && free.size() == 2) return {free[1], free[0]};
    for (const std::size_t part : {0U, 1U}) {
        if (!is_open(part) || !right.at(part) || free.empty()) continue;
        chosen.at(part) = std::ranges::min(free, {}, [&](const Number* number) {
            return std::abs(static_cast<double>(number->value) - static_cast<double>(*right.at(part)));
        });
        std::erase(free, chosen.at(part));
    }
    return chosen;
}

Found AnswerFinder::find(std::string_view output, const Answers& right) const {
    const std::vector<Number> numbers = numbers_in(output);
    const auto chosen = choose(numbers, right);
    Found found;
    for (const std::size_t part : {0U, 1U}) {
        if (!right.at(part) || chosen.at(part) == nullptr) continue;
        found.answers.at(part) = chosen.at(part)->value;
        found.lines.at(part) = chosen.at(part)->line;
    }
    return found;
}

void AnswerFinder::learn(std::string_view output, const Answers& right) {
    const std::vector<Number> numbers = numbers_in(output);
    const auto chosen = choose(numbers, right);
    for (const std::size_t part : {0U, 1U}) {
        std::set<Place> places;
        for (const Number& number : numbers) {
            const bool was_possible = places_.at(part).empty()
                                          ? chosen.at(part) != nullptr && number.part == chosen.at(part)->part
                                          : places_.at(part).contains(number.place);
            if (was_possible && number.value == right.at(part)) places.insert(number.place);
        }
        places_.at(part) = places;
    }
}

void AnswerFinder::settle_on(std::string_view output, const Answers& right) {
    const std::vector<Number> numbers = numbers_in(output);
    const auto chosen = choose(numbers, right);
    for (const std::size_t part : {0U, 1U}) {
        if (chosen.at(part) != nullptr) places_.at(part) = {chosen.at(part)->place};
    }
}

}  // namespace grove::cli
