#include "system/resources.hpp"

#include "grove/errors.hpp"
#include "system/machine.hpp"

namespace grove {

detail::Resources::Resources(const Options& job_options)
    : options(job_options),
      kernel(choose_kernel(options.kernel)),
      budget(options),
      team(std::make_unique<Team>(options.threads)) {
    if (options.threads < 0 || options.threads > kMaxThreads)
        throw UsageError("the number of threads must be between 1 and " + std::to_string(kMaxThreads));
    if (std::min({options.max_rounds.value_or(0), options.max_memory.value_or(0), options.memory_in_use}) < 0)
        throw UsageError("a limit cannot be negative");
}

int detail::Resources::gather(Int wanted, Int bytes_each) {
    constexpr Int kPartForThreads = 4;  // most of the memory is for the grove that they make
    wanted = team->most_members(wanted);
    while (wanted > 1 && !budget.allows(kPartForThreads * wanted * bytes_each)) wanted /= 2;
    return team->gather(wanted);
}

int thread_count(const Options& options) {
    return options.threads > 0 ? options.threads : detail::usable_cores();
}

void validate(const Options& options) { const detail::Resources resources(options); }

}  // namespace grove
