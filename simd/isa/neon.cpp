#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Neon {
    using Lane = std::uint32_t;
    using Tiles = xsimd::batch<Lane, xsimd::neon64>;
    using Words = xsimd::batch<Word, xsimd::neon64>;

    static Tiles band_to_west(Tiles tiles) { return vextq_u32(vdupq_n_u32(0), tiles, 3); }
    static Tiles band_to_east(Tiles tiles) { return vextq_u32(tiles, vdupq_n_u32(0), 1); }

    // NEON has no movemask: give each byte its bit's weight, and add neighbours until eight bytes are left.
    static Word matches(const char* text, char wanted) {
        const auto weighted = [&](int offset) {
            const uint8x16_t bytes = vld1q_u8(reinterpret_cast<const std::uint8_t*>(text + offset));
            return vandq_u8(vceqq_u8(bytes, vdupq_n_u8(static_cast<std::uint8_t>(wanted))),
                            vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
        };
        const uint8x16_t sums =
            vpaddq_u8(vpaddq_u8(weighted(0), weighted(16)), vpaddq_u8(weighted(32), weighted(48)));
        return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
    }
};

extern const Kernel neon_kernel = make_kernel<Neon>("neon");

}  // namespace grove::simd
