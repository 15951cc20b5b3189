// The baseline that most fast solutions are: plain rows of bits, one pass to propose and one to move, over
// the whole bounding box. The compiler vectorises it.
#pragma once

#include <array>
#include <vector>

#include "grove/state.hpp"

namespace grove::benchmarks {

class TwoPass {
public:
    explicit TwoPass(const Grove& grove);

    // Stops early when the grove has settled.
    void play_to(Int last_round);

    [[nodiscard]] bool matches(const Grove& grove) const;

private:
    using Word = std::uint64_t;

    template <class WordAt>
    void lay_out(Box bounds, const WordAt& read);
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Word word_at(Point first) const;

    Box board_;  // whole words
    std::vector<Word> cells_;
    std::array<std::vector<Word>, 4> wishes_;
    Int round_;
    Int safe_rounds_ = 0;  // until an elf could reach the edge of the board
};

}  // namespace grove::benchmarks
