// Finding a smaller map that fails: by cropping, which helps most at first, and then by taking elves away.
#include "check/trial.hpp"

namespace grove::checker {
namespace {

// A wrong answer must not shrink into a crash or a missing answer. Nor may a fault shrink into that of a
// solver which is not made for maps that settle during part 1, as no real input does.
bool fails_alike(const Trial& trial, const Trial& first) {
    const bool settles_sooner = trial.rounds <= kPart1Round && first.rounds > kPart1Round;
    const bool is_thrown_by_that = !trial.has_ended_well() || trial.found.answers[1] == kPart1Round + 1;
    return trial.fault == first.fault && !(settles_sooner && is_thrown_by_that) &&
           trial.lacks(0) == first.lacks(0) && trial.lacks(1) == first.lacks(1);
}

// A square map stays square, since real inputs are and solvers rely on it.
Map part_of(const Map& map, const std::function<bool(Point elf, Int index)>& keeps) {
    std::vector<Point> kept;
    Box box;
    for (Int index = 0; const Point elf : map.grove) {
        if (keeps(elf, index++)) kept.push_back(elf), box = box | Box::of(elf);
    }
    for (Point& elf : kept) elf = elf - Point{box.left, box.top};
    const Int side = map.board.right == map.board.bottom ? std::max(box.width(), box.height()) : 0;
    return {map.name, Grove(kept), {0, 0, std::max(box.width(), side), std::max(box.height(), side)}};
}

}  // namespace

void shrink(Trial& smallest, Examiner& examiner, const std::function<void()>& on_trial) {
    constexpr std::chrono::seconds kTimeForAGain{10};  // a gain is the loss of a tenth of the elves
    constexpr Int kTrialsForAGain = 20;
    const auto elves = [&] { return smallest.map.grove.elves(); };
    Trial first = smallest;
    auto last_gain = Clock::now();
    Int trials = 0, elves_at_gain = elves();
    const auto is_gaining = [&] {
        return Clock::now() - last_gain < kTimeForAGain || trials < kTrialsForAGain;
    };
    const auto try_keeping = [&](const auto& keeps) {
        Map part = is_gaining() ? part_of(smallest.map, keeps) : Map{};
        if (part.grove.elves() == 0 || part.grove.elves() == elves()) return false;
        Trial trial = examiner.examine(std::move(part), true);
        ++trials;
        if (!fails_alike(trial, smallest)) return false;
        smallest = std::move(trial), on_trial();
        if (10 * elves() <= 9 * elves_at_gain) elves_at_gain = elves(), last_gain = Clock::now(), trials = 0;
        return true;
    };

    for (Int before = 0; before != elves();) {
        before = elves();
        const Box box = smallest.map.board;
        for (Int side = 3; side < std::max(box.right, box.bottom) && elves() == before; side += side / 2) {
            const Int x = std::max<Int>(box.right - side, 0), y = std::max<Int>(box.bottom - side, 0);
            for (const Point at : {Point{0, 0}, Point{x, y}, Point{x, 0}, Point{0, y}, Point{x / 2, y / 2}}) {
                const Box window{at.x, at.y, at.x + side, at.y + side};
                if (try_keeping([&](Point elf, Int) { return window.contains(elf); })) break;
            }
        }
        // In ever shorter stretches, down to one at a time.
        for (Int stretch = elves() / 2; stretch > 0 && elves() == before; stretch /= 2) {
            for (Int from = 0; from < elves();)
                from +=
                    try_keeping([&](Point, Int i) { return i < from || i >= from + stretch; }) ? 0 : stretch;
        }
    }
    if (elves() == first.map.grove.elves()) return;
    Trial again = examiner.examine(smallest.map);  // it may have failed by chance, or for want of time
    smallest = std::move(again.fault == first.fault ? again : first);
}

}  // namespace grove::checker
