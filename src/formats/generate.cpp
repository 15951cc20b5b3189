#include "grove/generate.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "base/limits.hpp"
#include "formats/codec.hpp"
#include "formats/input.hpp"
#include "grove/errors.hpp"
#include "system/resources.hpp"

namespace grove {
namespace {

using namespace detail;

// The density in steps of 1/65,536.
unsigned steps_of(double density) {
    constexpr double kSteps = 1 << simd::kDensityBits, kTolerance = 0.05;
    if (!(density >= 0 && density <= 1)) throw UsageError("the density must be between 0 and 1");
    const double wanted = density * kSteps, steps = std::round(wanted);
    if (std::abs(steps - wanted) <= kTolerance * wanted) return static_cast<unsigned>(steps);

    std::array<char, 16> nearest{};
    std::to_chars(nearest.begin(), nearest.end() - 1, std::max(steps, 1.0) / kSteps, std::chars_format::fixed,
                  7);
    throw UsageError("a density is a multiple of 1/65536, which is too coarse for this one; the nearest is " +
                     std::string(nearest.data()));
}

class Generator {
public:
    Generator(const RandomMap& map, const simd::Kernel& kernel)
        : box_{0, 0, map.width, map.height}, seed_(map.seed), steps_(steps_of(map.density)), kernel_(kernel) {
        if (box_.empty()) throw UsageError("a map is at least 1x1");
        check_size(box_);
    }

    [[nodiscard]] Box box() const { return box_; }

    // They are as wide as the map.
    // Returns their elves, which are counted while they are in the first-level cache.
    Int fill(Rows& rows) const {
        constexpr Int kCachedWords = 2048;
        const Int across = words_for(box_.width()), words = std::ssize(rows.words);
        const Word used = columns_of(box_, (across - 1) * kWordBits);
        Word* const first = rows.words.data();
        Int elves = 0;
        for (Int done = 0, count = 0, row_end = across - 1; done < words; done += count) {
            // Up to a cache line first, so that no vector straddles two.
            const Int past_line = std::bit_cast<Int>(first + done) / kWordBytes & (kCacheLineWords - 1);
            count = std::min(past_line != 0 ? kCacheLineWords - past_line : kCachedWords, words - done);
            kernel_.random_words(seed_, steps_, rows.box.top * across + done, count, first + done);
            for (; row_end < done + count; row_end += across) first[row_end] &= used;
            elves += kernel_.count(first + done, count);
        }
        return elves;
    }

private:
    Box box_;
    Word seed_;
    unsigned steps_;
    const simd::Kernel& kernel_;
};

}  // namespace

void validate(const RandomMap& map) { const Generator generator(map, choose_kernel()); }

void detail::generate_into(Builder& builder, const RandomMap& map, Resources& resources) {
    constexpr Int kLeastTilesPerThread = Int{8} << 20;
    constexpr double kFillsEveryBlock = 0.002;
    const Generator generator(map, resources.kernel);
    const Box box = generator.box();
    const Int row_bytes = rows_at_once(box.width()) * words_for(box.width()) * kWordBytes;
    const int threads = resources.gather(
        std::min(box.area() / kLeastTilesPerThread, divide_up(box.height(), kWordBits)), row_bytes);
    const Charge charge(resources.budget, (threads - 1) * row_bytes, "generating on threads");
    const auto put_rows = [&](Int top, Int end, int member) {
        for (Rows rows; top < end; top += rows_at_once(box.width())) {
            throw_if_stopped(resources.options.stop);
            rows.reset({0, top, box.right, std::min(top + rows_at_once(box.width()), end)});
            const Int elves = generator.fill(rows);
            builder.put(rows, elves, member);
        }
    };
    builder.expect(box, threads, map.density >= kFillsEveryBlock);
    put_rows(0, 1, 0);
    builder.share_bounds();

    const Int rows_per_share = word_ceil(divide_up(box.height(), Int{threads} * 16));
    std::atomic<Int> next_top = 0;  // so that each member goes downwards
    resources.team->share(divide_up(box.height(), rows_per_share), threads, [&](Int /*item*/, int member) {
        const Int top = next_top.fetch_add(rows_per_share);
        put_rows(std::max<Int>(top, 1), std::min(top + rows_per_share, box.bottom), member);
    });
}

Grove generate(const RandomMap& map, const Options& options) {
    Resources resources(options);
    Builder builder(resources);
    generate_into(builder, map, resources);
    return builder.finish(0);
}

void write(const RandomMap& map, Output& output, Format format, const Options& options) {
    const Generator generator(map, choose_kernel(options.kernel));
    const Raster raster{generator.box(), 0, [&](Rows& rows) { generator.fill(rows); },
                        [&] { return std::vector{generator.box()}; }};
    write_raster(
        raster, [&](std::string_view bytes) { output.write(bytes); }, format, options);
}

}  // namespace grove
