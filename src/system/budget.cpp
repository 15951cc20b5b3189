#include "system/budget.hpp"

#include <array>

#include "grove/errors.hpp"
#include "system/machine.hpp"

namespace grove::detail {

// Asking the system takes as long as solving a puzzle input, so small jobs do not.
constexpr Int kAlwaysFree = Int{8} << 20;

Budget::Budget(const Options& options, Int held)
    : limit_(options.max_memory), used_(options.memory_in_use + held) {}

Int Budget::limit() {
    const std::lock_guard lock(mutex_);
    if (!limit_) {
        const Int free = free_memory();
        const Int headroom = kAlwaysFree + free / 32;  // for page tables, stacks and file buffers
        limit_ = std::max(kAlwaysFree, std::min(used_, resident_memory()) + free - headroom);
    }
    return *limit_;
}

bool Budget::allows(Int more_bytes) {
    const std::lock_guard lock(mutex_);
    return (!limit_ && used_ + more_bytes <= kAlwaysFree) || used_ + more_bytes <= limit();
}

void Budget::require(Int more_bytes, std::string_view what) {
    const std::lock_guard lock(mutex_);
    if (allows(more_bytes)) return;
    throw LimitError(Limit::Memory, std::string(what) + " needs at least " +
                                        describe_bytes(used_ + more_bytes) + " of memory; the limit is " +
                                        describe_bytes(limit(), Rounding::Down));
}

void Budget::take(Int bytes, std::string_view what) {
    const std::lock_guard lock(mutex_);
    require(bytes, what);
    used_ += bytes;
}

void Budget::give_back(Int bytes) {
    const std::lock_guard lock(mutex_);
    used_ -= bytes;
}

std::string describe_bytes(Int bytes, Rounding rounding) {
    constexpr std::array kUnits{" KiB", " MiB", " GiB", " TiB"};
    if (bytes < 1024) return std::to_string(bytes) + " bytes";
    std::size_t index = 0;
    Int unit = 1024;
    for (; index + 1 < kUnits.size() && bytes >= unit * 1024; ++index) unit *= 1024;
    const Int tenths =
        bytes / unit * 10 + (bytes % unit * 10 + (rounding == Rounding::Up ? unit - 1 : 0)) / unit;
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + kUnits.at(index);
}

}  // namespace grove::detail

void grove::require_memory(Int bytes, std::string_view what, const Options& options) {
    detail::Budget(options).require(bytes, what);
}

grove::Int grove::memory_limit(const Options& options) { return detail::Budget(options).limit(); }
