#include "engine/plan.hpp"

#include <limits>
#include <optional>
#include <utility>

namespace grove::detail {
namespace {

constexpr Int kUnrestSpeed = 2;

enum class Axis { X, Y };

struct Cut {
    Box first, second;
};

class Planner {
public:
    Planner(Box extent, Int rounds, const simd::Kernel& kernel, const Tuning& tuning)
        : reachable_(extent.grown(rounds)),
          halo_(simd::kReach * rounds),
          wake_(kUnrestSpeed * rounds),
          kernel_(kernel),
          tuning_(tuning) {}

    std::vector<Piece> plan(const std::vector<Box>& busy, int threads) {
        // The outermost cell is so large that nothing near its edge is stashed.
        divide(whole_words(reachable_.grown(halo_ + kWordBits)), busy, threads);
        return std::move(pieces_);
    }

private:
    void divide(Box cell, const std::vector<Box>& busy_around, Int shares) {
        std::vector<Box> busy;
        busy.reserve(busy_around.size());
        for (const Box box : busy_around) {
            if (const Box near = box & cell.grown(halo_); !near.empty()) busy.push_back(near);
        }
        const Box window = window_of(cell, busy);
        if ((window & cell).empty()) return;

        const Int for_cache = (window.area() + tuning_.largest_piece - 1) / tuning_.largest_piece;
        const Int parts = (for_cache + shares - 1) / shares * shares;
        const auto cut = parts > 1 ? even_cut(cell, busy, window, parts) : saving_cut(cell, busy, window);
        if (!cut) return add_piece(cell, window);

        // Where there are few pieces, their number must stay a multiple of the threads.
        const Int promised = shares > 1 && parts <= 4 * shares ? parts : 2;
        divide(cut->first, busy, promised / 2);
        divide(cut->second, busy, promised - promised / 2);
    }

    void add_piece(Box cell, Box window) {
        const Box target = window & cell;
        const Box unread{cell.left + word_ceil(halo_), cell.top + halo_, cell.right - word_ceil(halo_),
                         cell.bottom - halo_};
        pieces_.push_back({window, target, whole_words(target) & unread});
    }

    // Makes two sides that are good for `parts / 2` pieces and for the rest.
    [[nodiscard]] std::optional<Cut> even_cut(Box cell, const std::vector<Box>& busy, Box window,
                                              Int parts) const {
        const Box target = window & cell;
        if (parts > 2) return cut_across(cell, target, parts / 2, parts);
        const auto slower = [](Int a, Int b) { return std::max(a, b); };
        return best_cut(cell, busy, target, {13, 19, 32}, std::numeric_limits<Int>::max(), slower);
    }

    // A cut that leaves out more still ground than its halos add, now or after further cuts.
    [[nodiscard]] std::optional<Cut> saving_cut(Box cell, const std::vector<Box>& busy, Box window) const {
        if (busy.size() == 1) return std::nullopt;
        const Box target = window & cell;
        const Int whole = cost(window);
        Int apart = 0;
        for (const Box box : busy) apart += cost(box.grown(wake_));
        if (2 * apart < whole) return cut_across(cell, target, 1, 2);
        return best_cut(cell, busy, target, {1, 7, 8}, whole, std::plus{});
    }

    struct Fractions {
        Int first, last, of;
    };

    template <class Combine>
    [[nodiscard]] std::optional<Cut> best_cut(Box cell, const std::vector<Box>& busy, Box target,
                                              Fractions tried, Int to_beat, Combine combine) const {
        std::optional<Cut> best;
        for (const Axis axis : {Axis::X, Axis::Y}) {
            for (Int part = tried.first; part <= tried.last; ++part) {
                const auto cut = cut_at(cell, target, axis, part, tried.of);
                if (!cut) continue;
                const Int total = combine(cell_cost(cut->first, busy), cell_cost(cut->second, busy));
                if (total < to_beat) best = cut, to_beat = total;
            }
        }
        return best;
    }

    [[nodiscard]] std::optional<Cut> cut_across(Box cell, Box target, Int part, Int of) const {
        const auto upright = target.width() > tuning_.widest_shape * target.height()
                                 ? cut_at(cell, target, Axis::X, part, of)
                                 : std::nullopt;
        return upright ? upright : cut_at(cell, target, Axis::Y, part, of);
    }

    // Cuts `cell` at `part / of` of the way through `target`. Upright cuts fall between words.
    static std::optional<Cut> cut_at(Box cell, Box target, Axis axis, Int part, Int of) {
        Cut cut{cell, cell};
        if (axis == Axis::X) {
            cut.first.right = cut.second.left =
                word_floor(target.left + target.width() * part / of + kWordBits / 2);
        } else {
            cut.first.bottom = cut.second.top = target.top + target.height() * part / of;
        }
        if ((cut.first & target).empty() || (cut.second & target).empty()) return std::nullopt;
        return cut;
    }

    [[nodiscard]] Box window_of(Box cell, const std::vector<Box>& busy) const {
        const Box influence = cell.grown(halo_);
        Box unrest;
        for (const Box box : busy) unrest = unrest | (box & influence);
        return unrest.empty() ? Box{} : unrest.grown(wake_) & influence & reachable_;
    }

    [[nodiscard]] Int cell_cost(Box cell, const std::vector<Box>& busy) const {
        const Box window = window_of(cell, busy);
        return (window & cell).empty() ? 0 : cost(window);
    }

    // In tiles. Ghosts and rounding up add about four columns and one line to a sheet.
    [[nodiscard]] Int cost(Box window) const {
        return (window.width() + 4 * kernel_.lanes) * (window.height() + kWordBits) + tuning_.piece_overhead;
    }

    Box reachable_;
    Int halo_;
    Int wake_;
    const simd::Kernel& kernel_;
    const Tuning& tuning_;
    std::vector<Piece> pieces_;
};

}  // namespace

std::vector<Piece> plan_pieces(const std::vector<Box>& busy, Box extent, Int rounds, int threads,
                               const simd::Kernel& kernel, const Tuning& tuning) {
    return Planner(extent, rounds, kernel, tuning).plan(busy, threads);
}

}  // namespace grove::detail
