// What a bitset can tell about its elves, at a cost in proportion to its blocks.
#include <array>
#include <bit>

#include "bitset/shelves.hpp"
#include "system/resources.hpp"

namespace grove::detail {
namespace {

// Of a block's rows. Most blocks do not beat `best`, the answer so far, and a plain OR is quickest to tell.
Int first_taken(const Word* rows, Int best) {
    if (columns_in(rows, best) == 0) return best;
    return std::find_if(rows, rows + best, std::identity{}) - rows;
}
Int after_last_taken(const Word* rows, Int best) {
    if (columns_in(rows + best, kBlockSide - best) == 0) return best;
    const std::reverse_iterator from(rows + kBlockSide), to(rows);
    return std::find_if(from, to, std::identity{}).base() - rows;
}

}  // namespace

std::vector<Box> Bitset::occupied(Box box) const {
    std::vector<Box> runs;
    for (const auto& [corner, shelf] : touched_by(box)) {
        for (const Block block : within(shelf, box)) {
            if (runs.empty() || runs.back().top != corner.top || runs.back().right != block.left)
                runs.push_back({block.left, corner.top, block.left, corner.top + kBlockSide});
            runs.back().right += kBlockSide;
        }
    }
    return runs;
}

// Holds the pairs whose first elf, in reading order, is in this block.
Box Bitset::pairs_in(Int top, Block block) const {
    const Word* rows = block.rows;
    const Box whole{block.left, top, block.left + kBlockSide, top + kBlockSide};
    const auto with_second_elves = [](Box firsts) {
        return firsts.empty() ? firsts
                              : Box{firsts.left - 1, firsts.top, firsts.right + 1, firsts.bottom + 1};
    };
    const auto firsts_among = [](Word row, Word below) {
        return row & (row >> 1 | below << 1 | below | below >> 1);
    };
    // Where a pair is at each end, a closer look would gain little.
    constexpr Int kLast = kBlockSide - 1;
    if (firsts_among(rows[0], rows[1]) != 0 && firsts_among(rows[kLast - 1], rows[kLast]) != 0)
        return with_second_elves(whole);

    std::array<Word, kBlockSide> firsts;
    Word columns = rows[kLast];
    for (Int y = 0; y < kLast; ++y) {
        firsts[to_size(y)] = firsts_among(rows[y], rows[y + 1]);
        columns |= rows[y];
    }
    const auto first_row_of = [&](Int left) {
        const Word* below = rows[kLast] != 0 ? block_at({left, top + kBlockSide}) : nullptr;
        return below != nullptr ? below[0] : 0;
    };
    firsts[kLast] = firsts_among(rows[kLast], first_row_of(block.left));

    // The second elf may be in a block to the side.
    const Int west = block.left - kBlockSide, east = block.left + kBlockSide;
    if (const Word* beside = (columns & 1) != 0 ? block_at({west, top}) : nullptr) {
        for (Int y = 0; y < kLast; ++y) firsts[to_size(y)] |= rows[y] & beside[y + 1] >> kLast;
    }
    if (const Word* beside = columns >> kLast != 0 ? block_at({east, top}) : nullptr) {
        for (Int y = 0; y < kLast; ++y) firsts[to_size(y)] |= rows[y] & (beside[y] | beside[y + 1]) << kLast;
        firsts[kLast] |= rows[kLast] & beside[kLast] << kLast;
    }
    if ((rows[kLast] & 1) != 0) firsts[kLast] |= first_row_of(west) >> kLast;
    if (rows[kLast] >> kLast != 0) firsts[kLast] |= first_row_of(east) << kLast;
    return with_second_elves(bounds_of(Window::of_rows(whole, firsts.data())));
}

bool Bitset::for_each_pair(Box box, const std::function<bool(Box)>& visit) const {
    for (const auto& [corner, shelf] : touched_by(box)) {
        for (const Block block : within(shelf, box)) {
            const Box pairs = pairs_in(corner.top, block);
            if (!pairs.empty() && !visit(pairs)) return false;
        }
    }
    return true;
}

std::optional<Point> Bitset::next_elf(Point from) const {
    for (auto first = shelves_.lower_bound({word_floor(from.y), kEverywhere.left});
         first != shelves_.end();) {
        const Int top = first->first.top;
        for (Int y = std::max(top, from.y); y < top + kBlockSide; ++y) {
            const Box rest{y == from.y ? from.x : kEverywhere.left, y, kEverywhere.right, y + 1};
            for (const auto& [corner, shelf] : touched_by(rest)) {
                for (const Block block : within(shelf, rest)) {
                    const Word elves = block.rows[y - top] & columns_of(rest, block.left);
                    if (elves != 0) return Point{block.left + std::countr_zero(elves), y};
                }
            }
        }
        first = shelves_.lower_bound({top + kBlockSide, kEverywhere.left});
    }
    return std::nullopt;
}

// No block is empty, so only the outermost ones can hold an outermost elf.
Box Bitset::bounds(Box box) const {
    Box outline;
    for (const auto& [corner, shelf] : touched_by(box)) {
        if (const std::span<const Block> blocks = within(shelf, box); !blocks.empty())
            outline = outline | Box{blocks.front().left, corner.top, blocks.back().left + kBlockSide,
                                    corner.top + kBlockSide};
    }
    if (outline.empty()) return {};
    Word west = 0, east = 0;
    Int first_row = kBlockSide, end_row = 0;
    for (const auto& [corner, shelf] : touched_by(outline)) {
        const std::span<const Block> blocks = within(shelf, outline);
        if (blocks.empty()) continue;
        if (blocks.front().left == outline.left && (west & 1) == 0) west |= columns_in(blocks.front().rows);
        if (blocks.back().left + kBlockSide == outline.right && east >> (kWordBits - 1) == 0)
            east |= columns_in(blocks.back().rows);
        for (const Block block : blocks.first(corner.top == outline.top ? blocks.size() : 0))
            first_row = first_taken(block.rows, first_row);
        for (const Block block : blocks.first(corner.top + kBlockSide == outline.bottom ? blocks.size() : 0))
            end_row = after_last_taken(block.rows, end_row);
    }
    return {outline.left + std::countr_zero(west), outline.top + first_row,
            outline.right - std::countl_zero(east), outline.bottom - kBlockSide + end_row};
}

Int Bitset::count(Box box) const {
    const simd::Kernel& kernel = choose_kernel();
    Int elves = 0;
    for (const auto& [corner, shelf] : touched_by(box)) {
        const Box slice = box & corner.ground();
        for (const Block block : within(shelf, slice)) {
            const Word *rows = block.rows + (slice.top - corner.top), columns = columns_of(slice, block.left);
            std::array<Word, kBlockSide> part;
            if (columns != ~Word{0}) {
                for (Int y = 0; y < slice.height(); ++y) part[to_size(y)] = rows[y] & columns;
                rows = part.data();
            }
            elves += kernel.count(rows, slice.height());
        }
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
