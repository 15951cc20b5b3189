// Golly's run-length format.
#pragma once

#include <string_view>

namespace grove::detail {

// No birth and no death: Golly opens the pattern and holds it still. It also marks `Gen` as our round.
inline constexpr std::string_view kStillRule = "B/S012345678";
inline constexpr std::string_view kPositionTag = "#CXRLE";

// After the pattern, where other programs no longer look. It shows a line that was lost or doubled.
inline constexpr std::string_view kCountTag = "#C grove elves=";

}  // namespace grove::detail
