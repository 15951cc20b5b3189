// Unrest falls into clusters, with still ground between them. Each gets a chain, with as many links as keep
// its share of the threads busy and fit their caches.
#include <cmath>

#include "base/limits.hpp"
#include "engine/chains/layout.hpp"

namespace grove::detail {
namespace {

// Splits at every straight gap that leaves room for a margin on both sides, across and down by turns.
void find_clusters(std::span<Box> pairs, Box region, Int margin, Int depth, Counted<Cluster>& clusters) {
    constexpr Int kDeepest = 16;  // or a spiral would take a sort for each box
    const Box hull = hull_of(pairs);
    if (pairs.size() == 1 || depth == kDeepest) return clusters.push_back({pairs, hull, region, kEverywhere});

    const bool across = depth % 2 == 0;
    const auto low = across ? &Box::left : &Box::top, high = across ? &Box::right : &Box::bottom;
    const Int band = 3 * hull.height() / kWordBits;  // a rim above or below is seen no more finely
    const Int least_gap = 2 * (across ? margin : margin + band);
    std::ranges::sort(pairs, {}, low);

    std::size_t first = 0;
    Int reached = pairs.front().*high;
    for (std::size_t i = 1; i < pairs.size(); ++i) {
        if (pairs[i].*low - reached >= least_gap) {
            Box before = region;
            before.*high = region.*low = std::midpoint(reached, pairs[i].*low);
            find_clusters(pairs.subspan(first, i - first), before, margin, depth + 1, clusters);
            first = i;
        }
        reached = std::max(reached, pairs[i].*high);
    }
    if (first == 0 && depth > 0) return clusters.push_back({pairs, hull, region, kEverywhere});
    find_clusters(pairs.subspan(first), region, margin, depth + 1, clusters);
}

// The end of a turn costs the same however long the turn was, while rims and halos grow with it. With both as
// shares of a round, T rounds cost `end / T + margins * T` each, which is least at the root of their ratio.
Int rounds_in_a_turn(Box hull, Int tiles, int threads, const Tuning& tuning) {
    constexpr double kLowestRows = 140;
    const auto width = static_cast<double>(hull.width()),
               height = std::max(static_cast<double>(tiles) / width, 1.0);
    const double look = tuning.rim_rows / std::max(height, kLowestRows);
    const bool has_rows_to_spare = hull.height() < kWordBits;  // even in the lowest sheet
    const double rims = 2 * spread_in(1) * (1 / width + (has_rows_to_spare ? 0 : 1 / height));
    const double halos = 2 * reach_in(1) * (threads - 1.0) / width;
    const double hand_over =
        threads > 1 ? tuning.hand_over * std::log2(threads) * threads / (width * height) : 0;
    const Int best = std::lround(std::sqrt((look + hand_over) / (rims + halos)));
    return std::min(std::max(best, tuning.shortest_turn), tuning.longest_short_turn);
}

}  // namespace

std::optional<Chains> plan_chains(std::span<Box> pairs, Int slack, Int most_tiles, const Brief& brief) {
    constexpr Int kLengthForATileOfSlack = 32, kRoundsForTheSmallest = 128;
    const Tuning& tuning = brief.tuning;
    Budget& budget = brief.resources.budget;
    assert(!pairs.empty());
    if (total_area(pairs) + std::ssize(pairs) * tuning.piece_overhead > most_tiles) return std::nullopt;

    const Box hull = hull_of(pairs);
    const Int length = std::max(hull.width(), hull.height());
    Margins margins{rounds_in_a_turn(hull, total_area(pairs), brief.threads, tuning),
                    std::min(slack, std::max(tuning.least_slack, length / kLengthForATileOfSlack))};
    // A thinner rim may keep the unrest in the lowest sheet.
    const Int spare_rows = simd::kMinLines * kWordBits - hull.height();
    if (margins.turn_rounds == 2 && 2 * (spread_in(1) + 1) < spare_rows && spare_rows < 2 * margins.whole())
        margins.turn_rounds = 1;
    if (brief.rounds <= tuning.longest_short_turn) margins = {brief.rounds, 0};  // one turn needs no rim
    const Int margin = margins.whole();

    // Strips may reach far into empty ground, unless the grove is nearly as large as it may be.
    const Box roomy = brief.extent.grown(tuning.tallest_piece + margin);
    Counted<Cluster> clusters(budget);
    find_clusters(pairs, is_within_limits(roomy) ? roomy : brief.extent.grown(margin + 1), margin + 1, 0,
                  clusters);
    if (clusters.size() == 1) clusters.front().elves = brief.extent;

    const auto area = [&](const Cluster& cluster) { return cluster.hull.grown(margin).area(); };
    Int total = 0;
    for (const Cluster& cluster : clusters) {
        total += area(cluster);
        if (cluster.hull.height() > tuning.tallest_chain || total > 2 * most_tiles) return std::nullopt;
    }

    Chains plan{Counted<Link>(budget), margins.turn_rounds,
                std::min(tuning.longest_plan, kRoundsForTheSmallest + length), brief.threads};
    plan.links.reserve(clusters.size());
    std::ranges::sort(clusters, std::greater{}, area);  // so that each of the largest has a thread of its own
    for (const Cluster& cluster : clusters) {
        const Int threads = std::max<Int>((area(cluster) * brief.threads + total / 2) / total, 1);
        const Int most_links = std::max<Int>(cluster.hull.width() / (tuning.least_halos * margins.halo()), 1);
        const Int count =
            std::min(threads * divide_up(area(cluster), threads * tuning.largest_piece), most_links);
        const std::size_t first = plan.links.size();
        lay_chain(cluster, count, margins, brief, plan.links);
        for (const Link& link : std::span(plan.links).subspan(first)) plan.tiles += link.shape.tiles();
        if (plan.tiles > most_tiles) return std::nullopt;
    }

    Cost cost;
    for (const Link& link : plan.links)
        cost.add(tuning.cost_of_sheet(link.shape.lanes * link.shape.columns, link.shape.lines * kWordBits,
                                      link.shape.lanes));
    plan.threads = static_cast<int>(std::min<Int>(plan.threads, std::ssize(plan.links)));
    plan.cost = cost.on(plan.threads, 2 * tuning.long_turn, tuning);  // as if it were to end early
    return plan;
}

}  // namespace grove::detail
