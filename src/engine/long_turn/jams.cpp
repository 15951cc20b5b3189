#include "engine/long_turn/jams.hpp"

namespace grove::detail {

std::optional<std::span<const Box>> Jams::few_changes(Int rounds_left) {
    if (period_ == 0 || period_ > rounds_left || !changes_.is_known()) return std::nullopt;
    // Their margins will about double them.
    const auto tiles = static_cast<double>(2 * total_area(changes_.boxes()));
    if (tiles > tuning_.jam_share * static_cast<double>(tiles_awake_)) return std::nullopt;
    return changes_.boxes();
}

std::optional<LongTurn> Jams::plan_around_them(const Bitset& bits, const Brief& brief) {
    LongTurn plan = plan_around_jams(changes_.boxes(), period_, brief);
    if (plan.cost > tuning_.jam_share * cost_awake_ || !leaves_a_pair_asleep(plan, bits)) return std::nullopt;
    return plan;
}

// Such a pair is there again after the turn, which proves that the grove does not settle in it. The search
// goes on from the row in which it last found one, so all searches together cross a jam once.
bool Jams::leaves_a_pair_asleep(const LongTurn& plan, const Bitset& bits) {
    for (; !unsearched_.empty(); unsearched_.pop_back()) {
        Box& rest = unsearched_.back();
        const auto is_awake = [&](Box pairs) {
            rest.top = std::max(rest.top, word_floor(pairs.top));
            return std::ranges::any_of(plan.pieces,
                                       [&](const Piece& piece) { return !(piece.own & pairs).empty(); });
        };
        if (!bits.for_each_pair(rest, is_awake)) return true;
    }
    return false;
}

// Most groves have no jam that repeats itself, so searches become rare.
void Jams::begin_search(double cost, Int tiles, Int last_round) {
    constexpr Int kBackOff = 3;
    cost_awake_ = cost, tiles_awake_ = tiles, next_search_ = kBackOff * last_round;
}

void Jams::learn(const LongTurn& plan, Unrest& changes, std::span<const Box> pairs, Int rounds_played) {
    forget();
    if (!plan.finds_changes()) return;
    if (plan.jams_sleep()) {
        next_search_ = rounds_played;
    } else {
        unsearched_.assign(pairs.begin(), pairs.end());
    }
    std::swap(changes_, changes);
    period_ = plan.rounds;
}

}  // namespace grove::detail
