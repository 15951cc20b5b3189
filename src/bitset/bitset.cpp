// Reading, writing and growing. The questions that a bitset answers are in queries.cpp.
#include "bitset/bitset.hpp"

#include <array>
#include <utility>

namespace grove::detail {
namespace {

constexpr Int kShelfBytes = 96;  // a node of the map, and the allocator's share

constexpr Box whole_blocks(Box box) {
    return {word_floor(box.left), word_floor(box.top), word_ceil(box.right), word_ceil(box.bottom)};
}

bool is_empty(const Word* rows) {
    if (rows[0] != 0) return false;
    Word any = 0;
    for (Int y = 0; y < kBlockSide; ++y) any |= rows[y];
    return any == 0;
}

}  // namespace

Int Bitset::bytes() const { return pool_.bytes() + std::ssize(shelves_) * kShelfBytes; }

Int Bitset::bytes_if_dense(Box box) {
    box = whole_blocks(box);
    return box.height() / kBlockSide * (box.width() / kBlockSide * kBlockBytes + kShelfBytes);
}

std::span<const Bitset::Block> Bitset::within(const Shelf& shelf, Box box) {
    if (box.right <= box.left) return {};
    const auto first_from = [&](Int left) {
        // In a shelf without gaps there is nothing to search.
        const Int guess = shelf.empty() ? 0 : (left - shelf.front().left) / kBlockSide;
        if (guess <= 0) return shelf.begin();
        if (guess < std::ssize(shelf) && shelf[to_size(guess)].left == left) return shelf.begin() + guess;
        if (shelf.back().left < left) return shelf.end();
        return std::partition_point(shelf.begin(), shelf.end(),
                                    [&](Block block) { return block.left < left; });
    };
    return {first_from(word_floor(box.left)), first_from(word_ceil(box.right))};
}

Word Bitset::word_at(Point first) const {
    Word word = 0;
    const Box box{first.x, first.y, first.x + kWordBits, first.y + 1};
    for_each_shelf(shelves_, box, [&](Int top, const Shelf& shelf) {
        for (const Block block : within(shelf, box)) {
            const Word row = block.rows[first.y - top];
            word |= block.left <= first.x ? row >> (first.x - block.left) : row << (block.left - first.x);
        }
    });
    return word;
}

// A sheet's lane comes for a few blocks of each shelf in turn, which no CPU sees coming. So with each block,
// one of those below it is fetched.
class Bitset::Lookahead {
public:
    Lookahead(const Bitset& bits, std::map<Int, Shelf>::const_iterator next_shelf, Box part) {
        if (next_shelf != bits.shelves_.end() && part.height() >= kBlockSide)
            blocks_ = within(next_shelf->second, part);
    }

    [[gnu::always_inline]] void fetch_one() {
        if (blocks_.empty()) return;
        for (Int y = 0; y < kBlockSide; y += kCacheLineWords) __builtin_prefetch(blocks_.front().rows + y);
        blocks_ = blocks_.subspan(1);
    }

private:
    std::span<const Block> blocks_;
};

void Bitset::read(const Window& into, Box part) const {
    part = part & into.box;
    if (part.empty()) return;
    static const Shelf kNoBlocks;
    Word empty_row = 0;
    const Int shift = into.box.left & (kWordBits - 1);
    auto shelf = shelves_.lower_bound(word_floor(part.top));
    for (Int y = part.top; y < part.bottom; y = word_floor(y) + kBlockSide) {
        const bool exists = shelf != shelves_.end() && shelf->first <= y;
        const std::span<const Block> blocks = within(exists ? (shelf++)->second : kNoBlocks, part);
        Lookahead below(*this, shelf, part);
        auto next_column = [&, next = blocks.begin()](Int left) mutable {
            below.fetch_one();
            if (next == blocks.end() || next->left != left) return WordColumn{&empty_row, 0};
            return WordColumn{(next++)->rows + (y - word_floor(y)), 1};
        };

        const Int rows = std::min(part.bottom, word_floor(y) + kBlockSide) - y;
        Int x = into.box.left + word_floor(part.left - into.box.left);
        for (WordColumn west = next_column(x - shift); x < part.right; x += kWordBits) {
            const WordColumn east = next_column(x - shift + kBlockSide);
            splice(west, east, shift, columns_of(part, x), {into.word(x, y), into.row_stride}, rows);
            west = east;
        }
    }
}

void Bitset::write(const Window& window, Box part) {
    const Window from = window;  // a copy, which no store can change
    part = part & from.box;
    if (part.empty()) return;
    const Int shift = -from.box.left & (kWordBits - 1);
    for (auto shelf = shelves_.lower_bound(word_floor(part.top));
         shelf != shelves_.end() && shelf->first < part.bottom;) {
        const auto& [top, blocks] = *shelf++;
        Lookahead below(*this, shelf, part);
        const Int y = std::max(top, part.top), rows = std::min(top + kBlockSide, part.bottom) - y;
        for (const Block block : within(blocks, part)) {
            below.fetch_one();
            const WordColumn to{block.rows + (y - top), 1};
            if (shift == 0 && part.left <= block.left && block.left + kBlockSide <= part.right) {
                splice({from.word(block.left, y), from.row_stride}, {}, 0, ~Word{0}, to,
                       rows);  // as a reader's rows are
            } else {
                copy_word(from, part, {block.left, y}, shift, to, rows);
            }
        }
    }
}

Bitset::Missing Bitset::missing(Box box) const {
    if (box.empty()) return {};
    box = whole_blocks(box);
    Missing missing{box.height() / kBlockSide, box.area() / (kBlockSide * kBlockSide)};
    for_each_shelf(shelves_, box, [&](Int /*top*/, const Shelf& shelf) {
        --missing.shelves;
        missing.blocks -= std::ssize(within(shelf, box));
    });
    return missing;
}

void Bitset::cover(std::span<const Box> boxes, Budget& budget) {
    Int blocks = 0;
    for (const Box box : boxes) blocks += missing(box).blocks;
    if (blocks == 0) return;
    // One slab, since a large one lies on huge pages. Boxes that share a block make this too many.
    if (budget.allows(2 * blocks * kBlockBytes)) pool_.reserve(blocks, budget);
    for (const Box box : boxes) cover(box, budget);
}

void Bitset::cover(Box box, Budget& budget) {
    const auto [new_shelves, new_blocks] = missing(box);
    if (new_blocks == 0) return;
    box = whole_blocks(box);
    const Int wide = box.width() / kBlockSide;
    pool_.reserve(new_blocks, budget);
    budget.take(new_shelves * kShelfBytes, "the grove");

    for (Int top = box.top; top < box.bottom; top += kBlockSide) {
        Shelf& shelf = shelves_[top];
        const std::span<const Block> had = within(shelf, box);
        const Int first = had.data() - shelf.data(), missing = wide - std::ssize(had);
        if (shelf.size() + to_size(missing) > shelf.capacity())
            shelf.reserve(shelf.size() + to_size(missing) + shelf.size() / 16 + 2);

        // The old blocks move to the end of the range, and then back to their places.
        shelf.insert(shelf.begin() + first, to_size(missing), Block{});
        const auto end = shelf.begin() + first + wide;
        Int left = box.left;
        for (auto place = shelf.begin() + first, old = place + missing; place != old; left += kBlockSide)
            *place++ = old != end && old->left == left ? *old++ : Block{left, pool_.take()};
    }
}

void Bitset::put(const Window& from, Box part, Budget& budget) {
    part = part & from.box;
    for (Int y = part.top; y < part.bottom && part.left < part.right; y = word_floor(y) + kBlockSide) {
        const Box slice = part & Box{part.left, y, part.right, word_floor(y) + kBlockSide};
        if (missing(slice).blocks == 0) continue;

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
            cover(Box{left, slice.top, x, slice.bottom}, budget);
        }
    }
    write(from, part);
}

void Bitset::put(std::span<const Point> elves, Budget& budget) {
    Int top = 0;
    std::span<const Block> ahead;  // the last elf's block and those east of it: where the next one often is
    for (auto elf = elves.begin(); elf != elves.end();) {
        const Point first = *elf;
        const Int left = word_floor(first.x);
        if (word_floor(first.y) == top && ahead.size() > 1 && ahead[1].left == left) {
            ahead = ahead.subspan(1);
        } else if (word_floor(first.y) != top || ahead.empty() || ahead[0].left != left) {
            cover(Box::of(first), budget);
            const Shelf& shelf = shelves_.at(top = word_floor(first.y));
            ahead = {within(shelf, Box::of(first)).data(), shelf.data() + shelf.size()};
        }
        Word word = 0;
        for (; elf != elves.end() && elf->y == first.y && word_floor(elf->x) == left; ++elf)
            word |= Word{1} << (elf->x & (kWordBits - 1));
        ahead.front().rows[first.y - top] |= word;
    }
}

void Bitset::trim(Box box) noexcept {
    if (box.empty()) return;
    for (auto entry = shelves_.lower_bound(word_floor(box.top));
         entry != shelves_.end() && entry->first < box.bottom;) {
        Shelf& shelf = entry->second;
        const std::span<const Block> blocks = within(shelf, box);
        const auto first = shelf.begin() + (blocks.data() - shelf.data()), end = first + std::ssize(blocks);
        shelf.erase(std::remove_if(first, end,
                                   [&](Block block) {
                                       const bool empty = is_empty(block.rows);
                                       if (empty) pool_.give_back(block.rows);
                                       return empty;
                                   }),
                    end);
        entry = shelf.empty() ? shelves_.erase(entry) : std::next(entry);
    }
}

Bitset Bitset::copy(Budget& budget) const {
    Bitset twin;
    Int blocks = 0;
    for (const auto& [top, shelf] : shelves_) blocks += std::ssize(shelf);
    budget.take(std::ssize(shelves_) * kShelfBytes, "the grove");
    twin.pool_.reserve(blocks, budget);
    twin.shelves_ = shelves_;
    for (auto& [top, shelf] : twin.shelves_) {
        for (Block& block : shelf)
            block.rows = std::copy_n(block.rows, kBlockSide, twin.pool_.take()) - kBlockSide;
    }
    return twin;
}

void Bitset::merge(Bitset&& other) {
    pool_.absorb(std::move(other.pool_));
    shelves_.merge(other.shelves_);  // leaves the shelves that both have
    for (const auto& [top, theirs] : other.shelves_) {
        Shelf& shelf = shelves_.at(top);
        Shelf merged;
        merged.reserve(shelf.size() + theirs.size());
        auto ours = shelf.begin();
        for (const Block block : theirs) {
            while (ours != shelf.end() && ours->left <= block.left) merged.push_back(*ours++);
            if (merged.empty() || merged.back().left != block.left) {
                merged.push_back(block);
                continue;
            }
            for (Int y = 0; y < kBlockSide; ++y) merged.back().rows[y] |= std::exchange(block.rows[y], 0);
            pool_.give_back(block.rows);
        }
        merged.insert(merged.end(), ours, shelf.end());
        shelf = std::move(merged);
    }
    other.shelves_.clear();
}

void Bitset::become_arrivals(const Bitset& later, Budget& budget) {
    cover(later.occupied(), budget);
    for (const auto& [top, shelf] : shelves_) {
        for (const Block block : shelf) {
            std::array<Word, kBlockSide> now{};
            const Box box{block.left, top, block.left + kBlockSide, top + kBlockSide};
            later.read(Window::of_rows(box, now.data()), box);
            for (Int y = 0; y < kBlockSide; ++y) block.rows[y] = now[to_size(y)] & ~block.rows[y];
        }
    }
    trim(kEverywhere);
}

}  // namespace grove::detail
