// Cutting unrest into pieces that need nothing from each other for a whole turn. The plane is divided into
// regions, k-d tree fashion, and each region near unrest gets one piece.
#include <limits>
#include <optional>

#include "engine/plan.hpp"

namespace grove::detail {
namespace {

enum class Axis { X, Y };

struct Cut {
    Box first, second;
};

class Cutter {
public:
    // Tiles up to `spread` from unrest may change, and `skirt` more are needed to play them.
    Cutter(Int rounds, Int spread, Int skirt, const Brief& brief)
        : brief_(brief),
          reachable_(brief.extent.grown(rounds)),
          halo_(halo_for(rounds)),
          spread_(spread),
          skirt_(skirt),
          plan_{.pieces = {}, .turn = rounds, .most_rounds = rounds, .threads = brief.threads} {}

    Plan plan(const std::vector<Box>& unrest) {
        divide(reachable_, unrest, brief_.threads);
        return std::move(plan_);
    }

private:
    void divide(Box region, const std::vector<Box>& unrest_around, Int shares) {
        std::vector<Box> unrest;
        unrest.reserve(unrest_around.size());
        for (const Box box : unrest_around) {
            if (const Box near = box & region.grown(halo_); !near.empty()) unrest.push_back(near);
        }
        const Piece piece = piece_in(region, unrest);
        const Box ground = piece.ground, own = piece.own;
        if (own.empty()) return;

        const Int for_cache = std::max(divide_up(ground.area(), brief_.tuning.largest_piece),
                                       divide_up(own.height(), brief_.tuning.tallest_piece));
        const Int parts = divide_up(std::min(for_cache, kMaxSide), shares) * shares;
        const auto cut =
            parts > 1 ? even_cut(region, unrest, own, parts) : saving_cut(region, unrest, own, ground);
        if (!cut) return add_piece(ground, own);

        // Where there are few pieces, their number must stay a multiple of the threads.
        const Int promised = shares > 1 && parts <= 4 * shares ? parts : 2;
        divide(cut->first, unrest, promised / 2);
        divide(cut->second, unrest, promised - promised / 2);
    }

    void add_piece(Box ground, Box own) {
        // Lanes that begin on whole words are packed by plain copying,
        // which is worth a few columns to a wide piece.
        constexpr Int kLeastAlignedColumns = 6 * kWordBits;
        const bool aligned = ground.width() >= kLeastAlignedColumns * brief_.lanes;
        const Int left = aligned ? word_floor(ground.left) : ground.left,
                  columns = divide_up(ground.right - left, brief_.lanes);
        Piece piece{ground,
                    own,
                    left,
                    brief_.lanes,
                    aligned ? word_ceil(columns) : std::max(simd::kMinColumns, columns),
                    std::max(simd::kMinLines, divide_up(ground.height(), kWordBits))};
        piece.strips.fill({ground.top});
        plan_.pieces.push_back(piece);
    }

    // Makes two sides that are good for `parts / 2` pieces and for the rest.
    [[nodiscard]] std::optional<Cut> even_cut(Box region, const std::vector<Box>& unrest, Box own,
                                              Int parts) const {
        if (parts > 2 || own.height() > brief_.tuning.tallest_piece)
            return cut_across(region, own, parts / 2, parts);
        const auto slower = [](Int a, Int b) { return std::max(a, b); };
        return best_cut(region, unrest, own, {13, 19, 32}, std::numeric_limits<Int>::max(), slower);
    }

    // A cut that leaves out more sleeping ground than its halos add, now or after further cuts.
    [[nodiscard]] std::optional<Cut> saving_cut(Box region, const std::vector<Box>& unrest, Box own,
                                                Box ground) const {
        if (unrest.size() == 1) return std::nullopt;
        const Int whole = cost(ground);
        Int apart = 0;
        for (const Box box : unrest) apart += cost(box.grown(spread_ + skirt_));
        if (2 * apart < whole) return cut_across(region, own, 1, 2);
        return best_cut(region, unrest, own, {1, 7, 8}, whole, std::plus{});
    }

    struct Fractions {
        Int first, last, of;
    };

    template <class Combine>
    [[nodiscard]] std::optional<Cut> best_cut(Box region, const std::vector<Box>& unrest, Box own,
                                              Fractions tried, Int to_beat, Combine combine) const {
        const auto cost_in = [&](Box side) {
            const Piece piece = piece_in(side, unrest);
            return piece.own.empty() ? 0 : cost(piece.ground);
        };
        std::optional<Cut> best;
        for (const Axis axis : {Axis::X, Axis::Y}) {
            for (Int part = tried.first; part <= tried.last; ++part) {
                const auto cut = cut_at(region, own, axis, part, tried.of);
                if (!cut) continue;
                const Int total = combine(cost_in(cut->first), cost_in(cut->second));
                if (total < to_beat) best = cut, to_beat = total;
            }
        }
        return best;
    }

    // Wide pieces have more halo than square ones, but memory delivers long rows faster.
    static std::optional<Cut> cut_across(Box region, Box own, Int part, Int of) {
        const auto upright =
            own.width() > 4 * own.height() ? cut_at(region, own, Axis::X, part, of) : std::nullopt;
        return upright ? upright : cut_at(region, own, Axis::Y, part, of);
    }

    // Cuts `region` at `part / of` of the way through `own`. Upright cuts fall between words.
    static std::optional<Cut> cut_at(Box region, Box own, Axis axis, Int part, Int of) {
        Cut cut{region, region};
        if (axis == Axis::X) {
            cut.first.right = cut.second.left =
                word_floor(own.left + own.width() * part / of + kWordBits / 2);
        } else {
            cut.first.bottom = cut.second.top = own.top + own.height() * part / of;
        }
        if ((cut.first & own).empty() || (cut.second & own).empty()) return std::nullopt;
        return cut;
    }

    [[nodiscard]] Piece piece_in(Box region, const std::vector<Box>& unrest) const {
        const Box influence = region.grown(halo_);
        Box near;
        for (const Box box : unrest) near = near | (box & influence);
        if (near.empty()) return {};
        return {near.grown(spread_ + skirt_) & influence & reachable_, near.grown(spread_) & region};
    }

    [[nodiscard]] Int cost(Box ground) const {
        return cost_of_sheet(ground.width(), ground.height() + kWordBits / 2, brief_.lanes, brief_.tuning);
    }

    const Brief& brief_;
    Box reachable_;
    Int halo_, spread_, skirt_;
    Plan plan_;
};

}  // namespace

Plan plan_long_turn(const std::vector<Box>& pairs, Int rounds, const Brief& brief) {
    return Cutter(rounds, kUnrestSpeed * rounds, 0, brief).plan(pairs);
}

// If a tile and all that can reach it in a turn are as they were a turn ago,
// it will be so again after the next.
Plan plan_around_jams(const std::vector<Box>& changes, Int rounds, const Brief& brief) {
    Plan plan = Cutter(rounds, simd::kReach * rounds, halo_for(rounds), brief).plan(changes);
    plan.finds_changes = plan.jams_sleep = true;
    return plan;
}

}  // namespace grove::detail
