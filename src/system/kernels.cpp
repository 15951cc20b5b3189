#include "system/resources.hpp"

#include "dispatch.hpp"
#include "grove/errors.hpp"
#include "grove/options.hpp"

namespace grove {

const simd::Kernel& detail::choose_kernel(std::string_view name) {
    for (const auto [kernel, runs_here] : simd::candidates()) {
        const bool named = name == kernel->name;
        if (runs_here && (named || name.empty())) return *kernel;
        if (named) throw UsageError("this CPU cannot run the " + std::string(name) + " kernel");
    }
    std::string known;
    for (const auto candidate : simd::candidates())
        known.append(known.empty() ? "" : ", ").append(candidate.kernel->name);
    throw UsageError("there is no kernel '" + std::string(name) + "' in this build; it has " + known);
}

std::vector<KernelInfo> kernels() {
    std::vector<KernelInfo> list;
    for (const auto [kernel, runs_here] : simd::candidates()) {
        list.push_back({kernel->name, static_cast<int>(kernel->lanes * simd::kWordBits), runs_here,
                        kernel == &detail::choose_kernel()});
    }
    return list;
}

}  // namespace grove
