// What a bitset can tell about its elves, at a cost in proportion to its blocks.
#include <array>
#include <bit>

#include "bitset/bitset.hpp"
#include "system/kernels.hpp"

namespace grove::detail {

template <class Wanted>
std::vector<Box> Bitset::runs_of_blocks(Box box, Wanted wanted) const {
    std::vector<Box> runs;
    for_each_shelf(shelves_, box, [&](Int top, const Shelf& shelf) {
        for (const Block block : within(shelf, box)) {
            if (!wanted(top, block)) continue;
            if (runs.empty() || runs.back().top != top || runs.back().right != block.left)
                runs.push_back({block.left, top, block.left, top + kBlockSide});
            runs.back().right += kBlockSide;
        }
    });
    return runs;
}

std::vector<Box> Bitset::occupied(Box box) const {
    return runs_of_blocks(box, [](Int /*top*/, Block /*block*/) { return true; });
}

// Looks for the first elf of a pair, in reading order.
// A crowded block shows one without help from its neighbours.
bool Bitset::has_pair(Int top, Block block) const {
    const Word* rows = block.rows;
    Word all = 0;
    for (Int y = 0; y < kBlockSide; ++y) {
        const Word below = y + 1 < kBlockSide ? rows[y + 1] : 0;
        if ((rows[y] & (rows[y] >> 1 | below << 1 | below | below >> 1)) != 0) return true;
        all |= rows[y];
    }
    if ((all & ~bits_between(1, kWordBits - 1)) == 0 && rows[kBlockSide - 1] == 0) return false;

    const auto shifted = [&](Int dx, Int dy) {
        std::array<Word, kBlockSide> words{};
        const Box box{block.left + dx, top + dy, block.left + dx + kBlockSide, top + dy + kBlockSide};
        read(Window::of_rows(box, words.data()), box);
        return words;
    };
    const auto east = shifted(1, 0), south_west = shifted(-1, 1), south = shifted(0, 1),
               south_east = shifted(1, 1);
    Word pairs = 0;
    for (std::size_t y = 0; y < east.size(); ++y)
        pairs |= rows[y] & (east[y] | south_west[y] | south[y] | south_east[y]);
    return pairs != 0;
}

std::vector<Box> Bitset::find_pairs(Box box) const {
    std::vector<Box> pairs;
    for (const Box run : runs_of_blocks(box, [&](Int top, Block block) { return has_pair(top, block); })) {
        const Box wider{run.left - 1, run.top, run.right + 1, run.bottom + 1};  // for the second elf
        const bool continues = !pairs.empty() && pairs.back().left == wider.left &&
                               pairs.back().right == wider.right && pairs.back().bottom > wider.top;
        if (continues) {
            pairs.back().bottom = wider.bottom;
        } else {
            pairs.push_back(wider);
        }
    }
    return pairs;
}

std::optional<Point> Bitset::next_elf(Point from) const {
    for (auto shelf = shelves_.lower_bound(word_floor(from.y)); shelf != shelves_.end(); ++shelf) {
        const Int top = shelf->first;
        for (Int y = std::max(top, from.y); y < top + kBlockSide; ++y) {
            const Box rest{y == from.y ? from.x : kEverywhere.left, y, kEverywhere.right, y + 1};
            for (const Block block : within(shelf->second, rest)) {
                const Word elves = block.rows[y - top] & columns_of(rest, block.left);
                if (elves != 0) return Point{block.left + std::countr_zero(elves), y};
            }
        }
    }
    return std::nullopt;
}

Box Bitset::bounds(Box box) const {
    Box bounds;
    const auto take_in = [&](Int top, Block block) {
        const Box square{block.left, top, block.left + kBlockSide, top + kBlockSide};
        if (bounds.contains(square)) return;
        Word columns = 0;
        for (Int y = 0; y < kBlockSide; ++y) columns |= block.rows[y];
        Int first = 0, end = kBlockSide;
        while (first < end && block.rows[first] == 0) ++first;
        while (first < end && block.rows[end - 1] == 0) --end;
        bounds = bounds | Box{square.left + std::countr_zero(columns), top + first,
                              square.right - std::countl_zero(columns), top + end};
    };
    Int last_top = 0;
    std::span<const Block> last;
    for_each_shelf(shelves_, box, [&](Int top, const Shelf& shelf) {
        const std::span<const Block> blocks = within(shelf, box);
        if (blocks.empty()) return;
        if (last.empty()) {
            for (const Block block : blocks) take_in(top, block);
        }
        take_in(top, blocks.front());
        take_in(top, blocks.back());
        last_top = top, last = blocks;
    });
    for (const Block block : last) take_in(last_top, block);
    return bounds;
}

Int Bitset::count() const {
    const simd::Kernel& kernel = choose_kernel();
    Int elves = 0;
    for (const auto& [top, shelf] : shelves_) {
        for (const Block block : shelf) elves += kernel.count(block.rows, kBlockSide);
    }
    return elves;
}

bool operator==(const Bitset& a, const Bitset& b) {
    const auto same_block = [](Bitset::Block ours, Bitset::Block theirs) {
        return ours.left == theirs.left && std::equal(ours.rows, ours.rows + kBlockSide, theirs.rows);
    };
    return std::ranges::equal(a.shelves_, b.shelves_, [&](const auto& ours, const auto& theirs) {
        return ours.first == theirs.first && std::ranges::equal(ours.second, theirs.second, same_block);
    });
}

}  // namespace grove::detail
