// The line under a picture: its round, and what the colours mean.
#pragma once

#include "grove/painter.hpp"

namespace grove::pictures {

class Caption {
public:
    // For pictures of at most `size` pixels a side, up to `last_round`. It leaves out what does not fit.
    Caption(Int size, Int last_round);

    [[nodiscard]] int height() const;

    // A picture that is narrower than the line gets ground on both sides.
    [[nodiscard]] Picture under(const Picture& picture, Int round) const;

private:
    int scale_ = 0;  // 0 if there is no room at all
    int letters_ = 0;
    bool has_legend_ = false;
};

}  // namespace grove::pictures
