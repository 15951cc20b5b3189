#include <bit>
#include <string>
#include <utility>

#include "bitset/growth.hpp"
#include "grove/errors.hpp"
#include "grove/state.hpp"

namespace grove {

using detail::kWordBits;
using detail::Word;

namespace {

// Clamped, so that no coordinate overflows on its way to being refused.
Box box_of(Point tile) {
    constexpr Int kTooFar = kMaxCoordinate + 1;
    return Box::of({std::clamp(tile.x, -kTooFar, kTooFar), std::clamp(tile.y, -kTooFar, kTooFar)});
}

void cover(detail::Bitset& bits, Box box) {
    detail::MemoryLimit limit(std::nullopt, bits.bytes());
    detail::check_size(box);
    if (!bits.frame().contains(box)) make_room(bits, box, limit);
}

}  // namespace

Grove::Grove(std::span<const Point> elves) {
    Box bounds;
    for (const Point elf : elves) bounds = bounds | box_of(elf);
    cover(state_.bits, bounds);
    for (const Point elf : elves) set(elf);
}

Grove::Grove(const Grove& other) : state_{{}, other.bounds(), other.elves(), other.round()} {
    cover(state_.bits, bounds());
    const Box box = detail::whole_words(bounds());
    for (Int y = box.top; y < box.bottom; ++y) {
        std::copy_n(other.state_.bits.word(box.left, y), box.width() / kWordBits,
                    state_.bits.word(box.left, y));
    }
}

Grove::Grove(Grove&& other) noexcept : state_(std::exchange(other.state_, {})) {}

Grove& Grove::operator=(const Grove& other) { return *this = Grove(other); }

Grove& Grove::operator=(Grove&& other) noexcept {
    state_ = std::exchange(other.state_, {});
    return *this;
}

Word Grove::word_at(Point first) const {
    const Box box = bounds();
    if (!Box{box.left - kWordBits + 1, box.top, box.right, box.bottom}.contains(first)) return 0;
    const Word* words = state_.bits.word(first.x, first.y);
    const Int shift = first.x & (kWordBits - 1);
    return shift == 0 ? words[0] : words[0] >> shift | words[1] << (kWordBits - shift);
}

bool Grove::is_still() const {
    const Box box = bounds();
    for (Int y = box.top; y < box.bottom; ++y) {
        for (Int x = box.left; x < box.right; x += kWordBits) {
            const Word below = word_at({x - 1, y + 1}) | word_at({x, y + 1}) | word_at({x + 1, y + 1});
            if ((word_at({x, y}) & (word_at({x + 1, y}) | below)) != 0) return false;
        }
    }
    return true;
}

void Grove::set(Point tile, bool elf) {
    if (at(tile) == elf) return;
    const Box grown = bounds() | box_of(tile);
    cover(state_.bits, grown);
    *state_.bits.word(tile.x, tile.y) ^= Word{1} << (tile.x & (kWordBits - 1));
    state_.elves += elf ? 1 : -1;
    const bool may_shrink = !elf && !grown.grown(-1).contains(tile);
    state_.bounds = may_shrink ? state_.bits.bounds_within(grown) : grown;
}

void Grove::set_round(Int round) {
    if (round < 0 || round > kMaxRound) {
        throw UsageError("a round must be between 0 and " + std::to_string(kMaxRound));
    }
    state_.round = round;
}

bool operator==(const Grove& a, const Grove& b) {
    if (a.round() != b.round() || a.bounds() != b.bounds()) return false;
    const Box box = detail::whole_words(a.bounds());
    for (Int y = box.top; y < box.bottom; ++y) {
        const Word* row = a.state_.bits.word(box.left, y);
        if (!std::equal(row, row + box.width() / kWordBits, b.state_.bits.word(box.left, y))) return false;
    }
    return true;
}

Grove::Iterator Grove::begin() const { return {*this, {bounds().left, bounds().top}}; }

Grove::Iterator Grove::end() const { return {*this, {bounds().left, bounds().bottom}}; }

Grove::Iterator::Iterator(const Grove& grove, Point from) : grove_(&grove), tile_(from) {
    const Box box = grove.bounds();
    for (; tile_.y < box.bottom; tile_ = {box.left, tile_.y + 1}) {
        for (; tile_.x < box.right; tile_.x += kWordBits) {
            if (const Word word = grove.word_at(tile_); word != 0) {
                tile_.x += std::countr_zero(word);
                return;
            }
        }
    }
}

Grove::Iterator& Grove::Iterator::operator++() { return *this = {*grove_, {tile_.x + 1, tile_.y}}; }

Grove::Iterator Grove::Iterator::operator++(int) {
    const Iterator before = *this;
    ++*this;
    return before;
}

}  // namespace grove
