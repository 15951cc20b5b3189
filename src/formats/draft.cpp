#include "formats/draft.hpp"

#include "bitset/access.hpp"
#include "bitset/growth.hpp"
#include "grove/errors.hpp"
#include "system/kernels.hpp"

namespace grove::detail {

Draft::Draft(std::string name, std::optional<Int> start_round, const Options& options)
    : name_(std::move(name)),
      round_(start_round),
      kernel_(choose_kernel(options)),
      memory_(options.max_memory),
      team_(options.threads) {
    Grove().set_round(round_.value_or(0));  // refuses a bad round before a long read
}

void Draft::grow(Box box) {
    try {
        make_room(bits_, covered_ | box, memory_);
    } catch (const LimitError& error) {
        throw LimitError(error.limit(), name_ + ": " + error.what());
    }
    covered_ = covered_ | box;
}

void Draft::put_row(Point first, const Word* row, Int width) {
    Word* const words = bits_.word(first.x, first.y);
    const Int shift = first.x - word_floor(first.x), count = words_for(width);
    if (shift == 0) {
        std::copy_n(row, count, words);
        return;
    }
    words[0] = row[0] << shift;
    for (Int i = 1; i < count; ++i) words[i] = row[i] << shift | row[i - 1] >> (kWordBits - shift);
    words[count] = row[count - 1] >> (kWordBits - shift);
}

void Draft::set_round(Int round) {
    if (round_ && round_ != round) {
        throw UsageError(name_ + ": the file is at round " + std::to_string(round) + ", not at round " +
                         std::to_string(*round_) + "; leave out --start-round");
    }
    round_ = round;
}

void Draft::set_heading(const Heading& heading) {
    set_round(heading.round);
    heading_ = heading;
}

void Draft::fail(Int line, Int column, std::string_view cause) const {
    throw InputError({name_, line, column}, cause);
}

Grove Draft::finish(Int elves) {
    Grove grove;
    const Box bounds = bits_.bounds_within(covered_);
    Access::state(grove) = {std::move(bits_), bounds, elves, round_.value_or(0)};
    if (const auto corner = heading_.top_left) {
        Grove placed;
        for (const Point elf : grove) placed.set({elf.x + corner->x, elf.y + corner->y});
        placed.set_round(grove.round());
        grove = std::move(placed);
    }
    // A trace ends with the round of settling, but a grove's round is the last in which an elf moved.
    if (heading_.moved == 0 && grove.round() > 0 && grove.is_still()) grove.set_round(grove.round() - 1);
    return grove;
}

}  // namespace grove::detail
