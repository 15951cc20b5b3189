#include "grove/generate.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "bitset/growth.hpp"
#include "formats/codec.hpp"
#include "grove/errors.hpp"
#include "system/descriptor.hpp"

namespace grove {
namespace {

using namespace detail;

constexpr int kDensityBits = 16;

// Output number `index`, from 0, of SplitMix64.
Word random_word(Word seed, Word index) {
    Word z = seed + (index + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

// Each binary digit of the density, lowest first, halves the share of elves (AND) or of ground (OR).
Word random_tiles(Word seed, Word word_number, unsigned density) {
    if (density >> kDensityBits != 0) return ~Word{0};
    Word tiles = 0;
    for (auto digit = static_cast<Word>(std::countr_zero(density)); digit < kDensityBits; ++digit) {
        const Word coins = random_word(seed, word_number * kDensityBits + digit);
        tiles = (density >> digit & 1) != 0 ? tiles | coins : tiles & coins;
    }
    return tiles;
}

// The density in steps of 1/65,536.
unsigned steps_of(double density) {
    constexpr double kSteps = 1 << kDensityBits, kTolerance = 0.05;
    if (!(density >= 0 && density <= 1)) throw UsageError("the density must be between 0 and 1");
    const double wanted = density * kSteps, steps = std::round(wanted);
    if (std::abs(steps - wanted) <= kTolerance * wanted) return static_cast<unsigned>(steps);

    std::array<char, 16> nearest{};
    std::to_chars(nearest.begin(), nearest.end() - 1, std::max(steps, 1.0) / kSteps, std::chars_format::fixed,
                  7);
    throw UsageError("a density is a multiple of 1/65536, which is too coarse for this one; the nearest is " +
                     std::string(nearest.data()));
}

Raster raster_of(const RandomMap& map) {
    if (map.width < 1 || map.height < 1) throw UsageError("a map is at least 1x1");
    const Box box{0, 0, map.width, map.height};
    check_size(box);

    const unsigned density = steps_of(map.density);
    return {box, 0, [box, density, seed = map.seed](Int y, Word* row) {
                const Int words = words_for(box.width());
                for (Int i = 0; i < words; ++i)
                    row[i] = random_tiles(seed, static_cast<Word>(y * words + i), density);
                row[words - 1] &= columns_of(box, (words - 1) * kWordBits);
            }};
}

}  // namespace

Grove generate(const RandomMap& map, const Options& options) {
    const Raster raster = raster_of(map);
    Draft draft("random map", std::nullopt, options);
    draft.cover(raster.box);
    Int elves = 0;
    for (Int y = 0; y < map.height; ++y) {
        throw_if_stopped(options.stop);
        Word* const row = draft.bits().word(0, y);
        raster.read_row(y, row);
        elves += draft.kernel().count(row, words_for(map.width));
    }
    return draft.finish(elves);
}

void write(const RandomMap& map, Output& output, Format format, const Options& options) {
    write_raster(
        raster_of(map), [&](std::string_view bytes) { output.write(bytes); }, format, options);
}

}  // namespace grove
