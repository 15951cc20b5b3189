#include "engine/planner.hpp"

#include "base/limits.hpp"
#include "engine/soundness.hpp"
#include "grove/errors.hpp"

namespace grove::detail {
namespace {

// In vectors on each thread, at about 2 ns each.
// A long turn cannot be stopped, and chains hold back their figures.
constexpr Int kLongestWaitForAStop = Int{3} << 26, kLongestWaitForFigures = Int{1} << 24;

Int rounds_within(Int vectors, Int tiles, int threads, Int lanes) {
    return vectors * threads * lanes * kWordBits / tiles;
}

// The next that divides the usual turn and brings the directions round, so that jams can sleep.
// The same if none does.
Int shorter_turn(Int rounds, const Tuning& tuning) {
    for (Int shorter = (rounds - 1) / kDirections * kDirections; shorter > 0; shorter -= kDirections) {
        if (tuning.long_turn % shorter == 0) return shorter;
    }
    return rounds;
}

}  // namespace

Int prompt_turn(Int tiles, const Brief& brief) {
    const Int most = rounds_within(kLongestWaitForAStop, tiles, brief.threads, brief.lanes());
    Int rounds = brief.tuning.long_turn;
    while (rounds > most && shorter_turn(rounds, brief.tuning) < rounds)
        rounds = shorter_turn(rounds, brief.tuning);
    return rounds;
}

Planner::Planner(Box bounds, std::span<const Box> pairs, Workshop& shop, const Tuning& tuning)
    : shop_(shop),
      tuning_(tuning),
      extent_(bounds),
      pairs_(shop.resources.budget),
      jams_(tuning, shop.resources.budget),
      slack_(tuning.least_slack) {
    if (pairs.empty()) pairs_.forget();
    for (const Box box : pairs) pairs_.note(box);
}

std::optional<Plan> Planner::next_plan(const Errand& errand) {
    if (auto plan = let_jams_sleep(errand)) return std::move(*plan);
    if (!pairs_.is_known()) search_for_pairs();
    assert(holds_every_pair(pairs(), shop_.bits));
    if (pairs().empty()) return std::nullopt;
    Plan plan = play_all_unrest(errand);
    assert(std::visit([&](const auto& each) { return is_sound(each, pairs(), extent_); }, plan));
    return plan;
}

// Sleeping elves are not counted, so no jam sleeps through a round whose figures are wanted.
std::optional<LongTurn> Planner::let_jams_sleep(const Errand& errand) {
    const auto changes = jams_.few_changes(std::min(errand.rounds, errand.quiet_rounds));
    if (!changes) return std::nullopt;
    tighten_extent();
    auto plan = jams_.plan_around_them(shop_.bits, brief_for(*changes, errand));
    if (!plan || !shop_.has_room_for(plan->workspace_words(false))) return std::nullopt;
    assert(is_sound(*plan, *changes, extent_));
    return plan;
}

void Planner::search_for_pairs() try {
    pairs_.restart();
    shop_.bits.for_each_pair(kEverywhere, [&](Box box) {
        pairs_.add(box & extent_);
        throw_if_stopped(shop_.resources.options.stop);
        return true;
    });
} catch (...) {
    pairs_.forget();
    throw;
}

Plan Planner::play_all_unrest(const Errand& errand) {
    constexpr Int kMostlyStill = 64;  // in such a grove, finding the box would take longer than playing
    const Int tiles = total_area(pairs());
    if (extent_.area() / kMostlyStill < tiles) tighten_extent();
    Brief brief = brief_for(pairs(), errand);

    // 1. Chains are the plan, unless they are much larger than the unrest or it is time to look for jams.
    std::optional<Chains> chains = try_chains(errand, brief);
    constexpr Int kTurnsToGainFromJams = 3, kMostTilesForOneOfUnrest = 3, kFewPieces = 8;
    const bool may_have_jams = tiles >= tuning_.least_jam && std::min(errand.rounds, errand.quiet_rounds) >=
                                                                 kTurnsToGainFromJams * tuning_.long_turn;
    const Int until_search = may_have_jams ? jams_.rounds_until_search(rounds_played_) : errand.rounds;
    if (chains) {
        chains->rounds = std::min(chains->rounds, until_search);
        const Int close_fit = kMostTilesForOneOfUnrest * tiles + kFewPieces * tuning_.piece_overhead;
        if (until_search > 0 && chains->cost * chains->threads < static_cast<double>(close_fit))
            return std::move(*chains);
    }

    // 2. Otherwise they have to beat a long turn.
    brief.extent = tighten_extent();
    LongTurn turn =
        long_turn_that_fits(rounds_of_long_turn(errand, brief), errand.quiet_rounds < errand.rounds, brief);
    if (chains && until_search > 0 && chains->cost <= turn.cost) return std::move(*chains);

    // 3. Now and then it looks for jams.
    if (until_search <= 0) {
        const bool can_search =
            turn.rounds % kDirections == 0 && shop_.has_room_for(2 * turn.workspace_words(true));
        if (can_search) turn.search = LongTurn::Search::PairsAndChanges;
        jams_.begin_search(chains ? std::min(chains->cost, turn.cost) : turn.cost, tiles,
                           rounds_played_ + turn.rounds);
    }
    return turn;
}

std::optional<Chains> Planner::try_chains(const Errand& errand, const Brief& brief) {
    const bool job_lasts = rounds_played_ >= tuning_.lasting_job && errand.rounds >= tuning_.shortest_plan;
    const Int most_tiles = std::min(
        tuning_.most_packed, job_lasts ? tuning_.most_packed : tuning_.most_packed_at_first * brief.threads);
    std::optional<Chains> plan = plan_chains(pairs_.boxes(), slack_, most_tiles, brief);
    if (!plan) return std::nullopt;

    // Under a tight limit, most of what is left is kept for the grove to grow into.
    constexpr Int kPartOfTheRoom = 4;
    const bool takes_census = errand.quiet_rounds < plan->rounds;
    const Int words = plan->workspace_words(false);
    // The narrow links of many threads need several times their tiles, to be transposed in.
    const Int most_bits = most_tiles + (plan->threads - 1) * tuning_.largest_piece;
    if (words * kWordBits > most_bits || !shop_.has_room_for(kPartOfTheRoom * words)) return std::nullopt;
    plan->rounds = std::min(plan->rounds, errand.rounds);
    if (takes_census) {
        const Int prompt = rounds_within(kLongestWaitForFigures, plan->tiles, plan->threads, brief.lanes());
        plan->rounds = std::min(plan->rounds, errand.quiet_rounds + std::max<Int>(prompt, 1));
    }
    return plan;
}

// Where memory is short it has fewer threads, and then smaller pieces.
LongTurn Planner::long_turn_that_fits(Int rounds, bool takes_census, const Brief& brief) {
    constexpr Int kSmallestPiece = Int{1} << 20;
    Tuning tuning = tuning_;
    const auto fits = [&](const LongTurn& turn) {
        constexpr Int kMostGrowth = 9;  // a block and the eight around it
        // Threads take only half of the room, or a job could fail on many that fits on one.
        const Int words = turn.workspace_words(takes_census) * (turn.threads > 1 ? 2 : 1);
        if (shop_.has_room_for(words, kMostGrowth * shop_.bits.bytes())) return true;
        Int cover = 0;
        for (const Piece& piece : turn.pieces) cover += shop_.bits.bytes_to_cover(piece.own);
        return shop_.has_room_for(words, cover + cover / 4);  // the shelves grow too
    };
    for (int threads = brief.threads;;) {
        LongTurn turn = plan_long_turn(pairs(), rounds, {brief.extent, threads, tuning, brief.resources});
        const bool can_shrink = turn.threads > 1 || tuning.largest_piece > kSmallestPiece;
        if (!can_shrink || fits(turn)) return turn;
        if (turn.threads == 1) tuning.largest_piece /= 2;
        threads = std::max(turn.threads / 2, 1);
    }
}

// A turn is also shorter where its margins would take more memory than the elves do.
// The last rounds of an errand are shared out evenly.
Int Planner::rounds_of_long_turn(const Errand& errand, const Brief& brief) {
    constexpr Int kFreeBytes = Int{8} << 20, kLastTurns = 3;
    Int rounds = prompt_turn(total_area(pairs()), brief);
    for (; shorter_turn(rounds, tuning_) < rounds; rounds = shorter_turn(rounds, tuning_)) {
        const Int bytes = bytes_to_cover(std::min(rounds, errand.rounds));
        if (bytes <= kFreeBytes + shop_.bits.bytes() / 2 && shop_.has_room_for(0, 2 * bytes)) break;
    }
    return errand.rounds >= kLastTurns * rounds ? rounds
                                                : divide_up(errand.rounds, divide_up(errand.rounds, rounds));
}

// An estimate of the new blocks within `margin` of the unrest, from a sample of its boxes. Only many small
// boxes can need far more blocks than they have, so a box is clipped to about a block.
Int Planner::bytes_to_cover(Int margin) {
    constexpr Int kSample = 61;  // a prime, so as not to fall in step with a pattern
    const Int count = std::ssize(pairs()), taken = std::min(count, kSample);
    Int bytes = 0;
    for (Int i = 0; i < taken; ++i) {
        const Box box = pairs()[to_size(i * count / taken)];
        bytes +=
            shop_.bits.bytes_to_cover((box & Box::of({box.left, box.top}).grown(kBlockSide)).grown(margin));
    }
    return bytes / taken * count;
}

Brief Planner::brief_for(std::span<const Box> unrest, const Errand& errand) {
    const Int tiles = total_area(unrest) + std::ssize(unrest) * tuning_.piece_overhead;
    const double rounds = static_cast<double>(errand.rounds) + tuning_.packing_rounds;
    const double worth_starting =
        static_cast<double>(tiles) * rounds / static_cast<double>(tuning_.least_work);
    const Int wanted = std::min(tiles / tuning_.least_share,
                                static_cast<Int>(std::min<double>(worth_starting, pace_.most_threads())));
    return {extent_, shop_.resources.team->most_members(wanted), tuning_, shop_.resources, errand.rounds};
}

Box Planner::tighten_extent() {
    if (!std::exchange(extent_is_tight_, true)) extent_ = shop_.bits.bounds();
    return extent_;
}

void Planner::extend_to(Box ground) {
    if (!is_within_limits(extent_ | ground)) tighten_extent();
    check_size(extent_ | ground);
    extent_is_tight_ = extent_is_tight_ && extent_.contains(ground);
    extent_ = extent_ | ground;
}

void Planner::learn(const Chains& plan, Int rounds) {
    rounds_played_ += rounds;
    std::swap(pairs_, shop_.findings().pairs);
    jams_.forget();
    constexpr Int kLongPlan = 3;  // times the shortest
    const Int wanted = tuning_.shortest_plan * plan.threads;
    if (rounds < std::min(plan.rounds, wanted)) slack_ += 1 + slack_ / 4;
    if (rounds > kLongPlan * wanted) slack_ -= 1 + slack_ / 8;
    slack_ = std::clamp(slack_, tuning_.least_slack, tuning_.most_slack);
}

void Planner::learn(const LongTurn& plan, Int rounds) {
    rounds_played_ += rounds;
    std::swap(pairs_, shop_.findings().pairs);
    if (plan.jams_sleep()) pairs_.forget();
    slack_ = std::max(slack_ - slack_ / 4, tuning_.least_slack);  // or chains might never look cheap again
    jams_.learn(plan, shop_.findings().changes, pairs(), rounds_played_);
}

}  // namespace grove::detail
