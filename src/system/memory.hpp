// The memory that one job may use.
#pragma once

#include <optional>
#include <string>

#include "grove/box.hpp"

namespace grove::detail {

class MemoryLimit {
public:
    // Without a `limit`, the job may keep the `held` bytes that it starts with and take what is free.
    explicit MemoryLimit(std::optional<Int> limit, Int held = 0) : limit_(limit), held_(held) {}

    [[nodiscard]] bool allows(Int bytes);

    // Throws a `LimitError` that says how much `what` needs.
    void require(Int bytes, const std::string& what);

private:
    std::optional<Int> limit_;
    Int held_;
};

// A need is rounded up, so that the figure is enough when it is given back as a limit.
enum class Round { Down, Up };

// Such as "1.5 GiB".
std::string describe_bytes(Int bytes, Round round = Round::Up);

}  // namespace grove::detail
