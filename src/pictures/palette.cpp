#include "palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace grove::pictures {
namespace {

constexpr Colour kNight{13, 17, 30}, kBlue{64, 132, 220}, kRose{204, 88, 110}, kAmber{255, 176, 40};

// Few steps, because the noise between neighbouring steps is what makes a GIF large.
constexpr int kDensitySteps = 12, kMotionSteps = 6;

struct Stop {
    float density;
    Colour colour;
};

// The first stop is for a lone elf, which must show. Settled ground is a fifth full, a jam more than half.
constexpr std::array kDensityRamp{Stop{0, {36, 62, 120}}, Stop{0.2F, {40, 92, 172}},
                                  Stop{0.35F, {84, 150, 222}}, Stop{0.55F, {208, 232, 248}},
                                  Stop{1, {255, 255, 255}}};

Colour mix(Colour from, Colour to, float share) {
    const auto channel = [&](float a, float b) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

Colour still_colour(float density) {
    const auto* above = std::find_if(kDensityRamp.begin() + 1, kDensityRamp.end() - 1,
                                     [&](Stop stop) { return density <= stop.density; });
    const Stop below = *(above - 1);
    return mix(below.colour, above->colour, (density - below.density) / (above->density - below.density));
}

}  // namespace

std::vector<Colour> tile_palette() { return {kNight, kBlue, kAmber}; }

std::vector<Colour> density_palette() {
    std::vector<Colour> palette{kNight};
    for (int density = 0; density < kDensitySteps; ++density) {
        for (int motion = 0; motion <= kMotionSteps; ++motion) {
            const Colour still = still_colour((static_cast<float>(density) + 0.5F) / kDensitySteps);
            // By way of rose, since blue and amber mix to grey.
            const float halves = 2 * static_cast<float>(motion) / kMotionSteps;
            palette.push_back(halves < 1 ? mix(still, kRose, halves) : mix(kRose, kAmber, halves - 1));
        }
    }
    return palette;
}

// Rounded with a bias, so that the commonest densities, 1/4 and 1/2, do not sit on the edge of a step.
std::uint8_t density_colour(float elves, float moved) {
    if (elves <= 0) return kGround;
    const int density = std::min(static_cast<int>(elves * (kDensitySteps - 0.5F)), kDensitySteps - 1);
    const int motion = std::min(static_cast<int>(moved / elves * (kMotionSteps + 1)), kMotionSteps);
    return static_cast<std::uint8_t>(1 + density * (kMotionSteps + 1) + motion);
}

}  // namespace grove::pictures
