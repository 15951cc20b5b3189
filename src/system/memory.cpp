#include "system/memory.hpp"

#include <array>

#include "grove/errors.hpp"
#include "system/machine.hpp"

namespace grove::detail {

bool MemoryLimit::allows(Int bytes) {
    // Asking the system takes as long as solving a puzzle input, so small jobs do not.
    constexpr Int kAlwaysFree = Int{8} << 20;
    if (!limit_) {
        if (bytes <= kAlwaysFree) return true;
        const Int free = free_memory();
        const Int headroom = kAlwaysFree + free / 32;  // for page tables, stacks and file buffers
        limit_ = std::max(kAlwaysFree, std::min(held_, resident_memory()) + free - headroom);
    }
    return bytes <= *limit_;
}

void MemoryLimit::require(Int bytes, const std::string& what) {
    if (allows(bytes)) return;
    throw LimitError(Limit::Memory, what + " needs at least " + describe_bytes(bytes, Round::Up) +
                                        " of memory; the limit is " +
                                        describe_bytes(limit_.value_or(0), Round::Down));
}

std::string describe_bytes(Int bytes, Round round) {
    constexpr std::array kUnits{" KiB", " MiB", " GiB", " TiB"};
    if (bytes < 1024) return std::to_string(bytes) + " bytes";
    std::size_t index = 0;
    Int unit = 1024;
    for (; index + 1 < kUnits.size() && bytes >= unit * 1024; ++index) unit *= 1024;
    const Int tenths = bytes / unit * 10 + (bytes % unit * 10 + (round == Round::Up ? unit - 1 : 0)) / unit;
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + kUnits.at(index);
}

}  // namespace grove::detail
