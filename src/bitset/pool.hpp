// Where a bitset's blocks come from.
#pragma once

#include <vector>

#include "system/budget.hpp"
#include "system/buffer.hpp"

namespace grove::detail {

// A block is 64 by 64 tiles: one word for each row.
inline constexpr Int kBlockSide = kWordBits;

// With its entry in the bitset's directory.
inline constexpr Int kBlockBytes = kBlockSide * kWordBytes + 18;

// Blocks are cut from slabs, so that a large grove lies on huge pages.
class Pool {
public:
    [[nodiscard]] Int bytes() const { return blocks_ * kBlockBytes; }

    // About this many blocks will be needed in all, which saves starting with small slabs.
    void expect(Int blocks) { expected_ = blocks; }

    // Makes sure that `count` blocks can be taken, and adds what that costs to `charge`.
    void reserve(Int count, Charge& charge);

    // A block is empty both when it is taken and when it is given back.
    Word* take();
    void give_back(Word* block) noexcept;

    // The other's blocks stay where they are.
    void absorb(Pool&& other, Charge& charge);

private:
    void retire_last_slab() noexcept;

    std::vector<Buffer> slabs_;
    Int blocks_ = 0, expected_ = 0;
    Word* unused_ = nullptr;  // the rest of the last slab, which has never been touched
    Int unused_blocks_ = 0;
    Word* returned_ = nullptr;  // a list through the blocks' first words
    Int returned_blocks_ = 0;
};

}  // namespace grove::detail
