#include "make_kernel.hpp"

namespace grove::simd {

struct Scalar {
    using Lane = Word;
    using Tiles = Word;
    using Words = Word;

    static Tiles band_to_west(Tiles /*only_lane*/) { return 0; }
    static Tiles band_to_east(Tiles /*only_lane*/) { return 0; }

    static Word matches(const char* text, char wanted) {
        Word bits = 0;
        for (int i = 0; i < kWordBits; ++i) bits |= static_cast<Word>(text[i] == wanted) << i;
        return bits;
    }
};

extern const Kernel scalar_kernel = make_kernel<Scalar>("scalar");

}  // namespace grove::simd
