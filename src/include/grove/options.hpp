// How a job is run. None of this changes a result.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "grove/box.hpp"

namespace grove {

inline constexpr int kMaxThreads = 1024;

struct Progress {
    Int round = 0;
    std::optional<Int> last_round;  ///< where the job ends, if that is known
    Box bounds;
};

struct Options {
    std::string kernel{};             ///< a name from `kernels()`; empty for the fastest
    int threads = 0;                  ///< 0 for the cores that the process may use
    std::optional<Int> max_rounds{};  ///< the last round that may be played
    std::optional<Int> max_memory{};  ///< in bytes; by default what the machine or its cgroup has left
    std::stop_token stop{};

    /// Called on the calling thread between rounds, at most a hundred times a second. The grove is whole
    /// during the call and may be read or saved. An exception from it ends the job.
    std::function<void(const Progress&)> progress{};

    /// Bytes that the caller holds for the same job. They count against the memory limit.
    Int memory_in_use = 0;

    /// These options, for a job beside which the caller holds `bytes` more.
    [[nodiscard]] Options beside(Int bytes) const {
        Options options = *this;
        options.memory_in_use += bytes;
        return options;
    }
};

struct KernelInfo {
    std::string name;
    int vector_bits = 0;
    bool available = false;  ///< on this CPU
    bool is_default = false;
};

/// The kernels in this build, fastest first.
std::vector<KernelInfo> kernels();

/// Throws the `UsageError` that a job with these options would throw.
void validate(const Options& options);

/// The most threads and bytes that a job with these options would use, with the defaults worked out.
int thread_count(const Options& options);
Int memory_limit(const Options& options);

/// Throws the `LimitError` that a job with these options would throw if `what` needed `bytes` more.
void require_memory(Int bytes, std::string_view what, const Options& options);

std::string_view version();

}  // namespace grove
