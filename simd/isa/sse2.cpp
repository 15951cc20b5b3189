#include <xsimd/xsimd.hpp>

#include "make_kernel.hpp"

namespace grove::simd {

struct Sse2 {
    using Batch = xsimd::batch<Word, xsimd::sse2>;
    static constexpr bool kThreeInputLogic = false;

    static bool any(Batch v) { return _mm_movemask_epi8(_mm_cmpeq_epi8(v, _mm_setzero_si128())) != 0xffff; }
    static Batch lanes_up(Batch v) { return _mm_slli_si128(v, 8); }
    static Batch lanes_down(Batch v) { return _mm_srli_si128(v, 8); }

    static Word elves_in(const char* text, Batch& ok) {
        Word bits = 0;
        for (int i = 0; i < kWordBits; i += 16) {
            const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text + i));
            const __m128i elves = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('#'));
            ok &= _mm_or_si128(elves, _mm_cmpeq_epi8(bytes, _mm_set1_epi8('.')));
            bits |= static_cast<Word>(_mm_movemask_epi8(elves)) << i;
        }
        return bits;
    }
};

extern const Kernel sse2_kernel = make_kernel<Sse2>("sse2");

}  // namespace grove::simd
