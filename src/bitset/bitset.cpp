// Growing and shrinking. Reading and writing are in tiles.cpp, and the questions in queries.cpp.
#include <utility>

#include "bitset/shelves.hpp"
#include "grove/errors.hpp"

namespace grove::detail {
namespace {

constexpr Int kShelfBytes = 112;  // a node of the map, and the allocator's share

bool is_empty(const Word* rows) { return (rows[0] | rows[kBlockSide - 1]) == 0 && columns_in(rows) == 0; }

Int blocks_in(Box box) { return box.empty() ? 0 : whole_blocks(box).area() / (kBlockSide * kBlockSide); }

}  // namespace

Int Bitset::bytes() const {
    assert(charge_.bytes() == pool_.bytes() + std::ssize(shelves_) * kShelfBytes);
    return charge_.bytes();
}

Int Bitset::bytes_if_dense(Box box) {
    const Int shelves = whole_blocks(box).height() / kBlockSide * divide_up(box.width(), kShelfWidth);
    return blocks_in(box) * kBlockBytes + shelves * kShelfBytes;
}

Int Bitset::bytes_to_cover(Box box) const {
    Int missing = blocks_in(box);
    for (const auto& [corner, shelf] : touched_by(box)) missing -= std::ssize(within(shelf, box));
    return missing * kBlockBytes;
}

// Made if there is none, and with room for the blocks.
Bitset::Shelf& Bitset::shelf_at(Corner corner, Int more_blocks) {
    auto place = shelves_.lower_bound(corner);
    if (place == shelves_.end() || place->first != corner) {
        Charge charge(*charge_.budget(), kShelfBytes, "the grove");
        Shelf shelf;
        shelf.reserve(to_size(more_blocks));
        place = shelves_.emplace_hint(place, corner, std::move(shelf));
        charge_.absorb(charge);
    }
    Shelf& shelf = place->second;
    if (const std::size_t needed = shelf.size() + to_size(more_blocks); needed > shelf.capacity())
        shelf.reserve(needed + needed / 16 + 2);
    return shelf;
}

void Bitset::fill_gaps(Corner corner, Box blocks) {
    const auto old = shelves_.find(corner);
    const Int wide = blocks.width() / kBlockSide,
              missing = wide - (old == shelves_.end() ? 0 : std::ssize(within(old->second, blocks)));
    if (missing == 0) return;
    Shelf& shelf = shelf_at(corner, missing);

    // The old blocks move to the end of the range, and then back to their places.
    const auto first = shelf.insert(shelf.begin() + (within(shelf, blocks).data() - shelf.data()),
                                    to_size(missing), Block{});
    Int left = blocks.left;
    for (auto place = first, kept = first + missing; place != kept; left += kBlockSide)
        *place++ = kept != first + wide && kept->left == left ? *kept++ : Block{left, pool_.take()};
}

void Bitset::cover(std::span<const Box> boxes, const std::stop_token& stop) {
    Int bytes = 0;
    for (const Box box : boxes) bytes += bytes_to_cover(box);
    if (bytes == 0) return;

    // One slab, since a large one lies on huge pages. Boxes that share a block make that too large, and so
    // near the limit each is covered by itself.
    if (boxes.size() > 1 && !charge_.budget()->allows(2 * bytes)) {
        for (const Box box : boxes) cover({&box, 1}, stop);
        return;
    }
    pool_.reserve(bytes / kBlockBytes, charge_);
    for (const Box each : boxes) {
        if (each.empty()) continue;
        const Box box = whole_blocks(each);
        try {
            throw_if_stopped(stop);
            for (Int top = box.top; top < box.bottom; top += kBlockSide) {
                for (Corner corner = Corner::of({box.left, top}); corner.left < box.right;
                     corner.left += kShelfWidth)
                    fill_gaps(corner, box & corner.ground());
            }
        } catch (...) {
            trim(box);
            throw;
        }
    }
}

void Bitset::trim(Box box) noexcept {
    const auto give_back_if_empty = [&](Block block) {
        const bool empty = is_empty(block.rows);
        if (empty) pool_.give_back(block.rows);
        return empty;
    };
    for (auto& [corner, shelf] : touched_by(box)) {
        const std::span<const Block> blocks = within(shelf, box);
        const auto first = shelf.begin() + (blocks.data() - shelf.data()), end = first + std::ssize(blocks);
        shelf.erase(std::remove_if(first, end, give_back_if_empty), end);
        if (!shelf.empty()) continue;
        shelves_.erase(Corner(corner));
        charge_.refund(kShelfBytes);
    }
}

Bitset Bitset::copy(Budget& budget) const {
    Bitset twin(budget);
    Int blocks = 0;
    for (const auto& [corner, shelf] : shelves_) blocks += std::ssize(shelf);
    twin.pool_.reserve(blocks, twin.charge_);
    for (const auto& [corner, ours] : shelves_) {
        Shelf& theirs = twin.shelf_at(corner, std::ssize(ours));
        for (const Block block : ours)
            theirs.push_back(
                {block.left, std::copy_n(block.rows, kBlockSide, twin.pool_.take()) - kBlockSide});
    }
    return twin;
}

void Bitset::merge(Bitset&& other) {
    charge_.absorb(other.charge_);
    pool_.absorb(std::move(other.pool_), charge_);
    shelves_.merge(other.shelves_);  // leaves the shelves that both have
    for (const auto& [corner, theirs] : other.shelves_) {
        Shelf& shelf = shelves_.at(corner);
        shelf.reserve(shelf.size() + theirs.size());
        for (const Block block : theirs) {
            const auto ours = std::ranges::lower_bound(shelf, block.left, {}, &Block::left);
            if (ours == shelf.end() || ours->left != block.left) {
                shelf.insert(ours, block);
                continue;
            }
            for (Int y = 0; y < kBlockSide; ++y) ours->rows[y] |= std::exchange(block.rows[y], 0);
            pool_.give_back(block.rows);
        }
    }
    charge_.refund(std::ssize(other.shelves_) * kShelfBytes);
    other.shelves_.clear();
}

template <class Combine>
void Bitset::combine_with(const Bitset& other, Combine combine) noexcept {
    static constexpr std::array<Word, kBlockSide> kNobody{};
    for (const auto& [corner, shelf] : shelves_) {
        const auto found = other.shelves_.find(corner);
        std::span<const Block> ahead;
        if (found != other.shelves_.end())
            ahead = within(found->second, {shelf.front().left, 0, kEverywhere.right, 1});
        for (const Block block : shelf) {
            while (!ahead.empty() && ahead.front().left < block.left) ahead = ahead.subspan(1);
            const Word* theirs =
                !ahead.empty() && ahead.front().left == block.left ? ahead.front().rows : kNobody.data();
#pragma GCC unroll 8
            for (Int y = 0; y < kBlockSide; ++y) block.rows[y] = combine(block.rows[y], theirs[y]);
        }
    }
}

void Bitset::mirror(const Bitset& other, std::span<const Box> boxes) {
    cover(boxes);
    combine_with(other, [](Word /*ours*/, Word theirs) { return theirs; });
}

Int Bitset::become_arrivals(const Bitset& later) noexcept {
    combine_with(later, [](Word before, Word after) { return after & ~before; });
    trim(kEverywhere);
    return count();
}

}  // namespace grove::detail
