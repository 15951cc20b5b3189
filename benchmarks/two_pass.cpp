#include "two_pass.hpp"

#include <bit>

#if defined(__x86_64__)
#define FOR_AVX2_TOO __attribute__((target_clones("avx2", "default")))
#else
#define FOR_AVX2_TOO
#endif

namespace grove::benchmarks {
namespace {

using Word = std::uint64_t;

constexpr Int kRoundsPerLayout = 32;
constexpr Int kIdleRows = 3;  // at the top and the bottom, so that no pass reads outside the board

Word to_west(const Word* word, int steps = 1) { return word[0] << steps | word[-1] >> (64 - steps); }
Word to_east(const Word* word, int steps = 1) { return word[0] >> steps | word[1] << (64 - steps); }
Word three_across(const Word* word) { return to_west(word) | *word | to_east(word); }

template <std::size_t First>
[[gnu::always_inline]] inline void propose(const Word* __restrict cells, Int pitch, Int words,
                                           Word* __restrict north, Word* __restrict south,
                                           Word* __restrict west, Word* __restrict east) {
    for (Int i = 0; i < words; ++i) {
        const Word* here = cells + i;
        const std::array blocked{three_across(here - pitch), three_across(here + pitch),
                                 to_west(here - pitch) | to_west(here) | to_west(here + pitch),
                                 to_east(here - pitch) | to_east(here) | to_east(here + pitch)};
        std::array<Word, 4> wish{};
        Word waiting = *here & (blocked[0] | blocked[1] | blocked[2] | blocked[3]);
        for (std::size_t turn = First; turn < First + 4; ++turn) {
            wish[turn % 4] = waiting & ~blocked[turn % 4];
            waiting &= blocked[turn % 4];
        }
        north[i] = wish[0], south[i] = wish[1], west[i] = wish[2], east[i] = wish[3];
    }
}

FOR_AVX2_TOO bool play_round(Int before, Word* __restrict cells, Int pitch, Int words, Word* __restrict north,
                             Word* __restrict south, Word* __restrict west, Word* __restrict east) {
    switch (before % 4) {
        case 0: propose<0>(cells, pitch, words, north, south, west, east); break;
        case 1: propose<1>(cells, pitch, words, north, south, west, east); break;
        case 2: propose<2>(cells, pitch, words, north, south, west, east); break;
        default: propose<3>(cells, pitch, words, north, south, west, east);
    }
    Word moved = 0;
    for (Int i = 0; i < words; ++i) {
        const Word gone = (north[i] & ~south[i - 2 * pitch]) | (south[i] & ~north[i + 2 * pitch]) |
                          (west[i] & ~to_west(east + i, 2)) | (east[i] & ~to_east(west + i, 2));
        cells[i] ^= gone ^ north[i + pitch] ^ south[i - pitch] ^ to_east(west + i) ^ to_west(east + i);
        moved |= gone;
    }
    return moved != 0;
}

}  // namespace

TwoPass::TwoPass(const Grove& grove) : round_(grove.round()) {
    lay_out(grove.bounds(), [&](Point first) { return grove.word_at(first); });
}

template <class WordAt>
void TwoPass::lay_out(Box bounds, const WordAt& read) {
    Box board = bounds.grown(kRoundsPerLayout + kIdleRows);
    board.left &= -64;
    board.right = (board.right + 63) & -64;
    std::vector<Word> cells;
    cells.reserve(static_cast<std::size_t>(board.area() / 64));
    for (Int y = board.top; y < board.bottom; ++y) {
        for (Int x = board.left; x < board.right; x += 64) cells.push_back(read(Point{x, y}));
    }
    board_ = board;
    safe_rounds_ = kRoundsPerLayout;
    cells_ = std::move(cells);
    for (std::vector<Word>& plane : wishes_) plane.assign(cells_.size(), 0);
}

Box TwoPass::bounds() const {
    Box box;
    const Word* word = cells_.data();
    for (Int y = board_.top; y < board_.bottom; ++y) {
        for (Int x = board_.left; x < board_.right; x += 64, ++word) {
            if (*word != 0)
                box = box | Box{x + std::countr_zero(*word), y, x + 64 - std::countl_zero(*word), y + 1};
        }
    }
    return box;
}

TwoPass::Word TwoPass::word_at(Point first) const {
    if (!board_.contains(first)) return 0;
    return cells_[static_cast<std::size_t>(((first.y - board_.top) * board_.width() + first.x - board_.left) /
                                           64)];
}

void TwoPass::play_to(Int last_round) {
    for (; round_ < last_round; ++round_, --safe_rounds_) {
        if (safe_rounds_ == 0) lay_out(bounds(), [&](Point first) { return word_at(first); });
        const Int pitch = board_.width() / 64, idle = kIdleRows * pitch;
        if (!play_round(round_, cells_.data() + idle, pitch, std::ssize(cells_) - 2 * idle,
                        wishes_[0].data() + idle, wishes_[1].data() + idle, wishes_[2].data() + idle,
                        wishes_[3].data() + idle)) {
            return;
        }
    }
}

bool TwoPass::matches(const Grove& grove) const {
    if (grove.round() != round_ || grove.bounds() != bounds()) return false;
    for (Int y = board_.top; y < board_.bottom; ++y) {
        for (Int x = board_.left; x < board_.right; x += 64) {
            if (grove.word_at({x, y}) != word_at({x, y})) return false;
        }
    }
    return true;
}

}  // namespace grove::benchmarks
