// Playing rounds. Every function stops early, without an error, once the grove has settled.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "grove/options.hpp"
#include "grove/report.hpp"
#include "grove/state.hpp"

namespace grove {

/// Part 1 is read after this round.
inline constexpr Int kPart1Round = 10;

/// Plays `rounds` more rounds.
Report play(Grove& grove, Int rounds, const Options& options = {});

/// Plays until round `round` has been played.
Report play_to(Grove& grove, Int round, const Options& options = {});

/// Plays until no elf moves.
Report settle(Grove& grove, const Options& options = {});

struct Solution {
    std::optional<Int> part1;  ///< unknown for a grove that was already past round 10
    Int part2 = 0;
    Report report;
};

/// Both parts. Leaves the grove settled. `on_part1` is told that part as soon as it is known.
Solution solve(Grove& grove, const Options& options = {}, const std::function<void(Int)>& on_part1 = {});

/// A round, as `watch` shows it. The references last for the call.
struct Snapshot {
    Int round;
    const Grove& grove;
    const Grove& moved;  ///< the elves that moved in this round, where they stand now

    /// How many moved. Unknown in the first snapshot of a grove that is past round 0.
    [[nodiscard]] std::optional<Int> movers() const {
        const bool known = moved.elves() > 0 || round == 0 || round > grove.round();
        return known ? std::optional(moved.elves()) : std::nullopt;
    }
};

struct Schedule {
    Int every = 1;
    std::optional<Int> to_round{};  ///< until settled if empty
    Int from_round = 0;             ///< earlier rounds are played and not shown

    /// The first round after this one that is shown.
    [[nodiscard]] Int next_after(Int round) const {
        const Int step = std::min(every, kMaxRound + 1);
        const Int next = from_round > round ? from_round : (round / step + 1) * step;
        return std::min(next, to_round.value_or(next));
    }
};

/// Plays, and shows the start or `from_round`, every later round that is a multiple of `every`, and the last
/// round played. Needs memory for a copy of the unrest.
Report watch(Grove& grove, Schedule schedule, const std::function<void(const Snapshot&)>& show,
             const Options& options = {});

/// A round in numbers.
struct Figures {
    Int round = 0;
    std::optional<Int> moved;  ///< unknown at the start of a grove that is past round 0
    Box bounds;
    Int empty_tiles = 0;

    friend bool operator==(const Figures&, const Figures&) = default;
};

/// Plays, and gives the figures of the rounds that `watch` would show, at a small part of its cost. They come
/// in batches, always before a call of `progress` for a later round. `show` must not look at the grove.
Report history(Grove& grove, Schedule schedule, const std::function<void(std::span<const Figures>)>& show,
               const Options& options = {});

/// The same, all at once.
std::vector<Figures> history(Grove& grove, Schedule schedule = {}, const Options& options = {});

}  // namespace grove
