// The careful path of the text reader. It looks at one line at a time, decides what is a note, a row or a
// mistake, and hands runs of plain rows to text_rows.cpp.
#include <utility>
#include <vector>

#include "formats/codec.hpp"
#include "formats/messages.hpp"
#include "formats/notes.hpp"
#include "formats/scanner.hpp"
#include "formats/text_rows.hpp"
#include "formats/utf8.hpp"

namespace grove::detail {
namespace {

constexpr std::size_t kMostNotesAbove = 1000;

Int count_characters(std::string_view text) {
    return std::ssize(text) - std::count_if(text.begin(), text.end(), is_continuation);
}

std::string_view indentation(const Line& line) {
    return line.text.substr(0, line.text.find_first_not_of(kBlanks));
}

// Whether a line above the map is harmless depends on the width of a row, which is not known yet.
struct Note {
    std::string text;
    Int line;
};

class TextReader {
public:
    TextReader(Source& source, Draft& draft) : source_(source), scanner_(source), draft_(draft) {}

    Int read() {
        std::optional<Line> line = find_first_row();
        for (; line && !trim(line->text).empty() && belongs_to_map(trim(line->text));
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
        if (unclear_heading_ && !draft_.knows_round()) {
            draft_.fail(unclear_heading_->line, 0,
                        "cannot tell whether " + quote(unclear_heading_->text) +
                            " names the round of this map; put `After round N:` above the map, or give the "
                            "round with --start-round");
        }
        return elves_;
    }

private:
    Line find_first_row() {
        std::vector<Note> notes;
        while (const auto line = scanner_.take_line()) {
            const std::string_view text = trim(line->text);
            if (text.empty()) continue;
            if (looks_like_row(text)) {
                width_ = count_characters(text);
                first_line_ = line->number;
                first_indentation_ = indentation(*line);
                for (const Note& note : notes) read_note_above({note.text, {}, note.line});
                return *line;
            }
            if (notes.size() == kMostNotesAbove) break;
            notes.push_back({std::string(line->text), line->number});
        }
        if (notes.empty()) draft_.fail(0, 0, "there is no map: the file is empty");
        const std::string_view first = trim(notes.front().text);
        draft_.fail(
            notes.front().line, 0,
            "there is no map of '#' and '.' here; the file begins " + quote(first) + format_hint(first));
    }

    static std::string format_hint(std::string_view text) {
        if (text.starts_with("P1") || text.starts_with("P4")) return " (for a PBM picture, use --format pbm)";
        const bool rle = text.starts_with("#C") || text.starts_with("#N") || text.starts_with("x =");
        return rle ? " (for a Golly pattern, use --format rle)" : "";
    }

    void read_note_above(const Line& line) {
        const std::string_view text = trim(line.text);
        if (const auto heading = parse_heading(text)) {
            if (heading_ && heading_->round != heading->round)
                draft_.fail(line.number, 0, "a second heading names another round: " + quote(text));
            heading_ = heading;
            draft_.set_heading(*heading);
            return;
        }
        check_note(line);
        if (mentions_round(text)) unclear_heading_ = {std::string(text), line.number};
    }

    void check_note(const Line& line) const {
        const std::string_view text = trim(line.text);
        const auto doubt = doubt_about_note(text, width_);
        if (!doubt) return;
        const std::size_t odd = text.find_first_not_of(kTiles);
        draft_.fail(line.number, static_cast<Int>(indentation(line).size() + odd) + 1,
                    "found " + name_character(text.substr(odd)) + " in a line that " + std::string(*doubt) +
                        ", so it cannot be skipped as a note");
    }

    // A damaged row belongs to it too, and is refused as one.
    [[nodiscard]] bool belongs_to_map(std::string_view text) const {
        return looks_like_row(text) || (count_characters(text) == width_ && doubt_about_note(text, width_));
    }

    void read_row(const Line& line) {
        const std::string_view text = trim(line.text);
        draft_.cover({0, height_, width_, height_ + 1});
        const Int elves = std::ssize(text) == width_
                              ? draft_.kernel().parse_row(text.data(), width_, draft_.bits().word(0, height_))
                              : -1;
        scanner_.saw_data();
        if (elves < 0) refuse_row(line);
        if (uneven_line_ == 0 && indentation(line) != first_indentation_) uneven_line_ = line.number;
        elves_ += elves;
        ++height_;
    }

    [[noreturn]] void refuse_row(const Line& line) const {
        const std::string_view text = trim(line.text);
        const Int start = std::ssize(indentation(line)) + 1;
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

    // `end` is the blank line or the note that ended the rows.
    void read_what_follows(const Line& end) {
        const std::string gap = trim(end.text).empty() ? "a blank line" : "the text " + quote(trim(end.text));
        for (std::optional<Line> line = end; line; line = scanner_.take_line()) {
            const std::string_view text = trim(line->text);
            if (text.empty()) continue;
            if (looks_like_row(text)) {
                draft_.fail(end.number, 0,
                            gap + " between rows (they go on in line " + std::to_string(line->number) +
                                "); a file holds one map");
            }
            check_note(*line);
            if (!heading_ && parse_heading(text)) unclear_heading_ = {std::string(text), line->number};
        }
    }

    Source& source_;
    Scanner scanner_;
    Draft& draft_;
    Int width_ = 0, height_ = 0, elves_ = 0;
    Int first_line_ = 0, uneven_line_ = 0;
    std::string first_indentation_;
    std::optional<Heading> heading_;
    std::optional<Note> unclear_heading_;
    bool tried_threads_ = false;
};

}  // namespace

Int read_text(Source& source, Draft& draft) { return TextReader(source, draft).read(); }

}  // namespace grove::detail
