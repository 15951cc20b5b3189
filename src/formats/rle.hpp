// Golly's run-length format.
#pragma once

#include <string_view>

namespace grove::detail {

// No birth and no death: Golly opens the pattern and holds it still. It also marks `Gen` as our round.
inline constexpr std::string_view kStillRule = "B/S012345678";
inline constexpr std::string_view kPositionTag = "#CXRLE";

}  // namespace grove::detail
