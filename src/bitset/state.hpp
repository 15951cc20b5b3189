// What a `Grove` holds.
#pragma once

#include "bitset/bitset.hpp"
#include "grove/state.hpp"

namespace grove::detail {

// The box and the count always agree with the bits, except while an engine plays them.
class State {
public:
    // `bits` holds `elves` elves.
    static Grove make_grove(Bitset bits, Int elves, Int round);

    static const State& of(const Grove& grove);
    static State& of(Grove& grove);

    [[nodiscard]] const Bitset& bits() const { return bits_; }

    // For playing rounds, which keep the count. The grove is whole again after `publish`.
    [[nodiscard]] Bitset& bits_to_play() { return bits_; }
    void publish(Int round);

    // Boxes that hold every pair, if the last job has left them and nothing has changed since. Else none.
    [[nodiscard]] std::span<const Box> pairs() const { return pairs_; }
    void note_pairs(std::span<const Box> pairs) noexcept;

    // Becomes the elves that moved between this state and `later`, which is one round on. An elf never steps
    // onto a tile that was taken when the round began, so they are the ones on tiles that were free.
    void become_arrivals(const State& later);

private:
    friend Grove;

    Bitset bits_;
    Box bounds_;
    std::vector<Box> pairs_;
    Int elves_ = 0;
    Int round_ = 0;
};

}  // namespace grove::detail
