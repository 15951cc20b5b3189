#include "engine/planner.hpp"

#include <numeric>

#include "engine/player.hpp"

namespace grove::detail {
namespace {

Int total_area(const std::vector<Box>& boxes) {
    return std::transform_reduce(boxes.begin(), boxes.end(), Int{0}, std::plus{},
                                 [](Box box) { return box.area(); });
}

}  // namespace

Planner::Planner(const Bitset& bits, Box bounds, std::optional<Int> rounds_in_job, Resources& resources,
                 const Tuning& tuning)
    : bits_(bits),
      resources_(resources),
      tuning_(tuning),
      rounds_in_job_(rounds_in_job),
      extent_(bounds),
      slack_(tuning.least_slack),
      next_search_(tuning.long_turn) {}

std::optional<Plan> Planner::next_plan(Int rounds_left) {
    if (auto plan = let_jams_sleep(rounds_left)) return plan;
    sleeping_pair_ = {};
    if (!pairs_) {
        bits_.for_each_pair(kEverywhere, [&pairs = pairs_.emplace(), this](Box box) {
            return pairs.push_back(box & extent_), true;
        });
    }
    if (pairs_->empty()) return std::nullopt;
    return cover_all_pairs(rounds_left);
}

void Planner::learn(const Plan& plan, Int rounds, Findings findings) {
    rounds_played_ += rounds;
    for (const Piece& piece : plan.pieces) {
        if (extent_.contains(piece.own)) continue;
        const bool fits_closely = plan.kind == Plan::Kind::Chains || piece.own.area() < tuning_.least_share;
        extent_ = extent_ | (fits_closely ? piece.own : bits_.bounds(piece.own));
    }
    pace_.learn(plan, findings.timing);
    if (plan.kind == Plan::Kind::Chains) {
        if (rounds < std::min(plan.most_rounds, tuning_.shortest_plan)) slack_ += 1 + slack_ / 2;
        if (rounds > 3 * tuning_.shortest_plan) slack_ -= 1 + slack_ / 4;
        slack_ = std::clamp(slack_, tuning_.least_slack, tuning_.most_slack);
    }
    pairs_ = plan.finds_pairs ? std::optional(std::move(findings.pairs)) : std::nullopt;
    changes_ = std::move(findings.changes);
    changed_within_ = plan.finds_changes ? plan.turn : 0;
    // Most groves have no jam that repeats itself, so searches become rare.
    if (plan.finds_changes) next_search_ = plan.jams_sleep ? rounds_played_ : 3 * rounds_played_;
}

std::optional<Plan> Planner::let_jams_sleep(Int rounds_left) {
    if (changed_within_ == 0 || changed_within_ > rounds_left) return std::nullopt;
    assert(changed_within_ % 4 == 0);  // or the order of directions would differ
    if (static_cast<double>(total_area(changes_)) > tuning_.jam_share / 2 * static_cast<double>(tiles_awake_))
        return std::nullopt;
    Plan plan = plan_around_jams(changes_, changed_within_, brief_for(changes_));
    if (cost(plan) > tuning_.jam_share * cost_awake_ || !leaves_a_pair_asleep(plan)) return std::nullopt;
    plan.finds_pairs = false;  // it would miss those that sleep
    return plan;
}

// Such a pair is there again after the turn, which proves that the grove does not settle in it.
bool Planner::leaves_a_pair_asleep(const Plan& plan) {
    const auto sleeps = [&](Box box) {
        return std::ranges::all_of(plan.pieces,
                                   [&](const Piece& piece) { return (piece.own & box).empty(); });
    };
    if (!sleeping_pair_.empty() && sleeps(sleeping_pair_)) return true;
    return !bits_.for_each_pair(kEverywhere, [&](Box pair) { return !sleeps(sleeping_pair_ = pair); });
}

Plan Planner::cover_all_pairs(Int rounds_left) {
    const std::vector<Box>& pairs = pairs_.value();
    const Brief brief = brief_for(pairs);
    const Int tiles = total_area(pairs), rounds = long_turn(rounds_left, brief);

    Plan plan = plan_chains(pairs, slack_, brief);
    const Int bytes = workspace_bytes(plan);
    const bool lasts = rounds_played_ >= tuning_.longest_plan && rounds_left >= tuning_.shortest_plan;
    const bool pays = lasts || bytes <= tuning_.most_packed_at_first / 8 * brief.threads;
    const bool fits = !plan.pieces.empty() && pays && resources_.budget.allows(4 * bytes);
    const bool snug =
        fits && cost(plan) * plan.threads < static_cast<double>(3 * tiles + 8 * tuning_.piece_overhead);
    if (!snug) {
        Plan other = plan_long_turn(pairs, rounds, brief);
        if (!fits || cost(other) < cost(plan)) plan = std::move(other);
    }
    cost_awake_ = cost(plan);
    tiles_awake_ = tiles;

    if (tiles >= tuning_.least_jam && rounds_left >= 3 * rounds && rounds % 4 == 0 &&
        resources_.budget.allows(4 * workspace_bytes(plan))) {
        if (rounds_played_ >= next_search_) {
            if (plan.kind == Plan::Kind::Chains) plan = plan_long_turn(pairs, rounds, brief);
            plan.finds_changes = true;
        } else if (plan.kind == Plan::Kind::Chains) {
            plan.most_rounds = std::min(plan.most_rounds, next_search_ - rounds_played_);
        }
    }
    plan.most_rounds = std::min(plan.most_rounds, rounds_left);
    // Chains may end before the job does.
    plan.finds_pairs = plan.kind == Plan::Kind::Chains || rounds_played_ + plan.turn != rounds_in_job_;
    return plan;
}

// Shorter where it would delay a stop request, and evened out at the end of a job.
Int Planner::long_turn(Int rounds_left, const Brief& brief) const {
    constexpr Int kVectorsBetweenStops = Int{1} << 27;  // on each thread: under half a second
    const Int prompt =
        kVectorsBetweenStops * brief.threads * brief.lanes * kWordBits / total_area(pairs_.value());
    const Int longest = std::min(tuning_.long_turn, std::max<Int>(prompt / 4 * 4, 4));
    return rounds_left >= 3 * longest ? longest : divide_up(rounds_left, divide_up(rounds_left, longest));
}

Brief Planner::brief_for(const std::vector<Box>& unrest) {
    const int threads = resources_.team->gather(
        std::min<Int>(total_area(unrest) / tuning_.least_share, pace_.most_threads()));
    return {extent_, threads, resources_.kernel.lanes, tuning_, pace_.speeds()};
}

// The time for a round, in tiles on one thread.
double Planner::cost(const Plan& plan) const {
    Int total = 0, largest = 0;
    for (const Piece& piece : plan.pieces) {
        const Int tiles =
            cost_of_sheet(piece.columns * piece.lanes, piece.lines * kWordBits, piece.lanes, tuning_);
        total += tiles;
        largest = std::max(largest, tiles);
    }
    const Int rounds_packed = plan.kind == Plan::Kind::Chains ? 2 * tuning_.long_turn : plan.turn;
    return static_cast<double>(std::max(largest, total / plan.threads)) *
           (1 + tuning_.packing_rounds / static_cast<double>(rounds_packed));
}

}  // namespace grove::detail
