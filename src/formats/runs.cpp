#include "formats/runs.hpp"

#include <array>
#include <cstring>
#include <utility>

namespace grove::detail {
namespace {

constexpr Word kTilesAtOnce = 16;

// What a character does to the count that is being read, and to the run that it may end.
struct alignas(64) Meaning {
    std::array<char, kTilesAtOnce> tiles;
    Word ends_run;      // all ones, or none
    Word keeps, digit;  // the count becomes `count * keeps + digit`
};

constexpr Word kMostTiles = 4096;

// Any other character makes the count too large, which ends the quick path.
constexpr auto kMeanings = [] {
    std::array<Meaning, 256> table{};
    table.fill({.tiles = {}, .ends_run = 0, .keeps = 0, .digit = kMostTiles});
    for (Word digit = 0; digit < 10; ++digit) table.at('0' + digit) = {{}, 0, 10, digit};
    table['\n'] = {{}, 0, 1, 0};
    table['b'] = table['o'] = {{}, ~Word{0}, 0, 0};
    table['b'].tiles.fill('.');
    table['o'].tiles.fill('#');
    return table;
}();

}  // namespace

void RunCollector::make_room(Box run) {
    constexpr Int kLongestGap = 16 * kWordBits;
    if (elves_ > 0 && (run.top != row_.box.top || run.left - row_.box.right > kLongestGap)) flush();
    if (elves_ == 0) row_.reset({});
    row_.reset(row_.box | run);
}

void RunCollector::add(Point first, Int length) {
    make_room({first.x, first.y, first.x + length, first.y + 1});
    const Int start = first.x - row_.box.left;
    for (Int x = word_floor(start); x < start + length; x += kWordBits)
        row_.words[to_size(x / kWordBits)] |= bits_between(start - x, start + length - x);
    elves_ += length;
}

// The runs are spelled out as a row of text, which the kernel then reads. A map of noise has runs of one or
// two tiles, so a branch on the kind of character would be wrong half of the time.
// Each takes the same steps instead.
bool RunCollector::add_plain(Scanner& scanner, Point& at, Int left) {
    if (calls_to_decline_ > 0) return --calls_to_decline_, false;
    const std::string_view text = input_.source.peek();
    if (text.front() == '0' || text.front() == '\n' || at.x - left + Int{2 * kMostTiles} > kMaxSide)
        return false;

    std::array<char, 2 * kMostTiles + kTilesAtOnce> tiles;
    std::size_t read = 0;
    Word width = 0;
    for (Word count = 0; read < text.size() && width < kMostTiles; ++read) {
        const Meaning& meaning = kMeanings[static_cast<unsigned char>(text[read])];
        const Word length = (count + (count == 0 ? 1 : 0)) & meaning.ends_run;
        std::memcpy(&tiles[width], meaning.tiles.data(), kTilesAtOnce);
        if ((count | meaning.digit) > kTilesAtOnce) [[unlikely]] {
            if ((count | meaning.digit) >= kMostTiles) break;
            std::memset(&tiles[width], meaning.tiles[0], length);
        }
        width += length;
        count = count * meaning.keeps + meaning.digit;
    }
    if (width == 0) return false;
    constexpr Word kLongRuns = 48;  // tiles for a character, from which spelling them out is the slower way
    if (width > kLongRuns * read) calls_to_decline_ = kMostTiles;
    scanner.take_data(text.substr(0, text.substr(0, read).find_last_of("bo") + 1));

    std::array<Word, 2 * kMostTiles / kWordBits> words;
    const Box box{at.x, at.y, at.x + static_cast<Int>(width), at.y + 1};
    const Int elves = input_.resources.kernel.parse_row(tiles.data(), box.width(), words.data());
    at.x = box.right;
    if (elves == 0) return true;
    const Window window = Window::of_rows(box, words.data());
    const Box run = bounds_of(window);
    make_room(run);
    copy(window, row_.window(), run);
    elves_ += elves;
    return true;
}

void RunCollector::flush() {
    if (elves_ == 0) return;
    filled_ = filled_ | row_.box;
    input_.builder.put(row_, std::exchange(elves_, 0));
}

}  // namespace grove::detail
