// Finding a smaller map that fails: by cropping, which helps most at first, and then by taking elves away.
#include <chrono>

#include "checking/trial.hpp"

namespace grove::cli {
namespace {

class Shrinker {
public:
    Shrinker(Trial& smallest, Examiner& examiner, double seconds, const std::function<void()>& on_trial)
        : smallest_(smallest),
          examiner_(examiner),
          on_trial_(on_trial),
          deadline_(std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds)),
          is_square_(smallest.board.width() == smallest.board.height()) {}

    // The small windows first, since they are quick to try and gain the most.
    bool crop() {
        constexpr Int kSmallestSide = 3;
        const Box box = smallest_.map.bounds();
        for (Int side = kSmallestSide; side < std::max(box.width(), box.height()); side += (side + 1) / 2) {
            const Int right = std::max(box.right - side, box.left),
                      bottom = std::max(box.bottom - side, box.top);
            for (const Point corner :
                 {Point{box.left, box.top}, Point{right, bottom}, Point{right, box.top},
                  Point{box.left, bottom}, Point{(box.left + right) / 2, (box.top + bottom) / 2}}) {
                const Box window{corner.x, corner.y, corner.x + side, corner.y + side};
                if (try_keeping([&](Point elf, Int) { return window.contains(elf); })) return true;
            }
        }
        return false;
    }

    // In ever shorter stretches, down to one at a time.
    bool take_elves_away() {
        const Int at_first = smallest_.map.elves();
        for (Int stretch = at_first / 2; stretch > 0;
             stretch = std::min(stretch, smallest_.map.elves()) / 2) {
            for (Int first = 0; first < smallest_.map.elves() && has_time();) {
                if (!try_keeping([&](Point, Int i) { return i < first || i >= first + stretch; }))
                    first += stretch;
            }
        }
        return smallest_.map.elves() < at_first;
    }

    // A map from which no single elf can go may still lose two.
    bool take_a_pair_away() {
        constexpr Int kFewEnough = 5, kTooMany = 16;
        const Int elves = smallest_.map.elves();
        for (Int a = 0; elves > kFewEnough && elves < kTooMany && a < elves; ++a) {
            for (Int b = a + 1; b < elves; ++b) {
                if (try_keeping([&](Point, Int i) { return i != a && i != b; })) return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] bool has_time() const { return std::chrono::steady_clock::now() < deadline_; }

    // A square map stays square, since real inputs are and solvers rely on it.
    bool try_keeping(const std::function<bool(Point elf, Int index)>& keeps) {
        if (!has_time()) return false;
        std::vector<Point> elves;
        Box box;
        for (Int index = 0; const Point elf : smallest_.map) {
            if (keeps(elf, index++)) elves.push_back(elf), box = box | Box::of(elf);
        }
        if (elves.empty() || std::ssize(elves) == smallest_.map.elves()) return false;
        for (Point& elf : elves) elf = elf - Point{box.left, box.top};
        const Int side = is_square_ ? std::max(box.width(), box.height()) : 0;
        Trial trial = examiner_.examine(Grove(elves),
                                        {0, 0, std::max(box.width(), side), std::max(box.height(), side)});
        const bool fails = trial.fails_like(smallest_);
        if (fails) smallest_ = std::move(trial);
        on_trial_();
        return fails;
    }

    Trial& smallest_;
    Examiner& examiner_;
    const std::function<void()>& on_trial_;
    std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>> deadline_;
    bool is_square_;
};

}  // namespace

void shrink(Trial& smallest, Examiner& examiner, double seconds, const std::function<void()>& on_trial) {
    Shrinker shrinker(smallest, examiner, seconds, on_trial);
    while (shrinker.crop() || shrinker.take_elves_away() || shrinker.take_a_pair_away()) {
    }
}

}  // namespace grove::cli
