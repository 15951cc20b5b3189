#include <string>
#include <utility>

#include "base/limits.hpp"
#include "bitset/builder.hpp"
#include "bitset/state.hpp"
#include "grove/errors.hpp"

namespace grove {

using namespace detail;

Grove State::make_grove(Bitset bits, Int elves, Int round) {
    Grove grove;
    State& state = of(grove);
    bits.leave_the_books();
    state.bits_ = std::move(bits);
    state.elves_ = elves;
    state.publish(round);
    return grove;
}

const State& State::of(const Grove& grove) {
    static const State kEmpty;
    return grove.state_ ? *grove.state_ : kEmpty;
}

State& State::of(Grove& grove) {
    if (!grove.state_) grove.state_ = std::make_unique<State>();
    return *grove.state_;
}

void State::publish(Int round) {
    assert(bits_.count() == elves_);
    bounds_ = bits_.bounds();
    round_ = round;
    pairs_.clear();
}

// It only saves a search, so it is left out where it would be a large part of the grove's memory, or cannot
// be had.
void State::note_pairs(std::span<const Box> pairs) noexcept try {
    constexpr Int kFewBoxes = 64, kLeastTimesLarger = 32;
    if (std::ssize(pairs) <= kFewBoxes + bits_.bytes() / (kLeastTimesLarger * Int{sizeof(Box)}))
        pairs_.assign(pairs.begin(), pairs.end());
} catch (const std::bad_alloc&) {
    pairs_.clear();
}

void State::become_arrivals(const State& later) {
    elves_ = bits_.become_arrivals(later.bits_);
    publish(later.round_);
}

Grove::Grove() noexcept = default;
Grove::Grove(Grove&& other) noexcept = default;
Grove& Grove::operator=(Grove&& other) noexcept = default;
Grove::~Grove() = default;

Grove::Grove(std::span<const Point> elves, const Options& options) {
    Box bounds;
    Budget budget(options);
    Bitset bits(budget);
    constexpr std::size_t kCached = 1 << 14;
    for (std::size_t done = 0; done < elves.size(); done += kCached) {
        throw_if_stopped(options.stop);
        const auto some = elves.subspan(done, std::min(kCached, elves.size() - done));
        check_size(bounds = bounds | box_of(some));
        bits.put(some);
    }
    const Int count = bits.count();
    *this = State::make_grove(std::move(bits), count, 0);
}

Grove Grove::from_rows(Box box, const std::function<void(Box, std::span<std::uint64_t>)>& fill,
                       const Options& options) {
    Resources resources(options);
    Builder builder(resources);
    if (box.empty()) return {};
    builder.expect(box);
    Rows rows;
    for (Int top = box.top, step = rows_at_once(box.width()); top < box.bottom; top += step) {
        throw_if_stopped(options.stop);
        rows.reset({box.left, top, box.right, std::min(top + step, box.bottom)});
        fill(rows.box, rows.words);
        rows.clear_unused_bits();
        builder.put(rows, resources.kernel.count(rows.words.data(), std::ssize(rows.words)));
    }
    return builder.finish(0);
}

Grove::Grove(const Grove& other, const Options& options) {
    Budget budget(options.beside(other.bytes()));
    *this = State::make_grove(State::of(other).bits_.copy(budget), other.elves(), other.round());
}

Grove::Grove(const Grove& other) : Grove(other, {}) {}

Grove& Grove::operator=(const Grove& other) { return *this = Grove(other); }

Int Grove::elves() const { return State::of(*this).elves_; }
Box Grove::bounds() const { return State::of(*this).bounds_; }
Int Grove::round() const { return State::of(*this).round_; }
Int Grove::bytes() const { return State::of(*this).bits_.bytes(); }

bool Grove::is_still() const {
    return State::of(*this).bits_.for_each_pair(kEverywhere, [](Box /*pair*/) { return false; });
}

Word Grove::word_at(Point first) const {
    return kEverywhere.contains(first) ? State::of(*this).bits_.word_at(first) : 0;
}

void Grove::read(Box box, std::span<Word> words) const {
    if (box.empty()) return;
    if (!kEverywhere.contains(box) || std::ssize(words) / box.height() < words_for(box.width()))
        throw UsageError("the box is too large for the words that it is to be read into");
    std::fill_n(words.begin(), words_to_read(box), 0);
    State::of(*this).bits_.read(Window::of_rows(box, words.data()), box);
}

std::vector<Box> Grove::occupied(std::optional<Box> within) const {
    const Box box = within.value_or(bounds()) & bounds();
    if (box.empty()) return {};
    std::vector<Box> boxes = State::of(*this).bits_.occupied(box);
    for (Box& each : boxes) each = each & box;
    return boxes;
}

void Grove::set(Point tile, bool elf) {
    if (at(tile) == elf) return;
    State& state = State::of(*this);
    const Box box = box_of({&tile, 1}), grown = bounds() | box;
    check_size(grown);
    Budget budget({});
    const Bitset::OnTheBooks books(state.bits_, budget);
    Word word = elf ? 1 : 0;
    state.bits_.put(Window::of_rows(box, &word), box);
    if (!elf) state.bits_.trim(box);
    state.pairs_.clear();
    state.elves_ += elf ? 1 : -1;
    const bool may_shrink = !elf && !grown.grown(-1).contains(tile);
    state.bounds_ = may_shrink ? state.bits_.bounds() : grown;
}

void Grove::set_round(Int round) {
    if (round < 0 || round > kMaxRound) {
        throw UsageError("a round must be between 0 and " + std::to_string(kMaxRound));
    }
    State::of(*this).round_ = round;
}

bool operator==(const Grove& a, const Grove& b) {
    return a.round() == b.round() && State::of(a).bits() == State::of(b).bits();
}

Grove::Iterator Grove::begin() const { return {*this, {bounds().left, bounds().top}}; }

Grove::Iterator Grove::end() const { return {*this, {bounds().left, bounds().bottom}}; }

Grove::Iterator::Iterator(const Grove& grove, Point from)
    : grove_(&grove),
      tile_(State::of(grove).bits().next_elf(from).value_or(
          Point{grove.bounds().left, grove.bounds().bottom})) {}

Grove::Iterator& Grove::Iterator::operator++() { return *this = {*grove_, {tile_.x + 1, tile_.y}}; }

Grove::Iterator Grove::Iterator::operator++(int) { return std::exchange(*this, ++Iterator(*this)); }

}  // namespace grove
