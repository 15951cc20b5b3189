#include <array>
#include <charconv>

#include "base/text.hpp"
#include "formats/rle.hpp"
#include "formats/spool.hpp"
#include "system/resources.hpp"

namespace grove::detail {
namespace {

// The runs that fit in a word, by their length, for ground and for elves.
constexpr auto kShortRuns = [] {
    std::array<std::array<Snippet<3>, kWordBits + 1>, 2> table{};
    for (std::size_t elf = 0; elf < table.size(); ++elf) {
        for (std::size_t length = 1; length <= kWordBits; ++length) {
            Snippet<3>& run = table.at(elf).at(length);
            if (length >= 10) run.text[run.length++] = static_cast<char>('0' + length / 10);
            if (length >= 2) run.text[run.length++] = static_cast<char>('0' + length % 10);
            run.text[run.length++] = "bo"[elf];
        }
    }
    return table;
}();

// The runs are first written as one long line, which is then broken up.
class RunWriter {
public:
    RunWriter(const Sink& sink, Point corner) : sink_(sink), left_(corner.x), start_(corner) {}

    // A run ends at each tile that differs from the one before it.
    void add(Point first, Word word) {
        if (first != end_) end_elves();
        end_ = {first.x + kWordBits, first.y};
        Word edges = word ^ (word << 1 | in_elves_);
        if (edges == 0) return;

        char* out = spool_.room();
        if (first.y != start_.y) out = write(out, first.y - std::exchange(start_, {left_, first.y}).y, '$');
        Word elf = in_elves_;
        int start = std::countr_zero(edges);
        out = write(out, first.x + start - start_.x, "bo"[elf]);
        while ((edges &= edges - 1) != 0) {
            const int end = std::countr_zero(edges);
            out = kShortRuns[elf ^= 1][to_size(end - std::exchange(start, end))].copy_to(out);
        }
        spool_.filled_to(out);
        start_.x = first.x + start;
        in_elves_ = elf ^ 1;
    }

    void finish() {
        end_elves();
        spool_.filled_to(write(spool_.room(), 1, '!'));
        spool_.flush();
        sink_(line_ + '\n');
    }

private:
    static char* write(char* out, Int count, char symbol) {
        constexpr Int kLongestCount = 20;
        if (count > 1) out = std::to_chars(out, out + kLongestCount, count).ptr;
        if (count > 0) *out++ = symbol;
        return out;
    }

    void end_elves() {
        if (std::exchange(in_elves_, 0) == 0) return;
        spool_.filled_to(write(spool_.room(), end_.x - std::exchange(start_.x, end_.x), 'o'));
    }

    // Each line gets as many whole runs as fit.
    void break_lines(std::string_view runs) {
        constexpr std::size_t kLongestLine = 70;
        std::string_view rest = line_ += runs;
        std::string lines;
        lines.reserve(rest.size() + rest.size() / (kLongestLine / 2));
        while (rest.size() > kLongestLine) {
            std::size_t length = kLongestLine;
            while (is_digit(rest[length - 1])) --length;
            lines.append(rest.substr(0, length)).push_back('\n');
            rest.remove_prefix(length);
        }
        sink_(lines);
        line_.erase(0, line_.size() - rest.size());
    }

    const Sink& sink_;
    const Sink breaker_ = std::bind_front(&RunWriter::break_lines, this);
    Spool spool_{breaker_};
    std::string line_;  // that is not full yet
    Int left_;
    Point start_, end_;  // of the run that is not written yet, and of the last word
    Word in_elves_ = 0;
};

}  // namespace

void write_rle(const Raster& raster, const Sink& sink) {
    using std::to_string;
    const Box box = raster.box;
    sink(std::string(kPositionTag) + " Pos=" + to_string(box.left) + "," + to_string(box.top) +
         " Gen=" + to_string(raster.round) + "\nx = " + to_string(box.width()) +
         ", y = " + to_string(box.height()) + ", rule = " + std::string(kStillRule) + "\n");

    RunWriter runs(sink, {box.left, box.top});
    const simd::Kernel& kernel = choose_kernel();
    Int elves = 0;
    raster.for_each_stretch([&](Point first, std::span<const Word> words) {
        elves += kernel.count(words.data(), std::ssize(words));
        for (const Word word : words) runs.add(std::exchange(first, {first.x + kWordBits, first.y}), word);
    });
    runs.finish();
    sink(std::string(kCountTag) + to_string(elves) + "\n");
}

}  // namespace grove::detail
