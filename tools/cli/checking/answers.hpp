// Finding the two answers in whatever a solver prints.
#pragma once

#include <set>

#include "checking/mistakes.hpp"

namespace grove::cli {

struct Found {
    Answers answers;
    std::array<std::string, 2> lines;  // that they stand in
};

// A number after a label such as `Part 1` is that answer. Without labels, the answer is at the place in the
// output that has held the right one for every map so far.
class AnswerFinder {
public:
    // `right` lacks a part that is not being checked.
    [[nodiscard]] Found find(std::string_view output, const Answers& right) const;

    // From an output in which all was right.
    void learn(std::string_view output, const Answers& right);

    // From the first output that was wrong, so that the same places are read from then on.
    void settle_on(std::string_view output, const Answers& right);

private:
    // The words of a line, which of the lines with those words it is, and which of its numbers.
    using Place = std::tuple<std::string, Int, Int>;
    struct Number;

    static std::vector<Number> numbers_in(std::string_view output);
    [[nodiscard]] std::array<const Number*, 2> choose(const std::vector<Number>& numbers,
                                                      const Answers& right) const;

    std::array<std::set<Place>, 2> places_;
};

}  // namespace grove::cli
