#include "maps.hpp"

namespace grove::testing {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

Points points_of(std::string_view text, Point corner) {
    Points points;
    Point at = corner;
    for (const char c : text) {
        if (c == '#') points.push_back(at);
        at = c == '\n' ? Point{corner.x, at.y + 1} : Point{at.x + 1, at.y};
    }
    return sorted(points);
}

Points points_of(const Grove& grove) { return sorted({grove.begin(), grove.end()}); }

Points random_points(Box box, Int percent, Int seed) {
    Dice dice(seed);
    Points points;
    for (Int x = box.left; x < box.right; ++x) {
        for (Int y = box.top; y < box.bottom; ++y) {
            if (dice.between(0, 99) < percent) points.push_back({x, y});
        }
    }
    return points;
}

Points sorted(Points points) {
    std::sort(points.begin(), points.end());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

Reference reference_of(const Grove& grove) { return {points_of(grove), grove.round()}; }

AssertionResult same_state(const Grove& grove, const Reference& reference) {
    if (grove.round() != reference.round)
        return AssertionFailure() << "round " << grove.round() << ", not " << reference.round;
    const Points ours = points_of(grove), theirs = sorted(reference.elves);
    Points differences;
    std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                  std::back_inserter(differences));
    if (!differences.empty()) {
        return AssertionFailure() << differences.size() << " tiles differ after round " << grove.round()
                                  << ", such as (" << differences[0].x << ", " << differences[0].y << ")";
    }
    if (grove.elves() != std::ssize(theirs)) return AssertionFailure() << "wrong count " << grove.elves();
    return grove.bounds() == reference.bounds() ? AssertionSuccess() : AssertionFailure() << "wrong bounds";
}

Grove random_grove(Dice& dice) {
    const Point corner{dice.between(-300, 300), dice.between(-300, 300)};
    const Box box{corner.x, corner.y, corner.x + dice.between(1, 200), corner.y + dice.between(1, 24)};
    const Int percent = dice.between(1, 100);
    Grove grove(random_points(box, percent, dice.between(0, 1000)));
    grove.set(corner);
    grove.set_round(dice.between(0, 1000));
    return grove;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

AssertionResult contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return AssertionSuccess();
    return AssertionFailure() << "no \"" << part << "\" in: " << text;
}

std::vector<std::string> EveryKernel::available() {
    std::vector<std::string> names;
    for (const KernelInfo& kernel : kernels()) {
        if (kernel.available) names.push_back(kernel.name);
    }
    return names;
}

}  // namespace grove::testing
