#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Avx512 {
    using Batch = xsimd::batch<Word, xsimd::avx512bw>;
    static constexpr bool kThreeInputLogic = true;

    template <int TruthTable>
    static Batch logic(Batch a, Batch b, Batch c) {
        return _mm512_ternarylogic_epi64(a, b, c, TruthTable);
    }
    static bool any(Batch v) { return _mm512_test_epi64_mask(v, v) != 0; }
    static Batch lanes_up(Batch v) { return _mm512_alignr_epi64(v, Batch(0), 7); }
    static Batch lanes_down(Batch v) { return _mm512_alignr_epi64(Batch(0), v, 1); }
    static Batch halves_from(Batch v, Batch from) { return _mm512_permutexvar_epi32(from, v); }

    static Word elves_in(const char* text, Batch& ok) {
        const __m512i bytes = _mm512_loadu_si512(text);
        const Word elves = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('#'));
        ok &= _mm512_movm_epi8(elves | _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('.')));
        return elves;
    }
};

extern const Kernel avx512_kernel = make_kernel<Avx512>("avx512");

}  // namespace grove::simd
