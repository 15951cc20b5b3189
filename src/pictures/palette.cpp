#include "palette.hpp"

#include <algorithm>
#include <cmath>

namespace grove {
using namespace pictures;

namespace {

constexpr Colour kNight{13, 17, 30}, kBlue{64, 132, 220}, kAmber{255, 176, 40}, kWhite{236, 236, 232};
constexpr Colour kDeepBlue{36, 62, 120}, kGrey{168, 160, 156}, kRose{214, 110, 110};

Colour mix(Colour from, Colour to, int step, int steps) {
    const auto channel = [&](float a, float b) {
        return static_cast<std::uint8_t>(
            std::lround(std::lerp(a, b, static_cast<float>(step) / static_cast<float>(steps))));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

}  // namespace

std::vector<Colour> pictures::tile_palette() { return {kNight, kBlue, kAmber, kWhite}; }

std::vector<Colour> pictures::density_palette() {
    std::vector<Colour> palette = tile_palette();
    for (int step = 0; step < kSettledSteps; ++step)
        palette.push_back(mix(kDeepBlue, kBlue, step, kSettledSteps));
    for (int density = 0; density < kDensitySteps; ++density) {
        const Colour stuck = mix(kGrey, kWhite, density, kDensitySteps - 1);
        constexpr int kHalf = kMotionSteps / 2;
        for (int motion = 0; motion < kMotionSteps; ++motion)
            palette.push_back(motion < kHalf ? mix(stuck, kRose, motion, kHalf)
                                             : mix(kRose, kAmber, motion - kHalf, kHalf));
    }
    return palette;
}

Ink Picture::ink_of(std::uint8_t pixel) {
    if (pixel < kFirstSettled) return static_cast<Ink>(pixel);
    if (pixel < kFirstUnsettled) return kSettledInk;
    return (pixel - kFirstUnsettled) % kMotionSteps < kMotionSteps / 2 ? kStuckInk : kMovedInk;
}

}  // namespace grove
