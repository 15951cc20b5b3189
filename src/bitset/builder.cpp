#include "bitset/builder.hpp"

#include "base/limits.hpp"
#include "bitset/state.hpp"
#include "grove/errors.hpp"

namespace grove::detail {
namespace {

std::string describe(Box box) {
    return "a grove of " + std::to_string(box.width()) + "x" + std::to_string(box.height()) + " tiles";
}

}  // namespace

Builder::Builder(Resources& resources, std::optional<Int> border_depth)
    : resources_(resources), border_depth_(border_depth) {
    add_part();
}

void Builder::add_part() {
    parts_.emplace_back(resources_.budget);
    if (border_depth_) parts_.back().filter.emplace(*border_depth_, parts_.back().bits, resources_.budget);
}

void Builder::share_bounds() {
    Box seen;
    for (const Part& part : parts_) {
        if (part.filter) seen = seen | part.filter->seen();
    }
    for (Part& part : parts_) {
        if (part.filter) part.filter->see(seen);
    }
}

void Builder::expect(Box box, int members, bool dense) {
    check_size(box);
    while (std::ssize(parts_) < members) add_part();
    if (border_depth_) {
        const Int sides = Bitset::bytes_if_dense({0, 0, 2 * (box.width() + box.height()), *border_depth_});
        for (Part& part : parts_) part.bits.expect(std::min(sides, Bitset::bytes_if_dense(box) / members));
        return;
    }
    expected_ = box;
    if (dense) resources_.budget.require(Bitset::bytes_if_dense(box), describe(box));
    // Each member takes its share at once, and one that gets little of the work leaves that unused.
    constexpr Int kTimesWithRoomToWaste = 4;
    if (members > 1 && !resources_.budget.allows(kTimesWithRoomToWaste * Bitset::bytes_if_dense(box))) return;
    for (Part& part : parts_) part.bits.expect(Bitset::bytes_if_dense(box) / members);
}

void Builder::put(Rows& rows, Int elves, int member) {
    Part& part = parts_[to_size(member)];
    check_size(part.extent = part.extent | rows.box);
    if (elves == 0) return;
    part.elves += elves;
    if (part.filter) return part.filter->put(rows);
    try {
        part.bits.put(rows.window(), rows.box);
    } catch (const LimitError& error) {
        if (expected_.empty()) throw;
        throw LimitError(error.limit(), error.what() + (", and " + describe(expected_)) + " can take " +
                                            describe_bytes(Bitset::bytes_if_dense(expected_)));
    }
}

const Point* Builder::put(std::span<const Point> elves) {
    Part& part = parts_.front();
    check_size(part.extent = part.extent | box_of(elves));
    part.elves += std::ssize(elves);
    return part.bits.put(elves);
}

void Builder::restart() {
    const auto members = parts_.size();
    parts_.clear();
    while (parts_.size() < members) add_part();
}

Int Builder::elves() const {
    Int elves = 0;
    for (const Part& part : parts_) elves += part.elves;
    return elves;
}

Grove Builder::finish(Int round) {
    share_bounds();
    Bitset bits(resources_.budget);
    for (Part& part : parts_) {
        if (part.filter) part.filter->finish();
        bits.merge(std::move(part.bits));
    }
    const Int kept = border_depth_ ? bits.count() : elves();
    return State::make_grove(std::move(bits), kept, round);
}

}  // namespace grove::detail
