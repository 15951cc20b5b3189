// The careful path of the text reader. It looks at one line at a time, decides what is a title, a row or a
// mistake, and hands runs of plain rows to text_rows.cpp.
#include <utility>
#include <vector>

#include "formats/codec.hpp"
#include "formats/messages.hpp"
#include "formats/scanner.hpp"
#include "formats/text_rows.hpp"
#include "formats/utf8.hpp"

namespace grove::detail {
namespace {

constexpr std::string_view kTiles = ".#";
constexpr std::size_t kMostTitles = 1000;

bool is_tile(char c) { return c == '.' || c == '#'; }

Int count_characters(std::string_view text) {
    return std::ssize(text) - std::count_if(text.begin(), text.end(), is_continuation);
}

// At least half of the visible characters are tiles.
bool looks_like_row(std::string_view text) {
    const Int blanks = std::count(text.begin(), text.end(), ' ') + std::count(text.begin(), text.end(), '\t');
    return 2 * std::count_if(text.begin(), text.end(), is_tile) >= count_characters(text) - blanks;
}

// A Markdown fence with at most the name of a language after it.
bool is_fence(std::string_view text) {
    return (text.starts_with("```") || text.starts_with("~~~")) &&
           text.find_first_of(kTiles) == std::string_view::npos;
}

bool is_closing_fence(std::string_view text) {
    return is_fence(text) && text.find_first_not_of(text[0]) == std::string_view::npos;
}

Int longest_run_of_tiles(std::string_view text) {
    Int longest = 0, run = 0;
    for (const char c : text) {
        run = is_tile(c) ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

std::string_view indentation(const Line& line) {
    return line.text.substr(0, line.text.find_first_not_of(kBlanks));
}

// Whether a line above the map is harmless depends on the width of a row, which is not known yet.
struct Title {
    Int line, length, longest_run;
    Int column;  // of the first character that is not a tile
    std::string character;
};

class TextReader {
public:
    TextReader(Source& source, Draft& draft) : source_(source), scanner_(source), draft_(draft) {}

    Int read() {
        std::optional<Line> line = find_first_row();
        for (; line && !trim(line->text).empty() && !is_closing_fence(trim(line->text));
             line = scanner_.take_line()) {
            read_row(*line);
            const bool plain = std::ssize(line->text) == width_ && line->ending.ends_with('\n');
            if (plain) read_rows_like(*line);
        }
        if (line) read_what_follows(*line);

        if (uneven_line_ != 0 && elves_ == width_ * height_) {
            draft_.fail(uneven_line_, 1,
                        "the rows are indented unevenly and hold no '.'; if spaces stand for ground, write "
                        "it as '.'");
        }
        return elves_;
    }

private:
    Line find_first_row() {
        std::vector<Title> titles;
        std::optional<std::pair<Int, std::string>> first_text;
        while (const auto line = scanner_.take_line()) {
            const std::string_view text = trim(line->text);
            if (text.empty()) continue;
            if (!first_text) first_text = {line->number, quote(text) + format_hint(text)};
            if (is_fence(text)) continue;
            if (looks_like_row(text)) {
                width_ = count_characters(text);
                first_line_ = line->number;
                first_indentation_ = indentation(*line);
                for (const Title& title : titles) check(title);
                return *line;
            }
            if (titles.size() == kMostTitles) break;
            const std::size_t odd = text.find_first_not_of(kTiles);
            titles.push_back({line->number, count_characters(text), longest_run_of_tiles(text),
                              static_cast<Int>(indentation(*line).size() + odd) + 1,
                              name_character(text.substr(odd))});
        }
        if (!first_text) draft_.fail(0, 0, "there is no map: the file is empty");
        draft_.fail(first_text->first, 0,
                    "there is no map of '#' and '.' here; the file begins " + first_text->second);
    }

    static std::string format_hint(std::string_view text) {
        if (text.starts_with("P1") || text.starts_with("P4")) return " (for a PBM picture, use --format pbm)";
        const bool rle = text.starts_with("#C") || text.starts_with("#N") || text.starts_with("x =");
        return rle ? " (for a Golly pattern, use --format rle)" : "";
    }

    void check(const Title& title) const {
        if (title.length != width_ && title.longest_run < width_) return;
        const std::string why =
            title.length == width_ ? "is as long as a row" : "holds a row's worth of '#' and '.'";
        draft_.fail(
            title.line, title.column,
            "found " + title.character + " in a line that " + why + ", so it cannot be skipped as a title");
    }

    void read_row(const Line& line) {
        const std::string_view text = trim(line.text);
        draft_.cover({0, height_, width_, height_ + 1});
        const Int elves = std::ssize(text) == width_
                              ? draft_.kernel().parse_row(text.data(), width_, draft_.bits().word(0, height_))
                              : -1;
        if (elves < 0) refuse_row(line);
        if (uneven_line_ == 0 && indentation(line) != first_indentation_) uneven_line_ = line.number;
        elves_ += elves;
        ++height_;
    }

    [[noreturn]] void refuse_row(const Line& line) const {
        const std::string_view text = trim(line.text);
        const Int start = std::ssize(indentation(line)) + 1;
        if (!looks_like_row(text) && count_characters(text) != width_) refuse_text(line);
        if (const std::size_t odd = text.find_first_not_of(kTiles); odd != std::string_view::npos) {
            draft_.fail(
                line.number, start + static_cast<Int>(odd),
                "found " + name_character(text.substr(odd)) + " in a row, where only '#' and '.' belong");
        }
        draft_.fail(line.number, start + std::min(std::ssize(text), width_),
                    "this row has " + std::to_string(text.size()) + " tiles, but the first (line " +
                        std::to_string(first_line_) + ") has " + std::to_string(width_) +
                        (std::ssize(text) < width_ ? "; was it cut off?" : ""));
    }

    [[noreturn]] void refuse_text(const Line& line) const {
        draft_.fail(line.number, std::ssize(indentation(line)) + 1,
                    "text between or after the rows of the map: " + quote(trim(line.text)));
    }

    void read_rows_like(const Line& line) {
        const RowShape shape{width_, line.ending.size() == 2};
        const auto add = [&](RowsRead read) {
            height_ += read.rows;
            elves_ += read.elves;
            scanner_.count_lines(read.rows);
        };
        // Once only: in a file of mixed line ends, most of what the threads read would be thrown away.
        if (!std::exchange(tried_threads_, true))
            add(read_plain_rows_in_parallel(source_, draft_, shape, height_));
        add(read_plain_rows(source_, draft_, shape, height_));
    }

    // `end` is the blank line or the fence that ended the rows.
    void read_what_follows(const Line& end) {
        bool fenced = !trim(end.text).empty();
        while (const auto line = scanner_.take_line()) {
            const std::string_view text = trim(line->text);
            if (text.empty() || (is_closing_fence(text) && !std::exchange(fenced, true))) continue;
            if (fenced || !looks_like_row(text)) refuse_text(*line);
            draft_.fail(end.number, 0,
                        "a blank line between rows (they go on in line " + std::to_string(line->number) +
                            "); a file holds one map");
        }
    }

    Source& source_;
    Scanner scanner_;
    Draft& draft_;
    Int width_ = 0, height_ = 0, elves_ = 0;
    Int first_line_ = 0, uneven_line_ = 0;
    std::string first_indentation_;
    bool tried_threads_ = false;
};

}  // namespace

Int read_text(Source& source, Draft& draft) { return TextReader(source, draft).read(); }

}  // namespace grove::detail
