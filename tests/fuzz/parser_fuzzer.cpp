// Any bytes are either refused with one of our errors, or give a grove that survives every format.
#include <cstdlib>

#include "grove/grove.hpp"

namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace grove;
    Grove grove;
    try {
        grove = parse({reinterpret_cast<const char*>(data), size}, {Format::GROVE_FUZZED_FORMAT},
                      {.threads = 1, .max_memory = 1 << 16});
    } catch (const Error& error) {
        require(printable(error.what()) == error.what());
        return 0;
    }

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
