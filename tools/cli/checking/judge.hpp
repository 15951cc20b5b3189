// Following a printout under all interpretations at once, and choosing the one to report.
#pragma once

#include <deque>

#include "checking/interpretation.hpp"
#include "checking/right_run.hpp"

namespace grove::cli {

// A map that is not the right one.
struct Failure {
    Interpretation interpretation;  // as it was before that map
    std::shared_ptr<Sighting> sighting;
    Int round = 0;
    bool round_is_known = true;

    [[nodiscard]] const PrintedMap& map() const { return sighting->turned(interpretation.axes); }
};

using MapsAndRounds = std::vector<std::pair<const PrintedMap*, Int>>;

class Judge {
public:
    // With `only_round`, there is one map, and it is of that round.
    Judge(RightRun& right, std::optional<Int> only_round);

    // Returns whether it wants another. After a failure it takes a few more, to test a diagnosis on.
    bool take(PrintedMap map);

    [[nodiscard]] Int maps() const { return maps_; }

    // The plainest under which all maps so far agree.
    [[nodiscard]] const Interpretation* agreement() const;

    // If there is no agreement:
    // the failures of the interpretations that may be the intended one, the likeliest first.
    [[nodiscard]] std::vector<Failure> likely_failures() const;

    // The map that failed, and those that follow it in the same run.
    [[nodiscard]] MapsAndRounds maps_from(const Failure& failure) const;

private:
    using Match = Interpretation::Match;

    [[nodiscard]] Int last_round(const Interpretation& interpretation) const;
    [[nodiscard]] std::vector<Int> expected_rounds(const Interpretation& interpretation) const;
    std::optional<Match> match(const Interpretation& interpretation, std::span<const Int> rounds);
    std::optional<Int> search_ahead(std::span<const Interpretation> lost);
    void note_failure(const Interpretation& interpretation);
    [[nodiscard]] double credit(const Interpretation& interpretation) const;
    [[nodiscard]] double credit(const Failure& failure) const;

    RightRun& right_;
    std::optional<Int> only_round_;
    std::vector<Interpretation> standing_;
    std::vector<Failure> failures_;
    std::deque<std::shared_ptr<Sighting>> recent_;
    Int maps_ = 0, maps_since_failing_ = 0;
};

}  // namespace grove::cli
