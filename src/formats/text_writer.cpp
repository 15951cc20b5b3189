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
    const auto width = static_cast<std::size_t>(raster.box.width());
    std::string line(to_size(word_ceil(raster.box.width())) + 1, '.');
    raster.for_each_row([&](std::span<Word> row) {
        char* next = line.data();
        for (const Word word : row) {
            for (int shift = 0; shift < kWordBits; shift += 8, next += 8)
                std::memcpy(next, &kSpelling[word >> shift & 0xff], 8);
        }
        line[width] = '\n';
        sink({line.data(), width + 1});
    });
}

}  // namespace grove::detail
