#include <charconv>

#include "formats/spool.hpp"

namespace grove::detail {
namespace {

constexpr std::size_t kLongestNumber = 17;  // with its sign

template <std::size_t Size>
void append(Snippet<Size>& snippet, Int number, char then) {
    char* end = std::to_chars(snippet.text + snippet.length, snippet.text + Size, number).ptr;
    *end++ = then;
    snippet.length = static_cast<std::uint8_t>(end - snippet.text);
}

}  // namespace

void write_points(const Raster& raster, const Sink& sink) {
    // Rows have their elves in the same few columns, so the text of each x is kept.
    struct Column {
        Int x = kEverywhere.left;
        Snippet<kLongestNumber + 1> text;
    };
    constexpr Word kMostColumns = 1 << 14;
    std::vector<Column> columns(std::min(std::bit_ceil(to_size(raster.box.width())), kMostColumns));

    sink("x,y,round\n");
    Spool spool(sink);
    raster.for_each_stretch([&](Point first, std::span<const Word> words) {
        Snippet<2 * (kLongestNumber + 1)> rest{};
        append(rest, first.y, ',');
        append(rest, raster.round, '\n');
        Column* const known = columns.data();
        const std::size_t last = columns.size() - 1;
        for (Word word : words) {
            char* out = spool.room();
            for (; word != 0; word &= word - 1) {
                const Int x = first.x + std::countr_zero(word);
                Column& column = known[to_size(x) & last];
                if (column.x != x) append((column = {x, {}}).text, x, ',');
                out = rest.copy_to(column.text.copy_to(out));
            }
            spool.filled_to(out);
            first.x += kWordBits;
        }
    });
    spool.flush();
}

}  // namespace grove::detail
