#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "formats/codec.hpp"
#include "formats/rle.hpp"
#include "formats/runs.hpp"

namespace grove::detail {
namespace {

constexpr bool is_higher_state(char c) { return 'B' <= c && c <= 'X'; }

// With a capital after it, such a letter is a high state. Alone, Golly reads it as a live cell.
constexpr bool is_state_prefix(char c) { return 'p' <= c && c <= 'y'; }

// In any of its spellings: B/S012345678, S012345678/B, 012345678/. `rule` is in lower case.
bool is_still_rule(std::string_view rule) {
    std::string births, survivals;
    std::string* digits = &survivals;
    for (const char c : rule) {
        if (is_digit(c)) {
            *digits += c;
        } else if (c == 's') {
            digits = &survivals;
        } else if (c == 'b' || c == '/' || c == '_') {
            digits = &births;
        } else {
            return false;
        }
    }
    std::sort(survivals.begin(), survivals.end());
    return births.empty() && survivals == "012345678";
}

class RleReader {
public:
    explicit RleReader(Input& input) : input_(input), scanner_(input.source), runs_(input) {}

    void read() {
        for (skip_space(); scanner_.peek() == '#' || at_header(); skip_space()) {
            const Line line = scanner_.take_line().value();
            if (lower_case(line.text).starts_with(lower_case(kPositionTag))) read_position(line);
            if (line.text.starts_with('x')) read_header(line);
        }
        find_round();
        read_runs();
        runs_.flush();
        if (our_rule_line_ != 0) check_box();
        check_count();
    }

private:
    void skip_space() {
        while (is_space(scanner_.peek())) scanner_.take();
    }

    bool at_header() {
        const std::string_view start = input_.source.peek(2);
        return start.starts_with("x=") || start.starts_with("x ") || start.starts_with("x\t");
    }

    [[nodiscard]] Int number(std::string_view text, Int least, Int most, Int line,
                             const std::string& what) const {
        const auto value = parse_number(text, most);
        if (value && *value >= least) return *value;
        input_.fail(line, 0,
                    what + " is " + quote(text) + ", not a number from " + std::to_string(least) + " to " +
                        std::to_string(most));
    }

    void read_position(const Line& line) {
        if (const auto position = find_field(line.text, "pos")) {
            const std::size_t comma = std::min(position->find(','), position->size());
            const auto coordinate = [&](std::string_view text) {
                return number(text, -kMaxCoordinate, kMaxCoordinate, line.number, "a coordinate");
            };
            origin_ = {coordinate(position->substr(0, comma)),
                       coordinate(position->substr(std::min(comma + 1, position->size())))};
        }
        if (const auto generation = find_field(line.text, "gen")) generation_ = *generation;
        position_line_ = line.number;
    }

    // x = W, y = H, rule = R. The rule may itself hold commas.
    void read_header(const Line& line) {
        std::string text = lower_case(line.text);
        std::erase_if(text, is_space);
        const auto value = [&](std::string_view key, std::string_view ends) -> std::string_view {
            const std::size_t at = text.find(key);
            if (at == std::string::npos) return {};
            const std::string_view rest = std::string_view(text).substr(at + key.size());
            return rest.substr(0, rest.find_first_of(ends));
        };
        claimed_ = {number(value("x=", ",y"), 0, kMaxSide, line.number, "the width"),
                    number(value("y=", ",r"), 0, kMaxSide, line.number, "the height")};
        if (is_still_rule(value("rule=", ":,"))) our_rule_line_ = line.number;
        const std::string_view rule = value("rule=", ":,");
        state_letters_ =
            rule != "life" && (rule.find_first_not_of("bs/_012345678") != std::string_view::npos ||
                               std::ranges::count(rule, '/') > 1);
        if (!value("rule=", "").empty())
            named_rule_ = " of the rule " + quote(trim(line.text.substr(line.text.rfind('=') + 1)));
    }

    void find_round() {
        if (our_rule_line_ != 0 && position_line_ != 0) {
            input_.set_round(number(generation_, 0, kMaxRound, position_line_, "the round"));
        } else if (input_.round()) {
            return;
        } else if (our_rule_line_ != 0) {
            input_.fail(our_rule_line_, 0,
                        "this saved grove has lost the #CXRLE line that held its round; give the start round",
                        Hint::StartRound);
        } else if (named_rule_.empty() && generation_ != "0") {
            input_.fail(position_line_, 0,
                        "the rule is missing, so Gen may or may not be the round; give the start round",
                        Hint::StartRound);
        }
    }

    // A saved grove fills its box. Only a random map, which is at round 0, can have empty margins.
    void check_box() const {
        const Box claimed{origin_.x, origin_.y, origin_.x + claimed_.x, origin_.y + claimed_.y};
        const Box filled = runs_.filled();
        if (filled == claimed || (generation_ == "0" && claimed.contains(filled))) return;
        input_.fail(our_rule_line_, 0,
                    "the pattern is " + std::to_string(filled.width()) + "x" +
                        std::to_string(filled.height()) +
                        ", not the size in its header; was a line lost or doubled?");
    }

    void check_count() {
        skip_space();
        if (!input_.source.peek(kCountTag.size()).starts_with(kCountTag)) return;
        const Line line = scanner_.take_line().value();
        if (trim(line.text.substr(kCountTag.size())) == std::to_string(input_.builder.elves())) return;
        input_.fail(line.number, 0,
                    "the pattern has " + std::to_string(input_.builder.elves()) +
                        " elves, but was saved with " + quote(line.text) +
                        "; was a line lost or doubled? If you changed it on purpose, delete this line");
    }

    // B and O are also the names of higher states, but not in a file with a rule or symbols of only two.
    char spelled_plainly(char c) {
        state_letters_ = state_letters_ || c == 'A' || c == '.';
        capitals_ = capitals_ || c == 'B' || c == 'O';
        if (capitals_ && state_letters_) refuse_states(scanner_.line(), scanner_.column());
        return c == 'B' ? 'b' : c == 'O' ? 'o' : c;
    }

    void read_runs() {
        Point at = origin_;
        Int count = 0;
        bool blank_after_count = false;
        for (bool line_start = true; !scanner_.at_end();) {
            if (count == 0 && input_.paths == Paths::Both && runs_.add_plain(scanner_, at, origin_.x)) {
                line_start = false;
                continue;
            }
            const Int line = scanner_.line(), column = scanner_.column();
            const char c = spelled_plainly(scanner_.peek());
            if (c == '#' && line_start) {
                scanner_.take_line();
                continue;
            }
            const bool alive = c == 'o' || c == 'A' || is_state_prefix(c), dead = c == 'b' || c == '.';
            if (!alive && !dead && !is_digit(c) && !is_space(c) && c != '$' && c != '!') refuse_next();
            scanner_.take();
            line_start = is_line_end(c) || (line_start && is_space(c));

            // Some programs break a line inside a count, but none puts a blank there.
            if (is_space(c)) {
                blank_after_count = count > 0 && !line_start;
                continue;
            }
            if (c == '!') return;
            if (is_digit(c)) {
                if (blank_after_count) input_.fail(line, column, "two counts in a row; is a symbol missing?");
                count = 10 * count + (c - '0');
                if (count > kMaxSide) refuse_size(line, column);
                continue;
            }
            if (is_state_prefix(c) && (scanner_.peek() == 'A' || is_higher_state(scanner_.peek())))
                refuse_states(line, column);

            const Int run = std::max<Int>(count, 1);
            count = 0;
            blank_after_count = false;
            scanner_.saw_data();
            if (alive) runs_.add(at, run);
            at = c == '$' ? Point{origin_.x, at.y + run} : Point{at.x + run, at.y};
            if (std::max(at.x - origin_.x, at.y - origin_.y) > kMaxSide) refuse_size(line, column);
        }
        input_.fail(scanner_.line(), scanner_.column(), "the pattern does not end with '!'; was it cut off?");
    }

    [[noreturn]] void refuse_next() {
        if (is_higher_state(scanner_.peek())) refuse_states(scanner_.line(), scanner_.column());
        input_.fail(scanner_.line(), scanner_.column(),
                    "found " + scanner_.name_next() + ", which is not part of an RLE pattern");
    }

    [[noreturn]] void refuse_states(Int line, Int column) const {
        input_.fail(line, column,
                    "a multi-state pattern" + named_rule_ +
                        ": it has more than two states, and a tile is only an elf or ground");
    }

    [[noreturn]] void refuse_size(Int line, Int column) const {
        input_.fail(line, column,
                    "the pattern goes past the longest side allowed, " + std::to_string(kMaxSide) + " tiles");
    }

    Input& input_;
    Scanner scanner_;
    RunCollector runs_;
    Point origin_, claimed_;
    std::string generation_ = "0";  // Golly leaves out Gen=0; other rules may count far past our limit
    std::string named_rule_;
    bool state_letters_ = false, capitals_ = false;
    Int position_line_ = 0, our_rule_line_ = 0;
};

}  // namespace

void read_rle(Input& input) { RleReader(input).read(); }

}  // namespace grove::detail
