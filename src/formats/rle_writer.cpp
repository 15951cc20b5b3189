#include <array>
#include <charconv>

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
    Point at{box.left, box.top};
    Int elves = 0;
    raster.for_each_run([&](Point first, Int length) {
        runs.add(first.y - at.y, '$');
        runs.add(first.x - (first.y == at.y ? at.x : box.left), 'b');
        runs.add(length, 'o');
        at = {first.x + length, first.y};
        elves += length;
    });
    runs.add(1, '!');
    runs.end_line();
    sink(std::string(kCountTag) + to_string(elves) + "\n");
}

}  // namespace grove::detail
