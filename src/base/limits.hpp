// How large a grove may be.
#pragma once

#include "grove/box.hpp"

namespace grove::detail {

// Whether a grove may cover `box`. The second throws `LimitError` if not.
bool is_within_limits(Box box);
void check_size(Box box);

}  // namespace grove::detail
