// Which well-known mistake gives the maps of a printout. `maps` always begins with the first that differs.
#pragma once

#include "checking/judge.hpp"
#include "checking/mistakes.hpp"

namespace grove::cli {

struct Diagnosis {
    std::string mistake;
    Point shift;  // of the first map
};

// Plays each of the wrong rules from the last state that agreed. A window is looked for at the `likely`
// shift.
std::optional<Diagnosis> replay_mistakes(const Grove& agreed, const MapsAndRounds& maps, Point likely,
                                         const std::stop_token& stop);

// Which of two rivals wins may depend on a hash table, so this mistake is also recognised without a replay.
bool rivals_win_throughout(Grove before, const MapsAndRounds& maps);

bool lacks_only_outer_elves(const Grove& right, const Placed& theirs);

// A board that loses elves looks like a window, until the others move as if the lost ones were not there.
bool window_was_all_they_had(const Failure& failure);

}  // namespace grove::cli
