#include "bitset/pool.hpp"

#include <bit>
#include <cassert>
#include <iterator>
#include <utility>

namespace grove::detail {

void Pool::reserve(Int count, Charge& charge) {
    constexpr Int kHugePageBlocks = kHugePageBytes / (kBlockSide * kWordBytes);
    const Int missing = count - unused_blocks_ - returned_blocks_;
    if (missing <= 0) return;

    Budget& budget = *charge.budget();
    // Spare blocks in proportion to the size make growth amortised. Near the limit there is nothing to spare.
    const Int spare = std::max({std::min<Int>(blocks_, 128), blocks_ / 32, expected_ - blocks_});
    Int blocks = std::max(missing, std::min(spare, kHugePageBlocks));
    while (blocks > missing && !budget.allows(2 * blocks * kBlockBytes))
        blocks = std::max(missing, blocks / 2);

    Charge slab(budget, blocks * kBlockBytes, "the grove");
    slabs_.emplace_back(blocks * kBlockSide);
    charge.absorb(slab);
    retire_last_slab();
    unused_ = slabs_.back().data();
    unused_blocks_ = blocks;
    blocks_ += blocks;
}

Word* Pool::take() {
    if (returned_blocks_ > 0) {
        --returned_blocks_;
        return std::exchange(returned_, std::bit_cast<Word*>(std::exchange(*returned_, 0)));
    }
    assert(unused_blocks_ > 0);
    --unused_blocks_;
    return std::exchange(unused_, unused_ + kBlockSide);
}

void Pool::give_back(Word* block) noexcept {
    *block = std::bit_cast<Word>(std::exchange(returned_, block));
    ++returned_blocks_;
}

void Pool::absorb(Pool&& other, Charge& charge) {
    if (other.unused_blocks_ > 0 && other.slabs_.back().discard_from(other.unused_)) {
        charge.refund(other.unused_blocks_ * kBlockBytes);
        other.blocks_ -= std::exchange(other.unused_blocks_, 0);
    }
    std::move(other.slabs_.begin(), other.slabs_.end(), std::back_inserter(slabs_));
    blocks_ += other.blocks_;
    other.retire_last_slab();
    while (other.returned_blocks_ > 0) give_back(other.take());
    other = {};
}

// From its end, so that the blocks are taken in order.
void Pool::retire_last_slab() noexcept {
    while (unused_blocks_ > 0) give_back(unused_ + --unused_blocks_ * kBlockSide);
}

}  // namespace grove::detail
