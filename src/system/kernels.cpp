#include "system/kernels.hpp"

#include "dispatch.hpp"
#include "grove/errors.hpp"

namespace grove {

const simd::Kernel& detail::choose_kernel(const Options& options) {
    if (options.threads < 0 || options.threads > kMaxThreads) {
        throw UsageError("the number of threads must be between 1 and " + std::to_string(kMaxThreads));
    }
    if (options.max_rounds.value_or(0) < 0 || options.max_memory.value_or(0) < 0) {
        throw UsageError("a limit cannot be negative");
    }

    std::string known;
    for (const auto [kernel, runs_here] : simd::candidates()) {
        const bool named = options.kernel == kernel->name;
        if (runs_here && (named || options.kernel.empty())) return *kernel;
        if (named) throw UsageError("this CPU cannot run the " + options.kernel + " kernel");
        known += (known.empty() ? "" : ", ") + std::string(kernel->name);
    }
    throw UsageError("there is no kernel '" + options.kernel + "' in this build; it has " + known);
}

std::vector<KernelInfo> kernels() {
    const std::string_view fastest = detail::choose_kernel({}).name;
    std::vector<KernelInfo> list;
    for (const auto [kernel, runs_here] : simd::candidates()) {
        list.push_back({kernel->name, static_cast<int>(kernel->lanes * simd::kWordBits), runs_here,
                        kernel->name == fastest});
    }
    return list;
}

void validate(const Options& options) { detail::choose_kernel(options); }

std::string_view version() { return GROVE_VERSION; }

}  // namespace grove
