#include "system/budget.hpp"

#include <array>
#include <cassert>
#include <utility>

#include "grove/errors.hpp"
#include "system/machine.hpp"

namespace grove::detail {

// Asking the system takes as long as solving a puzzle input. So a job asks only when it grows past a multiple
// of this, which a small job never does, and a large grove seldom for one more tile.
constexpr Int kAskEvery = Int{8} << 20;

Budget::Budget(const Options& options)
    : limit_(options.max_memory.value_or(kUnknown)),
      used_(options.memory_in_use),
      opening_balance_(options.memory_in_use) {}

Budget::~Budget() { assert(used_ == opening_balance_); }

Int Budget::limit() {
    if (limit_ != kUnknown) return limit_;
    const std::lock_guard lock(asking_);
    if (limit_ == kUnknown) {
        const Int free = free_memory();
        const Int headroom = kAskEvery + free / 32;  // for page tables, stacks and file buffers
        limit_ = std::max(kAskEvery, std::min<Int>(used_, resident_memory()) + free - headroom);
    }
    return limit_;
}

bool Budget::allows(Int more_bytes) {
    return (limit_ == kUnknown && more_bytes <= kAskEvery) || used_ + more_bytes <= limit();
}

void Budget::require(Int more_bytes, std::string_view what) {
    const Int used = used_, wanted = used + more_bytes;
    if ((limit_ == kUnknown && wanted / kAskEvery == used / kAskEvery) || wanted <= limit()) return;
    throw LimitError(Limit::Memory, std::string(what) + " needs at least " +
                                        describe_bytes(used_ + more_bytes) + " of memory; the limit is " +
                                        describe_bytes(limit(), Rounding::Down));
}

Charge& Charge::operator=(Charge&& other) noexcept {
    move_to(nullptr);
    budget_ = std::exchange(other.budget_, nullptr);
    bytes_ = std::exchange(other.bytes_, 0);
    return *this;
}

void Charge::add(Int bytes, std::string_view what) {
    assert(budget_ != nullptr && bytes >= 0);
    if (bytes == 0) return;
    for (Int used = budget_->used_;;) {  // again, if another thread has come between
        budget_->require(bytes, what);
        if (budget_->used_.compare_exchange_weak(used, used + bytes)) break;
    }
    bytes_ += bytes;
}

void Charge::refund(Int bytes) noexcept {
    assert(0 <= bytes && bytes <= bytes_);
    if (budget_ != nullptr && bytes != 0) budget_->used_ -= bytes;
    bytes_ -= bytes;
}

void Charge::absorb(Charge& other) noexcept {
    assert(other.budget_ == budget_);
    bytes_ += std::exchange(other.bytes_, 0);
}

void Charge::move_to(Budget* budget) noexcept {
    if (budget_ != nullptr && bytes_ != 0) budget_->used_ -= bytes_;
    budget_ = budget;
    if (budget_ != nullptr && bytes_ != 0) budget_->used_ += bytes_;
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
