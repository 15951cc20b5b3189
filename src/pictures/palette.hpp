// Blue has settled, amber moves and white is stuck: three that every kind of colour blindness tells apart. In
// a reduced picture lightness adds density, and only ground without any unrest is blue.
#pragma once

#include "grove/painter.hpp"

namespace grove::pictures {

std::vector<Colour> tile_palette();
std::vector<Colour> density_palette();

// Few steps, because the noise between neighbouring steps is what makes a GIF large.
inline constexpr int kSettledSteps = 4, kDensitySteps = 5, kMotionSteps = 7;
inline constexpr int kFirstSettled = kStuckInk + 1, kFirstUnsettled = kFirstSettled + kSettledSteps;

// Of the tiles under a pixel. With the fourth number they are one vector.
struct alignas(16) Shares {
    void add(const Shares& more, float weight) {
        elves += weight * more.elves, moved += weight * more.moved, stuck += weight * more.stuck,
            unused += weight * more.unused;
    }

    float elves = 0, moved = 0, stuck = 0, unused = 0;
};

// An entry of `density_palette`.
// The scales keep the commonest densities, 1/4 and 1/2, off the edge of a step.
inline std::uint8_t density_colour(Shares shares) {
    const auto step = [](float share, int steps) { return std::min(static_cast<int>(share), steps - 1); };
    if (shares.elves <= 0) return kGroundInk;
    const float unsettled = shares.moved + shares.stuck;
    if (unsettled <= 0)
        return static_cast<std::uint8_t>(kFirstSettled + step(shares.elves * 11.5F, kSettledSteps));
    return static_cast<std::uint8_t>(kFirstUnsettled + step(shares.elves * 7, kDensitySteps) * kMotionSteps +
                                     step(shares.moved / unsettled * (kMotionSteps + 1), kMotionSteps));
}

}  // namespace grove::pictures
