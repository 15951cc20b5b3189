// A plan whose pieces stay packed for many turns. A *chain* is sheets of one size, its *links*, from west
// to east. After each turn a link takes its halos from its neighbours, and looks at its *rim*: the edge that
// lies in still ground, as deep as unrest can spread in a turn. The plan ends when unrest has reached one.
//
//     +-- link A ----------------------------+
//     | rim                           : halo |
//     |    slack          +-----------:------+------- link B --+
//     |      :::::::::::::|:: own ::::::of A:|::::        rim  |
//     |     ::: unrest :::|:: of A ::::::::::|::::::::         |      Each link's halo is the
//     +-------------------+-----------:------+::::::::::       |      other's own ground.
//                         | halo of B : own of B   :::::       |
//                         +-----------:------------------------+
#pragma once

#include <optional>

#include "engine/brief.hpp"
#include "engine/shape.hpp"
#include "engine/workshop.hpp"

namespace grove::detail {

struct Link {
    Piece piece;  // as far as the strips of its shape go
    Shape shape;
    Box inside{};                                 // of a level sheet: the ground within its rim
    bool joins_west = false, joins_east = false;  // the link before it in the plan, and the one after it

    // Calls `visit(box)` for what its strips have of `ground`: at once if they are level, and else for each.
    template <class Visit>
    void for_each_box_of(Box ground, Visit visit) const {
        if (shape.is_level) return visit(ground);
        for (Int i = 0; i < shape.strip_count; ++i) visit(ground & shape.ground_of(i));
    }
};

struct Chains {
    Counted<Link> links;
    Int turn_rounds;
    Int rounds;  // at most
    int threads;
    double cost = 0;
    Int tiles = 0;  // in all of the sheets

    [[nodiscard]] Int workspace_words(bool takes_census) const;
};

// `pairs` holds every two neighbours, and is put in another order. They may spread by `slack` before they
// reach a rim. There is no plan if the sheets would hold more than `most_tiles`.
std::optional<Chains> plan_chains(std::span<Box> pairs, Int slack, Int most_tiles, const Brief& brief);

class Pace;
Outcome play(const Chains& plan, Int rounds_before, Workshop& shop, Pace& pace);

}  // namespace grove::detail
