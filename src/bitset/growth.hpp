// When a bitset grows, by how much, and when it may not.
#pragma once

#include "grove/detail/bitset.hpp"
#include "system/memory.hpp"

namespace grove::detail {

// Throws `LimitError` if no grove may cover `box`.
void check_size(Box box);

// Makes the frame hold `needed`, which must hold every elf, and leaves `other_bytes` of the limit unused.
// Throws `LimitError`, and changes nothing, if that cannot be done.
void make_room(Bitset& bits, Box needed, MemoryLimit& limit, Int other_bytes = 0);

}  // namespace grove::detail
