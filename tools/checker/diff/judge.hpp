// Following a printout, map by map, until one is wrong.
//
// A *convention* says how the axes lie and which round each map is of. At first all are possible, and each
// map rules out those that it does not fit. The first maps must leave the one that then holds to the end.
#pragma once

#include "diff/placing.hpp"
#include "diff/right_run.hpp"

namespace grove::checker {

struct Convention {
    // The round that its heading gives a map.
    [[nodiscard]] std::optional<Int> round_of(const PrintedMap& map) const;

    // What it assumes, in words. Empty if nothing.
    [[nodiscard]] std::string assumptions() const;

    Axes axes;
    bool headings_are_below = false, counts_from_0 = false;

    // What the maps so far have shown.
    std::optional<Int> last_round{};
    Int stride = 0;  // between two maps, once that is known
    Point shift{};   // of the last
    bool has_headings = false, has_second_run = false;
};

struct WrongMap {
    PrintedMap map;  // in our axes
    Convention convention;
    Int round, last_right_round;
    Fit fit;
};

class Judge {
public:
    struct Settings {
        std::string name;                 // of the printout
        std::optional<Int> only_round{};  // of its single map
        bool is_window = false;
    };

    Judge(RightRun& right, Settings settings) : right_(right), settings_(std::move(settings)) {}

    // Returns the first wrong map, if there is one. Throws `InputError` where there can be no verdict.
    std::optional<WrongMap> read(const std::filesystem::path& printout, std::optional<Format> format);

    [[nodiscard]] Int maps_that_agree() const { return maps_; }
    [[nodiscard]] const Convention& convention() const { return possible_.front(); }

private:
    std::optional<WrongMap> take(PrintedMap printed);
    void list_conventions();
    [[nodiscard]] std::vector<Int> rounds_for(const Convention& convention) const;
    [[nodiscard]] std::optional<Convention> if_it_is(const Grove& right, Convention convention) const;
    [[nodiscard]] std::vector<Convention> look_further();
    WrongMap blame();
    [[noreturn]] void refuse(const std::string& cause) const;
    [[nodiscard]] const PrintedMap& map() const { return by_axes_.at({}); }

    RightRun& right_;
    Settings settings_;
    std::vector<Convention> possible_;    // the plainest first
    std::map<Axes, PrintedMap> by_axes_;  // the map at hand
    Int maps_ = 0;
    bool has_searched_all_ = false;  // the rounds, for that map
};

struct Difference {
    Point tile;
    std::string ground;  // before, right and theirs, side by side
    std::string explanation;
    std::optional<std::string> mistake;
};

Difference difference_in(const WrongMap& wrong, bool is_window, RightRun& right_run);

}  // namespace grove::checker
