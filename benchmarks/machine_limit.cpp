// What one core could do if a round were nothing but its logic instructions. The round has about 23
// for each vector, or 16 where one instruction takes three inputs.
#include "harness.hpp"

namespace grove::benchmarks {
namespace {

constexpr Int kLoops = 100'001;  // odd, so that the XORs leave the key in every chain
constexpr Int kChains = 12;      // independent, to cover the latency on every port
constexpr std::uint64_t kKey = 23;

#if defined(__x86_64__)
#define VECTOR_REGISTER "+v"
#else
#define VECTOR_REGISTER "+w"
#endif

// A macro, because the body has to be compiled for the instruction set of the function that it is in.
#define XOR_CHAINS(bits)                                                            \
    using Vector = std::uint64_t __attribute__((vector_size((bits) / 8)));          \
    Vector chains[kChains] = {};                                                    \
    for (Int loop = 0; loop < kLoops; ++loop) {                                     \
        _Pragma("GCC unroll 12") for (Int i = 0; i < kChains; ++i) {                \
            Vector chain = chains[i] ^ kKey;                                        \
            asm volatile("" : VECTOR_REGISTER(chain));                              \
            chains[i] = chain;                                                      \
        }                                                                           \
    }                                                                               \
    std::uint64_t sum = 0;                                                          \
    _Pragma("GCC unroll 12") for (Int i = 0; i < kChains; ++i) sum += chains[i][0]; \
    return sum

std::uint64_t xor_128() { XOR_CHAINS(128); }
#if defined(__x86_64__)
[[gnu::target("avx2")]] std::uint64_t xor_256() { XOR_CHAINS(256); }
[[gnu::target("avx512f")]] std::uint64_t xor_512() { XOR_CHAINS(512); }
#endif

void add_limit(Int bits, double logic_per_round, std::uint64_t (*xor_chains)()) {
    add("limit" + label("bits", bits), [=](State& state) {
        std::uint64_t sum = 0;
        while (state.KeepRunning()) sum = xor_chains();
        count_cell_updates(state, static_cast<double>(bits * kLoops * kChains) / logic_per_round);
        check(state, sum == kKey * kChains);
    });
}

}  // namespace

void add_machine_limits() {
    add_limit(128, 23, xor_128);
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) add_limit(256, 23, xor_256);
    if (__builtin_cpu_supports("avx512f")) add_limit(512, 16, xor_512);
#endif
}

}  // namespace grove::benchmarks
