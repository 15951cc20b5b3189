// The elves of a snapshot, sorted into those that moved, those that are stuck, and all of them.
#pragma once

#include <functional>

#include "grove/painter.hpp"

namespace grove::pictures {

using Word = std::uint64_t;
inline constexpr Int kWordTiles = 64;

inline std::size_t size_of(Int count) { return static_cast<std::size_t>(count); }

// Rows of bits, as `Grove::read` gives them.
struct Planes {
    Box box;
    Int words = 0;  // in a row
    std::vector<Word> elves, moved, stuck;
};

// Calls `visit` for parts of `box` that hold all of its elves.
// Their words start at multiples of 64 from `box.left`.
void for_each_part(const Snapshot& snapshot, Box box, const std::stop_token& stop,
                   const std::function<void(const Planes&)>& visit);

}  // namespace grove::pictures
