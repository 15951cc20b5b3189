// Carrying out a plan, on all of its threads. The player decides nothing.
#pragma once

#include <chrono>

#include "bitset/bitset.hpp"
#include "engine/sheet.hpp"
#include "system/buffer.hpp"
#include "system/resources.hpp"

namespace grove::detail {

struct Outcome {
    Int rounds = 0;  // in which an elf moved
    bool settled = false;
};

// The memory that playing a plan takes beside the grove.
Int workspace_bytes(const Plan& plan);

class Player {
public:
    Player(Bitset& bits, Resources& resources)
        : bits_(bits), resources_(resources), charge_(resources.budget) {}

    // Everything that can fail comes before the first tile changes. A stop request ends a plan early.
    Outcome play(const Plan& plan, Int rounds_before);

    // What the pieces held at the end of that plan.
    [[nodiscard]] Findings findings(const Plan& plan) const;

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    // What a thread finds out about a piece, on cache lines of its own.
    struct alignas(128) Tally {
        Int last_move = 0;
        bool near_rim = false;
        Seconds playing{};
        std::vector<Sighting> pairs, changes;
    };

    void make_room(const Plan& plan);
    Outcome play_chains(const Plan& plan, Int rounds_before);
    void write_back(const Plan& plan, std::vector<Sheet>& sheets);
    Outcome play_long_turn(const Plan& plan, Int rounds_before);
    [[nodiscard]] Int last_move() const;

    // Calls `work(i, member)` for each piece.
    template <class Work>
    void share(const Plan& plan, const Work& work) {
        resources_.team->share(std::ssize(plan.pieces), plan.threads,
                               [&work](Int i, int member) { work(to_size(i), member); });
    }

    Bitset& bits_;
    Resources& resources_;
    Buffer workspace_;
    Charge charge_;
    std::vector<Box> own_ground_;
    Timing timing_;
    std::vector<Tally> tallies_;
};

}  // namespace grove::detail
