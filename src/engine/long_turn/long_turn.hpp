// A plan in which each piece is packed, played for one turn and unpacked.
// It needs little memory, and serves for unrest of any size and shape.
#pragma once

#include "engine/brief.hpp"
#include "engine/piece.hpp"
#include "engine/workshop.hpp"

namespace grove::detail {

struct LongTurn {
    // What the pieces look for at the end.
    enum class Search { Pairs, PairsAndChanges, ChangesAroundJams };

    [[nodiscard]] bool finds_changes() const { return search != Search::Pairs; }
    [[nodiscard]] bool jams_sleep() const { return search == Search::ChangesAroundJams; }

    Counted<Piece> pieces;  // whose own grounds share no word
    Int rounds;
    int threads;
    Search search = Search::Pairs;
    double cost = 0;
    Int tiles = 0;  // in all of the sheets

    // A workspace has a sheet for each thread, and then a copy of every halo.
    Int sheet_words = 0, remembering_sheet_words = 0, halo_words = 0;
    [[nodiscard]] Int words_for_a_sheet(bool takes_census) const {
        return takes_census || finds_changes() ? remembering_sheet_words : sheet_words;
    }
    [[nodiscard]] Int workspace_words(bool takes_census) const {
        return threads * words_for_a_sheet(takes_census) + halo_words;
    }
};

// `pairs` holds every two neighbours.
// The own grounds hold every tile that can change, or be in a pair, in the turn.
LongTurn plan_long_turn(std::span<const Box> pairs, Int rounds, const Brief& brief);

// The same, where `changes` holds every tile that is not as it was `rounds` ago.
LongTurn plan_around_jams(std::span<const Box> changes, Int rounds, const Brief& brief);

// Cuts each small piece down to where its elves can walk, so that a lone cluster needs few blocks.
void trim_to_the_elves(LongTurn& plan, Workshop& shop);

// The words for a copy of a piece's halo.
Int halo_words(const Piece& piece);

Outcome play(const LongTurn& plan, Int rounds_before, Workshop& shop);

}  // namespace grove::detail
