// The memory that one job may use. Every large allocation is checked here, and nowhere else.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "grove/options.hpp"

namespace grove::detail {

// Safe on several threads.
class Budget {
public:
    // The job starts with `held` bytes, and with the options' `memory_in_use`. Without a `max_memory` it may
    // keep those and take what is free.
    explicit Budget(const Options& options, Int held = 0);

    [[nodiscard]] Int limit();
    [[nodiscard]] bool allows(Int more_bytes);

    // Both throw a `LimitError` that says how much `what` needs in all.
    void require(Int more_bytes, std::string_view what);
    void take(Int bytes, std::string_view what);

    void give_back(Int bytes);

private:
    std::recursive_mutex mutex_;
    std::optional<Int> limit_;
    Int used_;
};

// A need is rounded up, so that the figure is enough when it is given back as a limit.
enum class Rounding { Down, Up };

// Such as "1.5 GiB".
std::string describe_bytes(Int bytes, Rounding rounding = Rounding::Up);

}  // namespace grove::detail
