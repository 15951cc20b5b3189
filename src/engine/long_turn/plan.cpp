// Cutting unrest into pieces that need nothing from each other for a whole turn. The plane is divided into
// regions, k-d tree fashion, and each region near unrest gets one piece. A region is cut:
//
//  1. evenly, if its piece would not fit the cache or would leave a thread idle;
//  2. near the middle, if its unrest is scattered;
//  3. where it saves the most work, if anywhere does.
#include <optional>

#include "engine/long_turn/long_turn.hpp"
#include "engine/sheet.hpp"
#include "grove/errors.hpp"

namespace grove::detail {
namespace {

struct Cut {
    Box first, second;
};

// Upright cuts fall between words. There is none unless both sides get some of `own`.
std::optional<Cut> cut_at(Box region, Box own, bool upright, Int place) {
    Cut cut{region, region};
    if (upright) {
        cut.first.right = cut.second.left = word_floor(place + kWordBits / 2);
    } else {
        cut.first.bottom = cut.second.top = place;
    }
    if ((cut.first & own).empty() || (cut.second & own).empty()) return std::nullopt;
    return cut;
}

Int place_in(Box own, bool upright, Int part, Int of) {
    return upright ? own.left + own.width() * part / of : own.top + own.height() * part / of;
}

// Wide pieces have more halo than square ones, but memory delivers long rows faster.
bool is_too_wide(Box own) {
    constexpr Int kWidestShape = 4;
    return own.width() > kWidestShape * own.height() && own.width() > 2 * kWordBits;
}

class Cutter {
public:
    // Tiles up to `spread` from unrest may change, and `skirt` more are needed to play them.
    Cutter(Int rounds, Int spread, Int skirt, const Brief& brief)
        : brief_(brief),
          reachable_(brief.extent.grown(rounds)),
          halo_(halo_for(rounds)),
          spread_(spread),
          skirt_(skirt),
          stack_(brief.resources.budget),
          plan_{Counted<Piece>(brief.resources.budget), rounds, brief.threads} {}

    LongTurn plan(std::span<const Box> unrest) {
        stack_.reserve(2 * unrest.size() + unrest.size() / 4 + kWordBits);
        plan_.pieces.reserve(unrest.size() + unrest.size() / 8);
        stack_.assign(unrest.begin(), unrest.end());
        divide(reachable_, 0, brief_.threads);
        plan_.threads = static_cast<int>(std::clamp<Int>(std::ssize(plan_.pieces), 1, plan_.threads));
        const Int tiles_of_waiting_threads = plan_.tiles - plan_.tiles / plan_.threads;
        plan_.cost = cost_.on(plan_.threads, plan_.rounds, brief_.tuning) +
                     static_cast<double>(tiles_of_waiting_threads) * brief_.tuning.planning_rounds /
                         static_cast<double>(plan_.rounds);
        return std::move(plan_);
    }

private:
    // The unrest around the region is on the stack, from `first` on.
    // The region is to keep `shares` threads busy.
    void divide(Box region, std::size_t first, Int shares) {
        throw_if_stopped(brief_.resources.options.stop);
        const std::span<const Box> unrest = std::span(stack_).subspan(first);
        const Piece piece = piece_in(region, unrest);
        if (piece.own.empty()) return;

        const Int for_cache = std::max(divide_up(piece.ground.area(), brief_.tuning.largest_piece),
                                       divide_up(piece.own.height(), brief_.tuning.tallest_piece));
        const Int parts = divide_up(std::min(for_cache, kMaxSide), shares) * shares;
        const bool scattered = is_scattered(unrest, piece);
        const auto cut = scattered   ? parting_cut(region, unrest, piece.own)
                         : parts > 1 ? even_cut(region, piece.own, parts)
                                     : saving_cut(region, unrest, piece);
        if (!cut) return add(piece);

        // Where there are few pieces, their number must stay a multiple of the threads.
        constexpr Int kFewForEachThread = 4;
        const Int promised = shares > 1 && parts <= kFewForEachThread * shares ? parts : 2;
        divide_side(cut->first, first, promised / 2);
        divide_side(cut->second, first, promised - promised / 2);
    }

    void divide_side(Box side, std::size_t first, Int shares) {
        const std::size_t end = stack_.size();
        const Box influence = side.grown(halo_);
        for (std::size_t i = first; i < end; ++i) {
            if (const Box near = stack_[i] & influence; !near.empty()) stack_.push_back(near);
        }
        divide(side, end, shares);
        stack_.resize(end);
    }

    void add(const Piece& piece) {
        plan_.pieces.push_back(piece);
        const Shape shape = Shape::level(piece.ground, brief_.lanes());
        cost_.add(
            brief_.tuning.cost_of_sheet(shape.lanes * shape.columns, shape.lines * kWordBits, shape.lanes));
        plan_.tiles += shape.tiles();
        plan_.halo_words += halo_words(piece);
        plan_.sheet_words = std::max(plan_.sheet_words, Sheet::words_needed(shape, false));
        plan_.remembering_sheet_words =
            std::max(plan_.remembering_sheet_words, Sheet::words_needed(shape, true));
    }

    // Whether a piece for each box would cost less than half as much as one for all.
    [[nodiscard]] bool is_scattered(std::span<const Box> unrest, const Piece& piece) const {
        Int apart = 0;
        for (const Box box : unrest) apart += cost(box.grown(spread_ + skirt_));
        return 2 * apart < cost(piece.ground);
    }

    // Just past the unrest that lies across the middle, which would otherwise become two pieces.
    [[nodiscard]] std::optional<Cut> parting_cut(Box region, std::span<const Box> unrest, Box own) const {
        const bool upright = is_too_wide(own);
        const auto low = upright ? &Box::left : &Box::top, high = upright ? &Box::right : &Box::bottom;
        const Int middle = place_in(own, upright, 1, 2), margin = spread_ + (upright ? kWordBits / 2 : 0);
        Int place = middle;
        for (const Box& box : unrest) {
            if (box.*low - margin < middle) place = std::max(place, box.*high + margin);
        }
        const auto cut =
            place < place_in(own, upright, 7, 8) ? cut_at(region, own, upright, place) : std::nullopt;
        return cut ? cut : cut_at(region, own, upright, middle);
    }

    // Makes two sides that are good for `parts / 2` pieces and for the rest.
    [[nodiscard]] static std::optional<Cut> even_cut(Box region, Box own, Int parts) {
        const bool upright = is_too_wide(own);
        return cut_at(region, own, upright, place_in(own, upright, parts / 2, parts));
    }

    // One that leaves out more still ground than its halos add, as around the thawing edge of a jam.
    [[nodiscard]] std::optional<Cut> saving_cut(Box region, std::span<const Box> unrest,
                                                const Piece& piece) const {
        constexpr Int kParts = 8;
        const auto cost_in = [&](Box side) {
            const Piece part = piece_in(side, unrest);
            return part.own.empty() ? 0 : cost(part.ground);
        };
        std::optional<Cut> best;
        Int least = cost(piece.ground);
        for (const bool upright : {true, false}) {
            for (Int part = 1; part < kParts && unrest.size() > 1; ++part) {
                const auto cut =
                    cut_at(region, piece.own, upright, place_in(piece.own, upright, part, kParts));
                const Int total = cut ? cost_in(cut->first) + cost_in(cut->second) : least;
                if (total < least) best = cut, least = total;
            }
        }
        return best;
    }

    [[nodiscard]] Piece piece_in(Box region, std::span<const Box> unrest) const {
        const Box influence = region.grown(halo_);
        Box near;
        for (const Box box : unrest) near = near | (box & influence);
        if (near.empty()) return {};
        return {near.grown(spread_ + skirt_) & influence & reachable_, near.grown(spread_) & region};
    }

    // Its last line is half empty on average.
    [[nodiscard]] Int cost(Box ground) const {
        return brief_.tuning.cost_of_sheet(ground.width(), ground.height() + kWordBits / 2, brief_.lanes());
    }

    const Brief& brief_;
    Box reachable_;
    Int halo_, spread_, skirt_;
    Boxes stack_;
    Cost cost_;
    LongTurn plan_;
};

}  // namespace

LongTurn plan_long_turn(std::span<const Box> pairs, Int rounds, const Brief& brief) {
    return Cutter(rounds, spread_in(rounds), 0, brief).plan(pairs);
}

// If a tile and all that can reach it in a turn are as they were a turn ago,
// it will be so again after the next.
LongTurn plan_around_jams(std::span<const Box> changes, Int rounds, const Brief& brief) {
    assert(rounds % kDirections == 0);
    LongTurn plan = Cutter(rounds, reach_in(rounds), halo_for(rounds), brief).plan(changes);
    plan.search = LongTurn::Search::ChangesAroundJams;
    return plan;
}

}  // namespace grove::detail
