#include "make_kernel.hpp"

namespace grove::simd {

struct Scalar {
    using Batch = Word;
    static constexpr bool kThreeInputLogic = false;

    static bool any(Batch v) { return v != 0; }
    static Batch lanes_up(Batch /*only_lane*/) { return 0; }
    static Batch lanes_down(Batch /*only_lane*/) { return 0; }

    static Word elves_in(const char* text, Batch& ok) {
        Word bits = 0;
        for (int i = 0; i < kWordBits; ++i) {
            bits |= static_cast<Word>(text[i] == '#') << i;
            ok &= ~static_cast<Word>(text[i] != '#' && text[i] != '.');
        }
        return bits;
    }
};

extern const Kernel scalar_kernel = make_kernel<Scalar>("scalar");

}  // namespace grove::simd
