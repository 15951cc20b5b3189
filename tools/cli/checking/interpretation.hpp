// A way to understand a printout: how its axes lie, and which round each map is of.
// A solver is blamed only when every such way has failed.
#pragma once

#include <memory>
#include <vector>

#include "checking/placing.hpp"

namespace grove::cli {

struct Axes {
    bool swapped = false, mirrored_x = false, mirrored_y = false;

    friend auto operator<=>(const Axes&, const Axes&) = default;
};

// A printed map, turned to our axes when that is first asked for.
class Sighting {
public:
    explicit Sighting(PrintedMap map);

    [[nodiscard]] const PrintedMap& printed() const { return turned_.front().second; }
    const PrintedMap& turned(Axes axes);

private:
    std::vector<std::pair<Axes, PrintedMap>> turned_;
};

struct Interpretation {
    enum class Headings { Above, Below, Ignored };

    // A map that has agreed.
    struct Match {
        std::shared_ptr<Sighting> sighting;  // kept only if it is a window
        Int round = 0;
        Point shift;
        Int index = 0;  // among the maps
    };

    // The plainest first. A large grove gets only those that cost little.
    static std::vector<Interpretation> all(bool is_small);

    // The round that its heading gives a map.
    [[nodiscard]] std::optional<Int> round_of(const PrintedMap& map) const;

    void accept(const Match& match, const PrintedMap& map, Int start_round);

    // One stray number, such as the answer to part 1, is no heading.
    [[nodiscard]] bool ignores_headings() const { return 2 * headings_ignored > maps; }

    // What it has had to assume, in words.
    [[nodiscard]] std::vector<std::string> assumptions() const;

    // The more maps it explains with the fewer assumptions, the more it is believed.
    [[nodiscard]] double credit(bool is_tiny) const;

    Axes axes;
    Headings headings = Headings::Above;
    Int offset = 0;  // from a heading to the true round
    bool may_show_start = true;

    Int maps = 0;
    std::optional<Match> last{}, first_window{};
    Int gap = 1;  // between the last two rounds
    bool gap_is_known = false, just_repeated = false;
    bool used_headings = false, skips = false, restarts = false;
    Int repeats = 0, headings_ignored = 0;
};

}  // namespace grove::cli
