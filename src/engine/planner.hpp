// Deciding what to play next. The planner knows where the unrest is, and changes no tile.
#pragma once

#include <variant>

#include "engine/chains/chains.hpp"
#include "engine/chains/pace.hpp"
#include "engine/long_turn/jams.hpp"

namespace grove::detail {

using Plan = std::variant<Chains, LongTurn>;

// What the next plan is for, in rounds from now.
struct Errand {
    Int rounds;        // that it may play
    Int quiet_rounds;  // before the next one whose figures are wanted
};

// The longest turn over this much unrest after which a request to stop is still answered in time.
Int prompt_turn(Int tiles, const Brief& brief);

class Planner {
public:
    // `pairs` is what an earlier job has found, if anything.
    Planner(Box bounds, std::span<const Box> pairs, Workshop& shop, const Tuning& tuning);

    // None if the grove is still.
    std::optional<Plan> next_plan(const Errand& errand);

    // Takes over the leader's findings.
    void learn(const Chains& plan, Int rounds);
    void learn(const LongTurn& plan, Int rounds);

    // Throws `LimitError` if the grove could outgrow its limits on that ground.
    void extend_to(Box ground);

    // Empty if they are not known.
    [[nodiscard]] std::span<const Box> pairs() { return pairs_.boxes(); }
    [[nodiscard]] Pace& pace() { return pace_; }

private:
    [[nodiscard]] std::optional<LongTurn> let_jams_sleep(const Errand& errand);
    void search_for_pairs();
    [[nodiscard]] Plan play_all_unrest(const Errand& errand);
    [[nodiscard]] std::optional<Chains> try_chains(const Errand& errand, const Brief& brief);
    [[nodiscard]] LongTurn long_turn_that_fits(Int rounds, bool takes_census, const Brief& brief);
    [[nodiscard]] Int rounds_of_long_turn(const Errand& errand, const Brief& brief);
    [[nodiscard]] Int bytes_to_cover(Int margin);
    [[nodiscard]] Brief brief_for(std::span<const Box> unrest, const Errand& errand);
    Box tighten_extent();

    Workshop& shop_;
    const Tuning& tuning_;
    Box extent_;  // holds every elf, and may be too large
    bool extent_is_tight_ = true;
    Unrest pairs_;
    Jams jams_;
    Pace pace_;
    Int slack_;
    Int rounds_played_ = 0;
};

}  // namespace grove::detail
