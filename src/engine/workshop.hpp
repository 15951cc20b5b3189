// What a plan is played with: the bitset, the threads, memory for sheets, and what each thread finds.
#pragma once

#include <utility>

#include "engine/piece.hpp"
#include "engine/unrest.hpp"
#include "system/buffer.hpp"
#include "system/resources.hpp"

namespace grove::detail {

struct alignas(128) Findings {
    explicit Findings(Budget& budget) : pairs(budget), changes(budget), tallies(budget) {}

    Int last_move = 0;  // the last round of a turn that began with a pair
    Unrest pairs, changes;
    Counted<Tally> tallies;  // for the rounds whose figures are wanted, in order
};

class Workshop {
public:
    Workshop(Bitset& tiles, Resources& job);

    // Gets all that could fail, before a tile changes:
    // threads, `words` of workspace, and each thread's copy of the leader's tallies.
    void prepare(int threads, Int words, bool finds_pairs);

    // Whether the budget would allow that many words, and `other_bytes`.
    [[nodiscard]] bool has_room_for(Int words, Int other_bytes = 0) const;

    // Calls `work(item, member)` for every item below `items`.
    template <class Work>
    void share(Int items, const Work& work) {
        if (threads_ > 1) return resources.team->share(items, threads_, std::cref(work));
        for (Int item = 0; item < items; ++item) work(item, 0);
    }

    [[nodiscard]] Word* workspace() const { return workspace_.data(); }
    [[nodiscard]] Findings& findings(int member = 0) { return findings_[to_size(member)]; }
    [[nodiscard]] bool takes_census() const { return !findings_.front().tallies.empty(); }

    // Over all threads. It starts the count for the next turn.
    Int take_last_move() {
        Int last = 0;
        for (int member = 0; member < threads_; ++member)
            last = std::max(last, std::exchange(findings(member).last_move, 0));
        return last;
    }

    // Moves all other findings to the leader's.
    void collect() noexcept;

    Bitset& bits;
    Resources& resources;
    bool leaves_room_for_a_copy = false;  // of the bitset

private:
    void grow_workspace(Int words);

    int threads_ = 1;
    Buffer workspace_;
    Charge charge_;
    Counted<Findings> findings_;
};

// Adds the elves that are on none of the boxes in `own`, and so have stood still,
// to the bounds of each tally. The boxes share no tile.
void add_still_elves(std::span<Tally> tallies, const Bitset& bits, std::span<const Box> own);

}  // namespace grove::detail
