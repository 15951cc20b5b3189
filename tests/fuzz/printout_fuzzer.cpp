// Any bytes are either refused with one of our errors, or give maps that lie on their boards.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "grove/grove.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace grove;
    static const int kFile = memfd_create("printout", 0);
    if (ftruncate(kFile, 0) != 0 || pwrite(kFile, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
    const auto check = [](const PrintedMap& map) {
        if (map.line < 1 || (map.board && !map.board->contains(map.grove.bounds()))) std::abort();
        return true;
    };
    for (const Grove& start : {Grove(), parse("##\n#.\n..\n##\n")}) {
        try {
            for_each_map("/dev/fd/" + std::to_string(kFile), Format::Text, {.max_memory = 1 << 20}, check,
                         start);
        } catch (const Error& error) {
            if (printable(error.what()) != error.what()) std::abort();
        }
    }
    return 0;
}
