// How large a grove may be.
#pragma once

#include <span>

#include "grove/box.hpp"

namespace grove::detail {

// Whether a grove may cover `box`. The second throws `LimitError` if not.
bool is_within_limits(Box box);
void check_size(Box box);

// Their bounding box, clamped so that no coordinate overflows on its way to being refused.
Box box_of(std::span<const Point> tiles);

}  // namespace grove::detail
