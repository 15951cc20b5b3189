// The growable row bitset. It keeps its rows in blocks of 64 by 64 tiles, and only the blocks that hold an
// elf. Nothing else knows that layout: others read and write windows.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "bitset/pool.hpp"
#include "bitset/window.hpp"

namespace grove::detail {

// Holds every tile that a grove may have, and some more.
inline constexpr Box kEverywhere = Box{}.grown(2 * kMaxCoordinate);

// Threads may read and write at the same time, as long as none writes a word that another uses.
class Bitset {
public:
    [[nodiscard]] Bitset copy(Budget& budget) const;

    [[nodiscard]] Int bytes() const;
    [[nodiscard]] static Int bytes_if_dense(Box box);

    [[nodiscard]] Word word_at(Point first) const;
    void read(const Window& into, Box part) const;

    // Makes `box` writable. Throws `LimitError`, and changes no tile, if the budget does not allow it.
    void cover(Box box, Budget& budget);
    void cover(std::span<const Box> boxes, Budget& budget);

    // Ground that is not covered must stay empty.
    void write(const Window& window, Box part);

    // Covers the window's elves and no more, and writes it.
    void put(const Window& from, Box part, Budget& budget);

    // Covers these tiles, and puts an elf on each.
    void put(std::span<const Point> elves, Budget& budget);

    // Gives up the ground around `box` that is covered and empty. Everything below expects there to be none.
    void trim(Box box) noexcept;

    // Boxes that hold every elf and little else.
    // Those that share a row share all of them, and follow each other.
    [[nodiscard]] std::vector<Box> occupied(Box box = kEverywhere) const;

    // The first elf at or after `from` in reading order.
    [[nodiscard]] std::optional<Point> next_elf(Point from) const;

    // Of the elves in and around `box`.
    [[nodiscard]] Box bounds(Box box = kEverywhere) const;

    // Boxes that hold every pair of neighbours in and around `box`. Each holds at least one.
    [[nodiscard]] std::vector<Box> find_pairs(Box box = kEverywhere) const;

    [[nodiscard]] Int count() const;

    // It will grow to about this size.
    void expect(Int bytes) { pool_.expect(bytes / kBlockBytes); }

    // Adds the other's elves, and takes over its memory.
    void merge(Bitset&& other);

    // Keeps the elves that `later` has and this had not.
    void become_arrivals(const Bitset& later, Budget& budget);

    friend bool operator==(const Bitset& a, const Bitset& b);

private:
    struct Block {
        Int left;
        Word* rows;
    };
    using Shelf = std::vector<Block>;  // the blocks of 64 rows, from west to east

    class Lookahead;

    struct Missing {
        Int shelves = 0, blocks = 0;
    };
    [[nodiscard]] Missing missing(Box box) const;

    // The blocks that the columns of `box` touch.
    static std::span<const Block> within(const Shelf& shelf, Box box);

    // Calls `visit(top, shelf)` for the shelves that the rows of `box` touch.
    template <class Shelves, class Visit>
    static void for_each_shelf(Shelves& shelves, Box box, Visit visit) {
        const auto end = shelves.end();
        for (auto shelf = shelves.lower_bound(word_floor(box.top)); shelf != end && shelf->first < box.bottom;
             ++shelf)
            visit(shelf->first, shelf->second);
    }

    // Makes blocks that follow each other in a shelf into one box, for those that `wanted(top, block)`.
    template <class Wanted>
    [[nodiscard]] std::vector<Box> runs_of_blocks(Box box, Wanted wanted) const;

    [[nodiscard]] bool has_pair(Int top, Block block) const;

    std::map<Int, Shelf> shelves_;  // by their top row
    Pool pool_;
};

}  // namespace grove::detail
