#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Avx512 {
    using Batch = xsimd::batch<Word, xsimd::avx512bw>;
    static constexpr bool kThreeInputLogic = true;

    static bool any(Batch v) { return _mm512_test_epi64_mask(v, v) != 0; }
    static Batch lanes_up(Batch v) { return _mm512_alignr_epi64(v, v, 7); }
    static Batch lanes_down(Batch v) { return _mm512_alignr_epi64(v, v, 1); }

    static Word matches(const char* text, char wanted) {
        return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(wanted));
    }
};

extern const Kernel avx512_kernel = make_kernel<Avx512>("avx512");

}  // namespace grove::simd
