// The careful path of the text reader. It looks at one line at a time, decides what is a note, a row or a
// mistake, and hands runs of plain rows to text_rows.cpp.
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/codec.hpp"
#include "formats/notes.hpp"
#include "formats/scanner.hpp"
#include "formats/text_rows.hpp"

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
    explicit TextReader(Input& input) : input_(input), scanner_(input.source) {}

    void read() {
        std::optional<Line> line = find_first_row();
        for (; line && !trim(line->text).empty() && belongs_to_map(trim(line->text));
             line = scanner_.take_line()) {
            read_row(*line);
            const bool plain = std::ssize(line->text) == width_ && line->ending.ends_with('\n');
            if (plain && input_.paths == Paths::Both) read_rows_like(*line);
        }
        if (line) read_what_follows(*line);

        if (uneven_line_ != 0 && input_.builder.elves() == width_ * height_) {
            input_.fail(uneven_line_, 1,
                        "the rows are indented unevenly and hold no '.'; if spaces stand for ground, write "
                        "it as '.'");
        }
        if (unclear_heading_ && !input_.round()) {
            input_.fail(unclear_heading_->line, 0,
                        "cannot tell whether " + quote(unclear_heading_->text) +
                            " names the round of this map; put `After round N:` above the map, or give the "
                            "start round",
                        Hint::StartRound);
        }
        if (heading_ && heading_->size && heading_->size != Point{width_, height_}) {
            input_.fail(heading_line_, 0,
                        "the map is " + std::to_string(width_) + "x" + std::to_string(height_) +
                            ", not the size in its heading; was it cut off? If you changed it on purpose, "
                            "delete the size there");
        }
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
        if (notes.empty()) input_.fail(0, 0, "there is no map: the file is empty");
        const std::string_view first = trim(notes.front().text);
        const auto [advice, hint] = advice_on(first);
        input_.fail(notes.front().line, 0,
                    "there is no map of '#' and '.' here; the file begins " + quote(first) + advice, hint);
    }

    static std::pair<const char*, Hint> advice_on(std::string_view text) {
        if (text.starts_with("P1") || text.starts_with("P4"))
            return {"; for a PBM picture, name the format pbm", Hint::InputFormat};
        if (lower_case(text).starts_with("x,y"))
            return {"; for a list of points, name the format points", Hint::InputFormat};
        if (text.starts_with("#C") || text.starts_with("#N") || text.starts_with("x ="))
            return {"; for a Golly pattern, name the format rle", Hint::InputFormat};
        return {"", Hint::None};
    }

    void read_note_above(const Line& line) {
        const std::string_view text = trim(line.text);
        const auto heading = heading_in(text);
        if (heading && heading->form == Heading::Form::Whole) {
            if (heading_ && heading_->round != heading->round)
                input_.fail(line.number, 0, "a second heading names another round: " + quote(text));
            heading_ = heading;
            heading_line_ = line.number;
            input_.set_round(heading->round);
            input_.nobody_moved = heading->moved == 0;
            corner_ = heading->top_left.value_or(corner_);
            return;
        }
        check_note(line);
        if (heading && heading->form == Heading::Form::Mention)
            unclear_heading_ = {std::string(text), line.number};
    }

    void check_note(const Line& line) const {
        const std::string_view text = trim(line.text);
        const auto doubt = doubt_about_note(text, width_);
        if (!doubt) return;
        const std::size_t odd = text.find_first_not_of(kTiles);
        input_.fail(line.number, static_cast<Int>(indentation(line).size() + odd) + 1,
                    "found " + name_character(text.substr(odd)) + " in a line that " + std::string(*doubt) +
                        ", so it cannot be skipped as a note");
    }

    // A damaged row belongs to it too, and is refused as one.
    [[nodiscard]] bool belongs_to_map(std::string_view text) const {
        return looks_like_row(text) || (count_characters(text) == width_ && doubt_about_note(text, width_));
    }

    void read_row(const Line& line) {
        const std::string_view text = trim(line.text);
        row_.reset({corner_.x, corner_.y + height_, corner_.x + width_, corner_.y + height_ + 1});
        const Int elves = std::ssize(text) == width_
                              ? input_.resources.kernel.parse_row(text.data(), width_, row_.words.data())
                              : -1;
        scanner_.saw_data();
        if (elves < 0) refuse_row(line);
        if (uneven_line_ == 0 && indentation(line) != first_indentation_) uneven_line_ = line.number;
        if (height_ == 0) first_row_ = row_;
        input_.builder.put(row_, elves);
        ++height_;
    }

    [[noreturn]] void refuse_row(const Line& line) const {
        const std::string_view text = trim(line.text);
        const Int start = std::ssize(indentation(line)) + 1;
        if (const std::size_t odd = text.find_first_not_of(kTiles); odd != std::string_view::npos) {
            input_.fail(
                line.number, start + static_cast<Int>(odd),
                "found " + name_character(text.substr(odd)) + " in a row, where only '#' and '.' belong");
        }
        input_.fail(line.number, start + std::min(std::ssize(text), width_),
                    "this row has " + std::to_string(text.size()) + " tiles, but the first (line " +
                        std::to_string(first_line_) + ") has " + std::to_string(width_) +
                        (std::ssize(text) < width_ ? "; was it cut off?" : ""));
    }

    void read_rows_like(const Line& line) {
        const RowShape shape{width_, line.ending.size() == 2};
        const Int before = height_;
        // Once only: in a file of mixed line ends, most of what the threads read would be thrown away.
        if (height_ == 1) height_ += read_plain_rows_in_parallel(input_, shape, first_row_);
        height_ += read_plain_rows(input_, shape, {corner_.x, corner_.y + height_});
        scanner_.count_lines(height_ - before);
    }

    // `end` is the blank line or the note that ended the rows.
    void read_what_follows(const Line& end) {
        const std::string gap = trim(end.text).empty() ? "a blank line" : "the text " + quote(trim(end.text));
        for (std::optional<Line> line = end; line; line = scanner_.take_line()) {
            const std::string_view text = trim(line->text);
            if (text.empty()) continue;
            if (looks_like_row(text)) {
                input_.fail(end.number, 0,
                            gap + " between rows (they go on in line " + std::to_string(line->number) +
                                "); a file holds one map");
            }
            check_note(*line);
            const auto below = heading_in(text);
            if (!heading_ && below && below->form == Heading::Form::Whole)
                unclear_heading_ = {std::string(text), line->number};
        }
    }

    Input& input_;
    Scanner scanner_;
    Point corner_;
    Int width_ = 0, height_ = 0;
    Int heading_line_ = 0, first_line_ = 0, uneven_line_ = 0;
    std::string first_indentation_;
    std::optional<Heading> heading_;
    std::optional<Note> unclear_heading_;
    Rows row_, first_row_;
};

}  // namespace

void read_text(Input& input) { TextReader(input).read(); }

}  // namespace grove::detail
