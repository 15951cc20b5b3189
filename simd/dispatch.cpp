#include "dispatch.hpp"

namespace grove::simd {

extern const Kernel avx512_kernel, avx2_kernel, sse2_kernel, neon_kernel, scalar_kernel;

// Unlike xsimd 8's detection, the builtin also asks whether the operating system saves the wide registers.
std::span<const Candidate> candidates() {
    static const Candidate kCandidates[] = {
#if defined(__x86_64__)
        {&avx512_kernel, __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")},
        {&avx2_kernel, __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")},
        {&sse2_kernel, true},
#elif defined(__aarch64__)
        {&neon_kernel, true},
#endif
        {&scalar_kernel, true},
    };
    return kCandidates;
}

}  // namespace grove::simd
