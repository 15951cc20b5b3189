// Covering unrest with pieces that stay packed.
//
// Unrest falls into clusters, with still ground between them. Each cluster gets a chain: pieces of one size,
// from west to east, as many as it can keep threads busy. Every lane lies at the height of the unrest near
// it.
#include <cassert>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include "bitset/bitset.hpp"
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

class Chain {
public:
    Chain(const Cluster& cluster, Int pieces, Int turn, const Brief& brief)
        : cluster_(cluster),
          pieces_(pieces),
          lanes_(brief.lanes),
          halo_(halo_for(turn)),
          rim_(rim_for(turn)),
          slack_(brief.tuning.slack * turn) {
        const Int width = cluster.hull.width() + 2 * (rim_ + slack_) + 2 * halo_ * (pieces - 1);
        columns_ = std::max(simd::kMinColumns, divide_up(width, pieces * lanes_));
        left_ = cluster.hull.left - rim_ - slack_ - (columns_ * pieces * lanes_ - width) / 2;
        for (Int lane = 0; lane < pieces * lanes_; ++lane) needs_.push_back(unrest_near(lane));

        for (const Box need : needs_)
            lines_ = std::max(lines_, divide_up(need.height() + 2 * rim_, kWordBits));
        while (!place_lanes()) lines_ += 1 + lines_ / kWordBits;
    }

    void add_to(std::vector<Piece>& plan) const {
        for (Int i = 0; i < pieces_; ++i) {
            Piece piece{{}, {}, left_of(i * lanes_), lanes_, columns_, lines_};
            std::copy_n(tops_.begin() + i * lanes_, lanes_, piece.tops.begin());
            for (Int lane = 0; lane < lanes_; ++lane) piece.ground = piece.ground | piece.lane(lane);
            piece.own = piece.ground;
            const auto place = static_cast<int>(plan.size());
            if (i > 0) piece.west = place - 1, piece.own.left += halo_;
            if (i + 1 < pieces_) piece.east = place + 1, piece.own.right -= halo_;
            piece.ground = piece.ground & cluster_.region;
            piece.own = piece.own & cluster_.region;
            plan.push_back(piece);
        }
    }

private:
    // Lanes are counted through the whole chain.
    [[nodiscard]] Int left_of(Int lane) const { return left_ + lane * columns_ - lane / lanes_ * 2 * halo_; }

    // With its slack. A lane at the very end may have none near it, and then lies like the whole.
    [[nodiscard]] Box unrest_near(Int lane) const {
        const Int left = left_of(lane) - rim_ - slack_, right = left_of(lane) + columns_ + rim_ + slack_;
        Box near;
        for (const Box box : cluster_.pairs) {
            if (box.left < right && left < box.right) near = near | box;
        }
        return (near.empty() ? cluster_.hull : near).grown(slack_ / 2);
    }

    // Unrest is seen by the band, so the rim is whole bands too.
    bool place_lanes() {
        constexpr Int kSteepest = 48;  // bands; neighbouring lanes must overlap
        const Int rim_bands = divide_up(rim_ + 1, lines_), origin = cluster_.hull.top - slack_ / 2;
        tops_.clear();
        for (const Box need : needs_) {
            const Int first = divide_down(need.top - origin, lines_) - rim_bands;
            const Int spare = kWordBits - (divide_up(need.bottom - origin, lines_) + rim_bands - first);
            const Int top = origin + (first - spare / 2) * lines_;
            if (spare < 0 || (!tops_.empty() && std::abs(top - tops_.back()) > kSteepest * lines_))
                return false;
            tops_.push_back(top);
        }
        return true;
    }

    const Cluster& cluster_;
    Int pieces_, lanes_, halo_, rim_, slack_;
    Int left_ = 0, columns_ = 0, lines_ = simd::kMinLines;
    std::vector<Box> needs_;
    std::vector<Int> tops_;
};

// Looking at the rim costs the same after a turn of any length, while the rim grows with it. The two balance
// at a length that goes with the square root of the thickness of the unrest.
Int turn_for(Box hull, const Tuning& tuning) {
    const Int thickness = hull.area() / (hull.width() + hull.height());
    return std::min(std::max<Int>(std::lround(std::sqrt(thickness) / 3), 2), tuning.longest_short_turn);
}

}  // namespace

Plan plan_chains(std::vector<Box> pairs, const Brief& brief) {
    assert(!pairs.empty());
    const Tuning& tuning = brief.tuning;
    const Int turn = turn_for(hull_of(pairs), tuning), margin = rim_for(turn) + tuning.slack * turn;
    Plan plan{Plan::Kind::Chains, {}, turn, tuning.longest_plan, brief.threads};

    const Box roomy = brief.extent.grown(tuning.tallest_piece + margin);
    std::vector<Cluster> clusters;
    find_clusters(pairs, is_within_limits(roomy) ? roomy : brief.extent.grown(margin), margin, kAcross, false,
                  clusters);

    Int total = 0;
    const auto area = [&](const Cluster& cluster) { return cluster.hull.grown(margin).area(); };
    for (const Cluster& cluster : clusters) total += area(cluster);
    if (total > tuning.most_packed * brief.threads) return plan;

    // The largest come first, so that each has a thread of its own.
    std::ranges::sort(clusters, std::greater{}, area);
    for (const Cluster& cluster : clusters) {
        const Int threads = std::max<Int>((area(cluster) * brief.threads + total / 2) / total, 1);
        const Int wanted = threads * divide_up(area(cluster), threads * tuning.largest_piece);
        const Int most = std::max<Int>(cluster.hull.width() / (2 * halo_for(turn)), 1);
        Chain(cluster, std::min(wanted, most), turn, brief).add_to(plan.pieces);
    }
    return plan;
}

}  // namespace grove::detail
