// Reading and writing a bitset's tiles.
#include <utility>

#include "bitset/shelves.hpp"

namespace grove::detail {
namespace {

using BlockColumn = WordColumn<Fixed<1>>;

// A sheet's lane comes for a few blocks of each shelf in turn, which no CPU sees coming.
// So with each block, one of those below it is fetched.
template <class Block>
[[gnu::always_inline]] inline void fetch_one(std::span<const Block>& ahead) {
    if (ahead.empty()) return;
    for (Int y = 0; y < kBlockSide; y += kCacheLineWords) __builtin_prefetch(ahead.front().rows + y);
    ahead = ahead.subspan(1);
}

[[maybe_unused]] Int elves_in(const Window& window, Box part) {
    Int elves = 0;
    for (Int y = part.top; y < part.bottom; ++y) {
        for (Int x = window.box.left + word_floor(part.left - window.box.left); x < part.right;
             x += kWordBits)
            elves += std::popcount(*window.word(x, y) & columns_of(part, x));
    }
    return elves;
}

}  // namespace

Word* Bitset::block_at(Point tile) const {
    const auto shelf = shelves_.find(Corner::of(tile));
    if (shelf == shelves_.end()) return nullptr;
    const std::span<const Block> blocks = within(shelf->second, Box::of(tile));
    return blocks.empty() ? nullptr : blocks.front().rows;
}

Word Bitset::word_at(Point first) const {
    const auto word_with = [&](Int x) {
        const Word* rows = block_at({x, first.y});
        return rows != nullptr ? rows[first.y - word_floor(first.y)] : 0;
    };
    const Int shift = first.x - word_floor(first.x);
    return word_with(first.x) >> shift |
           (shift > 0 ? word_with(first.x + kWordBits) << (kWordBits - shift) : 0);
}

void Bitset::read(const Window& window, Box part) const {
    static std::array<Word, kBlockSide> nobody{};  // never written
    const Window into = window;                    // a copy, which no store can change
    part = part & into.box;
    const Int shift = into.box.left & (kWordBits - 1);
    with_stride(into.row_stride, [&]<class Stride>(Stride stride) {
        for (auto shelves = touched_by(part); shelves != shelves.end(); ++shelves) {
            const auto& [corner, shelf] = *shelves;
            const Box slice = part & corner.ground();
            const Int first_row = slice.top - corner.top;
            std::span<const Block> blocks = within(shelf, slice), ahead = shelves.blocks_ahead();
            const auto column = [&](Int left) {
                if (blocks.empty() || blocks.front().left != left) return BlockColumn{nobody.data()};
                fetch_one(ahead);
                return BlockColumn{std::exchange(blocks, blocks.subspan(1)).front().rows + first_row};
            };
            // Each word of the window lies across two blocks. Those that touch none are left empty.
            while (!blocks.empty()) {
                Int x = into.box.left + word_floor(std::max(blocks.front().left, slice.left) - into.box.left);
                for (BlockColumn west = column(x - shift); x < slice.right; x += kWordBits) {
                    const BlockColumn east = column(x - shift + kBlockSide);
                    if (west.first == east.first) break;
                    splice(west, east, shift, columns_of(slice, x),
                           WordColumn<Stride>{into.word(x, slice.top), stride}, slice.height());
                    west = east;
                }
            }
        }
    });
}

void Bitset::write(const Window& window, Box part) {
    const Window from = window;  // a copy, which no store can change
    part = part & from.box;
    const Int shift = -from.box.left & (kWordBits - 1);
    with_stride(from.row_stride, [&](auto stride) {
        for (auto shelves = touched_by(part); shelves != shelves.end(); ++shelves) {
            const auto& [corner, shelf] = *shelves;
            const Box slice = part & corner.ground();
            std::span<const Block> ahead = shelves.blocks_ahead();
            for (const Block block : within(shelf, slice)) {
                fetch_one(ahead);
                copy_word(from, stride, part, {block.left, slice.top}, shift,
                          BlockColumn{block.rows + (slice.top - corner.top)}, slice.height());
            }
        }
    });
    assert(part.empty() || count(part) == elves_in(from, part));  // none was on uncovered ground
}

void Bitset::put(const Window& from, Box part) {
    part = part & from.box;
    for (Int y = part.top; y < part.bottom && part.left < part.right; y = word_floor(y) + kBlockSide) {
        const Box slice = part & Box{part.left, y, part.right, word_floor(y) + kBlockSide};
        if (bytes_to_cover(slice) == 0) continue;

        const auto has_elf = [&](Int left) {
            const Int first = std::max(left, slice.left), last = std::min(left + kBlockSide, slice.right) - 1;
            const auto in_word_of = [&](Int x, Int row) {
                const Int start = from.box.left + word_floor(x - from.box.left);
                return *from.word(x, row) & bits_between(first - start, last + 1 - start);
            };
            for (Int row = slice.top; row < slice.bottom; ++row) {
                if ((in_word_of(first, row) | in_word_of(last, row)) != 0) return true;
            }
            return false;
        };
        for (Int x = word_floor(slice.left); x < slice.right; x += kBlockSide) {
            const Int left = x;
            while (x < slice.right && has_elf(x)) x += kBlockSide;
            cover(Box{left, slice.top, x, slice.bottom});
        }
    }
    write(from, part);
}

const Point* Bitset::put(std::span<const Point> elves) {
    const Point* twice = nullptr;
    Int top = 0;
    std::span<const Block> ahead;  // the last elf's block and those east of it: where the next one often is
    for (const Point& elf : elves) {
        const Int left = word_floor(elf.x);
        if (word_floor(elf.y) != top || ahead.empty() || ahead[0].left != left) {
            if (word_floor(elf.y) == top && ahead.size() > 1 && ahead[1].left == left) {
                ahead = ahead.subspan(1);
            } else {
                cover(Box::of(elf));
                const Shelf& shelf = shelves_.at(Corner::of(elf));
                ahead = {within(shelf, Box::of(elf)).data(), shelf.data() + shelf.size()};
                top = word_floor(elf.y);
            }
        }
        Word &row = ahead.front().rows[elf.y - top], tile = Word{1} << (elf.x - left);
        if ((row & tile) != 0 && twice == nullptr) twice = &elf;
        row |= tile;
    }
    return twice;
}

}  // namespace grove::detail
