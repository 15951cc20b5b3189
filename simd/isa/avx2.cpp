#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Avx2 {
    using Lane = std::uint32_t;
    using Tiles = xsimd::batch<Lane, xsimd::avx2>;
    using Words = xsimd::batch<Word, xsimd::avx2>;

    static Tiles band_to_west(Tiles tiles) {
        return _mm256_alignr_epi8(tiles, _mm256_permute2x128_si256(tiles, tiles, 0x08), 12);
    }
    static Tiles band_to_east(Tiles tiles) {
        return _mm256_alignr_epi8(_mm256_permute2x128_si256(tiles, tiles, 0x81), tiles, 4);
    }

    static Word matches(const char* text, char wanted) {
        const auto half = [&](const char* at) -> Word {
            const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
            return static_cast<Lane>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted))));
        };
        return half(text) | half(text + 32) << 32;
    }
};

extern const Kernel avx2_kernel = make_kernel<Avx2>("avx2");

}  // namespace grove::simd
