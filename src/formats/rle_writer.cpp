#include <array>
#include <bit>
#include <charconv>
#include <vector>

#include "formats/codec.hpp"
#include "formats/rle.hpp"

namespace grove::detail {
namespace {

class RunWriter {
public:
    explicit RunWriter(const Sink& sink) : sink_(sink) {}

    void add(Int count, char symbol) {
        if (count == 0) return;
        char* const start = line_.data() + length_;
        char* end = count > 1 ? std::to_chars(start, start + kLongestCount, count).ptr : start;
        *end++ = symbol;
        if (end > line_.data() + kLongestLine) {
            const std::string run(start, end);
            end_line();
            end = std::copy(run.begin(), run.end(), line_.data());
        }
        length_ = static_cast<std::size_t>(end - line_.data());
    }

    void end_line() {
        line_.at(length_) = '\n';
        sink_({line_.data(), length_ + 1});
    }

private:
    static constexpr std::size_t kLongestLine = 70, kLongestCount = 20;

    const Sink& sink_;
    std::array<char, kLongestLine + kLongestCount + 1> line_{};
    std::size_t length_ = 0;
};

}  // namespace

void write_rle(const Raster& raster, const Sink& sink) {
    using std::to_string;
    const Box box = raster.box;
    sink(std::string(kPositionTag) + " Pos=" + to_string(box.left) + "," + to_string(box.top) +
         " Gen=" + to_string(raster.round) + "\nx = " + to_string(box.width()) +
         ", y = " + to_string(box.height()) + ", rule = " + std::string(kStillRule) + "\n");

    RunWriter runs(sink);
    std::vector<Word> row(static_cast<std::size_t>(words_for(box.width())) +
                          1);  // a last run ends in the spare word
    Int rows_ended = 0, elves = 0;
    for (Int y = box.top; y < box.bottom; ++y, ++rows_ended) {
        raster.read_row(y, row.data());
        Int run_start = 0, word_start = 0;
        Word carry = 0;
        for (const Word word : row) {
            // A run ends wherever a tile differs from the one before it.
            for (Word ends = word ^ (word << 1 | carry); ends != 0; ends &= ends - 1) {
                const int bit = std::countr_zero(ends);
                runs.add(rows_ended, '$');
                const bool ground = (word >> bit & 1) != 0;
                runs.add(word_start + bit - run_start, ground ? 'b' : 'o');
                elves += ground ? 0 : word_start + bit - run_start;
                run_start = word_start + bit;
                rows_ended = 0;
            }
            carry = word >> (kWordBits - 1);
            word_start += kWordBits;
        }
    }
    runs.add(1, '!');
    runs.end_line();
    sink(std::string(kCountTag) + to_string(elves) + "\n");
}

}  // namespace grove::detail
