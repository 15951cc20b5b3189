#include <array>
#include <cstring>

#include "formats/codec.hpp"

namespace grove::detail {
namespace {

constexpr auto kSpelling = [] {
    std::array<std::array<char, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::size_t bit = 0; bit < 8; ++bit) table.at(byte).at(bit) = (byte >> bit & 1) != 0 ? '#' : '.';
    }
    return table;
}();

}  // namespace

void write_text(const Raster& raster, const Sink& sink) {
    constexpr std::size_t kWordsAtOnce = 1024;
    const auto width = to_size(raster.box.width());
    std::string text(std::min(to_size(words_for(raster.box.width())), kWordsAtOnce) * kWordBits + 1, '.');
    raster.for_each_row([&](std::span<Word> row) {
        for (std::size_t done = 0; done < row.size(); done += kWordsAtOnce) {
            char* next = text.data();
            for (const Word word : row.subspan(done, std::min(kWordsAtOnce, row.size() - done))) {
                for (int shift = 0; shift < kWordBits; shift += 8, next += 8)
                    std::memcpy(next, &kSpelling[word >> shift & 0xff], 8);
            }
            if (done + kWordsAtOnce >= row.size()) {
                next = text.data() + (width - done * kWordBits);
                *next++ = '\n';
            }
            sink({text.data(), next});
        }
    });
}

}  // namespace grove::detail
