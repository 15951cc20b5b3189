#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Avx2 {
    using Batch = xsimd::batch<Word, xsimd::avx2>;
    static constexpr bool kThreeInputLogic = false;

    static bool any(Batch v) { return _mm256_testz_si256(v, v) == 0; }
    static Batch lanes_up(Batch v) { return _mm256_alignr_epi8(v, _mm256_permute2x128_si256(v, v, 0x08), 8); }
    static Batch lanes_down(Batch v) {
        return _mm256_alignr_epi8(_mm256_permute2x128_si256(v, v, 0x81), v, 8);
    }
    static Batch halves_from(Batch v, Batch from) { return _mm256_permutevar8x32_epi32(v, from); }

    static Word elves_in(const char* text, Batch& ok) {
        const auto half = [&](const char* at) -> Word {
            const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
            const __m256i elves = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('#'));
            ok &= _mm256_or_si256(elves, _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('.')));
            return static_cast<std::uint32_t>(_mm256_movemask_epi8(elves));
        };
        return half(text) | half(text + 32) << 32;
    }
};

extern const Kernel avx2_kernel = make_kernel<Avx2>("avx2");

}  // namespace grove::simd
