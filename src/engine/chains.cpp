// Covering unrest with pieces that stay packed.
//
// Unrest falls into clusters, with still ground between them. Each cluster gets a chain: pieces of one
// height, from west to east, as many as it can keep threads busy, and wider for a thread that has been
// faster. Every strip lies at the height of the unrest near it. Pieces that are thin in some places and thick
// in others are folded: the eastern half takes the spare bands of the western.
#include <cassert>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include "base/limits.hpp"
#include "engine/plan.hpp"

namespace grove::detail {
namespace {

struct Cluster {
    std::span<Box> pairs;
    Box hull;
    Box region;  // shares no tile with another cluster's
};

Box hull_of(std::span<const Box> boxes) {
    return std::reduce(boxes.begin(), boxes.end(), Box{}, std::bit_or{});
}

struct Axis {
    Int Box::*low, Box::*high;
};
constexpr Axis kAcross{&Box::left, &Box::right}, kDown{&Box::top, &Box::bottom};

// Splits at every straight gap that leaves room for a margin on both sides, across and down by turns.
void find_clusters(std::span<Box> pairs, Box region, Int margin, Axis axis, bool other_axis_tried,
                   std::vector<Cluster>& clusters) {
    const Box hull = hull_of(pairs);
    const Int least_gap =
        2 * (margin + (axis.low == kDown.low ? hull.height() / kWordBits : 0));  // and a band
    const Axis other = axis.low == kDown.low ? kAcross : kDown;
    std::ranges::sort(pairs, {}, axis.low);

    std::size_t first = 0;
    Int reached = pairs.front().*axis.high;
    for (std::size_t i = 1; i < pairs.size(); ++i) {
        if (pairs[i].*axis.low - reached >= least_gap) {
            Box before = region;
            before.*axis.high = region.*axis.low = std::midpoint(reached, pairs[i].*axis.low);
            find_clusters(pairs.subspan(first, i - first), before, margin, other, true, clusters);
            first = i;
        }
        reached = std::max(reached, pairs[i].*axis.high);
    }
    if (first == 0 && other_axis_tried) return clusters.push_back({pairs, hull, region});
    find_clusters(pairs.subspan(first), region, margin, other, true, clusters);
}

struct Margins {
    Int turn, slack;

    [[nodiscard]] Int halo() const { return halo_for(turn); }
    [[nodiscard]] Int rim() const { return rim_for(turn); }
    [[nodiscard]] Int whole() const { return rim() + slack; }
};

// Whole bands add slack of their own, and seeing the rim by parts of a band takes some away. A short sheet
// gives up its slack rather than take one more line.
Int slack_down(Box hull, bool folded, Margins margins) {
    const Int usual = margins.slack / 2 + hull.height() * (folded ? 2 : 1) / 400;
    const Int spare = simd::kMinLines * kWordBits - (hull.height() + 2 * margins.rim() + 2);
    return spare >= 2 ? std::min(usual, spare / 2) : usual;
}

class Chain {
public:
    // There is a piece for each share of the width.
    Chain(const Cluster& cluster, std::span<const double> shares, bool folded, Int lanes, Margins margins)
        : cluster_(&cluster),
          pieces_(std::ssize(shares)),
          lanes_(lanes),
          strips_each_(folded ? 2 * lanes : lanes),
          margins_(margins),
          slack_down_(slack_down(cluster.hull, folded, margins)) {
        const Int strips = pieces_ * strips_each_, overlap = 2 * margins.halo();
        const Int needed = cluster.hull.width() + 2 * margins.whole(),
                  width = needed + overlap * (pieces_ - 1);
        const double all = std::reduce(shares.begin(), shares.end());
        const Int least = pieces_ > 1 ? 3 * margins.halo() : 0;  // a border must be the piece's own
        Int right = 0;
        for (const double share : shares) {
            const auto tiles = static_cast<Int>(std::ceil(static_cast<double>(width) * share / all));
            const Int columns = std::max(simd::kMinColumns, divide_up(std::max(tiles, least), strips_each_));
            for (Int i = 0; i < strips_each_; ++i, right += columns)
                spans_.push_back({right, right + columns});
            right -= overlap;
        }
        const Int left = cluster.hull.left - margins.whole() - (right + overlap - needed) / 2;
        for (Span& span : spans_) span = {span.left + left, span.right + left};
        needs_.reserve(to_size(strips));
        for (Int i = 0; i < strips; ++i) needs_.push_back(rows_needed(i));

        lines_ = folded ? simd::kShortLines + 1 : simd::kMinLines;
        for_each_lane([&](std::size_t upper, std::size_t lower) {
            lines_ = std::max(
                lines_, divide_up(needs_[upper].height() + (folded ? needs_[lower].height() : 0), kWordBits));
        });
        while (!place_strips()) lines_ += 1 + lines_ / kWordBits;
    }

    [[nodiscard]] Int vectors() const {
        return (spans_.back().right - spans_.front().left) / strips_each_ * lines_;
    }

    void add_to(Plan& plan) const {
        for (Int i = 0; i < pieces_; ++i) {
            const Span first = spans_[to_size(i * strips_each_)];
            Piece piece{cluster_->region,         {},     first.left,  lanes_,
                        first.right - first.left, lines_, strips_each_};
            std::copy_n(strips_.begin() + i * strips_each_, strips_each_, piece.strips.begin());
            for (Int j = 0; j < strips_each_; ++j) piece.own = piece.own | piece.ground_in(j);
            piece.ground = piece.own;
            piece.joins_west = i > 0;
            piece.joins_east = i + 1 < pieces_;
            if (piece.joins_west) piece.own.left = std::max(piece.own.left, piece.left + margins_.halo());
            if (piece.joins_east)
                piece.own.right =
                    std::min(piece.own.right, piece.frame(strips_each_ - 1).right - margins_.halo());
            plan.pieces.push_back(piece);
        }
    }

private:
    struct Span {
        Int left, right;
    };

    // Calls `visit(upper, lower)` with the strips in each lane of each piece.
    // They are the same without a fold.
    template <class Visit>
    void for_each_lane(Visit visit) const {
        for (Int first = 0; first < pieces_ * strips_each_; first += strips_each_) {
            for (Int i = first; i < first + lanes_; ++i)
                visit(to_size(i), to_size(i + strips_each_ - lanes_));
        }
    }

    // A strip at the very end may have no unrest near it.
    [[nodiscard]] Box rows_needed(Int strip) const {
        const Int left = spans_[to_size(strip)].left - margins_.whole(),
                  right = spans_[to_size(strip)].right + margins_.whole();
        Box near;
        for (const Box box : cluster_->pairs) {
            if (box.left < right && left < box.right) near = near | box;
        }
        if (near.empty()) near = Box::of({left, cluster_->hull.top});
        near = near.grown(margins_.rim() + slack_down_);
        near.bottom += 2;  // a pair is found at its top, and a row may part it from the strip below
        return near;
    }

    // Where the bands begin is free, and may save a line.
    bool place_strips() {
        constexpr Int kTries = 4;
        const Int top = cluster_->hull.top - margins_.rim() - slack_down_;
        for (Int i = 0; i < std::min(kTries, lines_ / 2); ++i) {
            if (place_strips(top - i * lines_ / kTries)) return true;
        }
        return false;
    }

    bool place_strips(Int origin) {
        const Box all = hull_of(needs_);
        const auto need = [&](std::size_t i) { return lines_ > simd::kShortLines ? needs_[i] : all; };
        const auto first_band = [&](std::size_t i) { return divide_down(need(i).top - origin, lines_); };
        const auto bands = [&](std::size_t i) {
            return divide_up(need(i).bottom - origin, lines_) - first_band(i);
        };
        const auto place = [&](std::size_t i, Int first, Int end) {
            strips_[i] = {origin + (first_band(i) - first - (end - first - bands(i)) / 2) * lines_, first,
                          end};
        };
        strips_.resize(needs_.size());
        bool fits = true;
        for_each_lane([&](std::size_t upper, std::size_t lower) {
            const Int spare = kWordBits - bands(upper) - (lower != upper ? bands(lower) : 0);
            const Int fold = lower != upper ? bands(upper) + spare / 2 : kWordBits;
            place(upper, 0, fold);
            if (lower != upper) place(lower, fold, kWordBits);
            fits = fits && spare >= 0;
        });
        return fits;
    }

    const Cluster* cluster_;
    Int pieces_, lanes_, strips_each_;
    Margins margins_;
    Int slack_down_;
    Int lines_ = 0;

    // For each strip, counted through the whole chain.
    std::vector<Span> spans_;
    std::vector<Box> needs_;
    std::vector<Strip> strips_;
};

// Looking at the rim and handing over cost the same after a turn of any length, while rims and halos grow
// with it. The turn is as long as balances the two. The lowest sheet has rows to spare.
Int turn_for(Box hull, int threads, const Tuning& tuning) {
    const auto width = static_cast<double>(hull.width()), height = static_cast<double>(hull.height());
    const double thickness = height < kWordBits ? width : width * height / (width + height);
    const double cuts = threads - 1;
    const double margins = 2 * kUnrestSpeed / thickness + 2 * simd::kReach * cuts / width;
    const double hand_over = tuning.hand_over * std::log2(threads) * threads / (width * height);
    const Int balanced = std::lround(std::sqrt((tuning.rim_rounds + hand_over) / margins));
    return std::min(std::max(balanced, tuning.shortest_turn), tuning.longest_short_turn);
}

}  // namespace

Plan plan_chains(std::vector<Box> pairs, Int slack, const Brief& brief) {
    assert(!pairs.empty());
    const Tuning& tuning = brief.tuning;
    const Box hull = hull_of(pairs);
    const Int length = std::max(hull.width(), hull.height());
    const Margins margins{turn_for(hull, brief.threads, tuning),
                          std::min(slack, std::max(tuning.least_slack, length / 32))};
    const Int margin = margins.whole(),
              most_rounds = std::min(tuning.longest_plan, tuning.longest_plan / 4 + length);
    Plan plan{Plan::Kind::Chains, {}, margins.turn, most_rounds, brief.threads};

    const Box roomy = brief.extent.grown(tuning.tallest_piece + margin);
    std::vector<Cluster> clusters;
    find_clusters(pairs, is_within_limits(roomy) ? roomy : brief.extent.grown(margin), margin, kAcross, false,
                  clusters);

    Int total = 0;
    const auto area = [&](const Cluster& cluster) { return cluster.hull.grown(margin).area(); };
    for (const Cluster& cluster : clusters) total += area(cluster);
    const auto is_too_tall = [&](const Cluster& cluster) {
        return cluster.hull.height() > tuning.tallest_chain;
    };
    if (total > tuning.most_packed || std::ranges::any_of(clusters, is_too_tall)) return plan;

    // The largest come first, so that each has a thread of its own.
    std::ranges::sort(clusters, std::greater{}, area);
    for (const Cluster& cluster : clusters) {
        const Int threads = std::max<Int>((area(cluster) * brief.threads + total / 2) / total, 1);
        const Int most_pieces =
            std::max<Int>(cluster.hull.width() / (tuning.least_halos * margins.halo()), 1);
        const Int pieces =
            std::min(threads * divide_up(area(cluster), threads * tuning.largest_piece), most_pieces);
        std::vector<double> shares(to_size(pieces), 1);
        if (plan.pieces.empty() && std::ssize(brief.speeds) == pieces)
            shares.assign(brief.speeds.begin(), brief.speeds.end());
        Chain chain(cluster, shares, false, brief.lanes, margins);
        if (cluster.hull.area() >= tuning.least_folded * pieces * pieces) {
            Chain folded(cluster, shares, true, brief.lanes, margins);
            if (folded.vectors() < chain.vectors()) chain = std::move(folded);
        }
        chain.add_to(plan);
    }
    plan.threads = static_cast<int>(std::min<Int>(plan.threads, std::ssize(plan.pieces)));
    return plan;
}

}  // namespace grove::detail
