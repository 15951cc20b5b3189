// Finding the two answers in whatever a solver prints, by experiment.
//
// The solver is run on some *probes*, and on the first of them twice. A number that differs between those two
// runs is a timing, and one that is the same for all probes is the day or the year. The others *follow* the
// map, and only they can be answers:
//
// 1. A label such as `Part 1` claims the next of them in its line, if it stands alone. The last claim holds.
// 2. Without a claim, an answer is the last of them that is right on every probe.
// 3. If as many are then left as parts are, they are those parts in order.
//
// Where a step would pick one number and another is as likely, that answer is not found.
#pragma once

#include "mistakes.hpp"

namespace grove::checker {

struct Printed {
    std::string out, err;
};

struct Probe {
    Printed printed;
    std::array<Int, 2> right;
};

struct Found {
    Answers answers;
    std::array<std::string, 2> lines;  // that they stand in
};

// Where a number stands in any run's output.
struct Place {
    std::string kind;
    Int index = 0;  // among the numbers of that kind; from the end if negative
    Int count = 0;  // of those numbers, or 0 if it differs from map to map, as with a line for each round
};

class AnswerFinder {
public:
    AnswerFinder() = default;

    // The last probe is the first again. `asked` are the parts that the solver is said to print.
    AnswerFinder(std::span<const Probe> probes, std::array<bool, 2> asked);

    [[nodiscard]] bool follows_the_map() const { return follows_the_map_; }

    // Of the parts that `right` has.
    [[nodiscard]] Found find(const Printed& printed, const Answers& right) const;

private:
    bool follows_the_map_ = false;
    std::string Printed::*stream_ = &Printed::out;
    std::array<std::optional<Place>, 2> places_;
};

}  // namespace grove::checker
