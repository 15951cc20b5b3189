// The growable row bitset. It keeps its rows in blocks of 64 by 64 tiles, and only the blocks that hold an
// elf. Nothing else knows that layout: others read and write windows.
//
// Blocks that lie side by side are listed, from west to east, on a *shelf*. A shelf spans 64 rows and at most
// `kShelfWidth` columns, so that putting a block in the middle of one is cheap however wide the grove is.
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

using Boxes = Counted<Box>;

// Threads may read and write at the same time, as long as none writes a word that another uses.
//
// A bitset can grow only while it is on a budget's books. Whatever makes it grow throws `LimitError`, and
// changes no tile, if the budget does not allow that.
class Bitset {
public:
    Bitset() = default;
    explicit Bitset(Budget& budget) : charge_(budget) {}

    // Puts a bitset on a job's books for as long as this lasts.
    class OnTheBooks {
    public:
        OnTheBooks(Bitset& bits, Budget& budget) : bits_(bits) { bits_.charge_.move_to(&budget); }
        OnTheBooks(const OnTheBooks&) = delete;
        OnTheBooks& operator=(const OnTheBooks&) = delete;
        ~OnTheBooks() { bits_.leave_the_books(); }

    private:
        Bitset& bits_;
    };
    void leave_the_books() noexcept { charge_.move_to(nullptr); }

    [[nodiscard]] Int bytes() const;
    [[nodiscard]] static Int bytes_if_dense(Box box);

    [[nodiscard]] Word word_at(Point first) const;

    // That part of the window must be empty.
    void read(const Window& window, Box part) const;

    // Makes the ground writable. If that fails for one of several boxes, those before it may need trimming.
    void cover(Box box) { cover({&box, 1}); }
    void cover(std::span<const Box> boxes, const std::stop_token& stop = {});
    [[nodiscard]] Int bytes_to_cover(Box box) const;

    // The window must have no elf on ground that is not covered.
    void write(const Window& window, Box part);

    // Covers the window's elves and no more, and writes it.
    void put(const Window& from, Box part);

    // Puts an elf on each tile. Returns the first that had one already, if any.
    const Point* put(std::span<const Point> elves);

    // Gives up the ground around `box` that is covered and empty. Everything below expects there to be none.
    void trim(Box box) noexcept;

    // Boxes that hold every elf and little else.
    // Those that share a row share all of them, and follow each other.
    [[nodiscard]] std::vector<Box> occupied(Box box = kEverywhere) const;

    // The first elf at or after `from` in reading order.
    [[nodiscard]] std::optional<Point> next_elf(Point from) const;

    // Of the elves in and around `box`.
    [[nodiscard]] Box bounds(Box box = kEverywhere) const;

    // Calls `visit(box)`, until that returns false, with boxes that hold every pair of neighbours in and
    // around `box`. Each holds at least one. Returns whether it came to the end.
    bool for_each_pair(Box box, const std::function<bool(Box)>& visit) const;

    // Of the elves in `box`.
    [[nodiscard]] Int count(Box box = kEverywhere) const;

    // It will grow to about this size.
    void expect(Int bytes) { pool_.expect(bytes / kBlockBytes); }

    // Adds the other's elves, and takes over its memory. Both are on the same books.
    void merge(Bitset&& other);

    [[nodiscard]] Bitset copy(Budget& budget) const;

    // Covers `boxes`, and on all ground that it then covers becomes the same as `other`.
    void mirror(const Bitset& other, std::span<const Box> boxes);

    // On the ground that it covers, keeps the elves that `later` has and this had not. Returns their number.
    Int become_arrivals(const Bitset& later) noexcept;

    friend bool operator==(const Bitset& a, const Bitset& b);

private:
    static constexpr Int kShelfWidth = Int{1} << 16;

    struct Block {
        Int left;
        Word* rows;
    };
    using Shelf = std::vector<Block>;

    // The top left of a shelf. Shelves are kept in reading order.
    struct Corner {
        // The origin is in the middle of a shelf, so that most groves need only one for a row.
        static Corner of(Point tile) {
            return {word_floor(tile.y), ((tile.x + kShelfWidth / 2) & -kShelfWidth) - kShelfWidth / 2};
        }
        [[nodiscard]] Box ground() const { return {left, top, left + kShelfWidth, top + kBlockSide}; }
        friend auto operator<=>(const Corner&, const Corner&) = default;

        Int top, left;
    };
    using Shelves = std::map<Corner, Shelf>;

    // The shelves that a box touches, for a range-based `for`. The loop may erase the one that it is at.
    template <class Map>
    class Touched;
    [[nodiscard]] Touched<const Shelves> touched_by(Box box) const;
    [[nodiscard]] Touched<Shelves> touched_by(Box box);

    // The blocks that the columns of `box` touch.
    static std::span<const Block> within(const Shelf& shelf, Box box);

    // The rows of the block that holds a tile, or null.
    [[nodiscard]] Word* block_at(Point tile) const;

    // Sets each of its words to `combine(ours, theirs)`.
    template <class Combine>
    void combine_with(const Bitset& other, Combine combine) noexcept;

    Shelf& shelf_at(Corner corner, Int more_blocks);
    void fill_gaps(Corner corner, Box blocks);

    [[nodiscard]] Box pairs_in(Int top, Block block) const;

    Shelves shelves_;
    Pool pool_;
    Charge charge_;
};

}  // namespace grove::detail
