#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Avx512 {
    using Lane = std::uint32_t;
    using Tiles = xsimd::batch<Lane, xsimd::avx512bw>;
    using Words = xsimd::batch<Word, xsimd::avx512bw>;

    static Tiles band_to_west(Tiles tiles) { return _mm512_maskz_alignr_epi32(0xfffe, tiles, tiles, 15); }
    static Tiles band_to_east(Tiles tiles) { return _mm512_maskz_alignr_epi32(0x7fff, tiles, tiles, 1); }

    static Word matches(const char* text, char wanted) {
        return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(wanted));
    }
};

extern const Kernel avx512_kernel = make_kernel<Avx512>("avx512");

}  // namespace grove::simd
