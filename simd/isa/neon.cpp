#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Neon {
    using Batch = xsimd::batch<Word, xsimd::neon64>;
    static constexpr bool kThreeInputLogic = false;

    static bool any(Batch v) { return vmaxvq_u32(vreinterpretq_u32_u64(v)) != 0; }
    static Batch lanes_up(Batch v) { return vextq_u64(Batch(0), v, 1); }
    static Batch lanes_down(Batch v) { return vextq_u64(v, Batch(0), 1); }

    // NEON has no movemask: give each byte its bit's weight, and add neighbours until eight bytes are left.
    static Word elves_in(const char* text, Batch& ok) {
        const auto weighted = [&](int offset) {
            const uint8x16_t bytes = vld1q_u8(reinterpret_cast<const std::uint8_t*>(text + offset));
            const uint8x16_t elves = vceqq_u8(bytes, vdupq_n_u8('#'));
            ok &= vreinterpretq_u64_u8(vorrq_u8(elves, vceqq_u8(bytes, vdupq_n_u8('.'))));
            return vandq_u8(elves, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
        };
        const uint8x16_t sums =
            vpaddq_u8(vpaddq_u8(weighted(0), weighted(16)), vpaddq_u8(weighted(32), weighted(48)));
        return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
    }
};

extern const Kernel neon_kernel = make_kernel<Neon>("neon");

}  // namespace grove::simd
