// Any bytes are either refused with one of our errors, or give a grove that survives every format.
// A reader's forgiving path alone gives the same.
#include <cstdlib>

#include "paths.hpp"

namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace grove;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const auto [grove, error, hit_a_limit] =
        testing::read_by(detail::Paths::Both, bytes, Format::GROVE_FUZZED_FORMAT, 1 << 16);
    const testing::Read slowly =
        testing::read_by(detail::Paths::Forgiving, bytes, Format::GROVE_FUZZED_FORMAT, 1 << 16);
    require(printable(error) == error);
    if (hit_a_limit || slowly.hit_a_limit) return 0;  // the paths reach those by steps of different sizes
    require(error == slowly.error && grove == slowly.grove);
    if (!error.empty()) return 0;

    Box bounds;
    Int elves = 0;
    for (const Point elf : grove) {
        bounds = bounds | Box::of(elf);
        ++elves;
    }
    require(elves == grove.elves() && bounds == grove.bounds());
    require(parse(to_string(grove, Format::Rle), {Format::Rle}) == grove);
    if (bounds.area() > 1 << 20) return 0;  // the other formats spell out every tile or every elf
    for (const Format format : {Format::Pbm, Format::Points})
        require(parse(to_string(grove, format), {format}) == grove);
    require(to_string(parse(to_string(grove))) == to_string(grove));
    return 0;
}
