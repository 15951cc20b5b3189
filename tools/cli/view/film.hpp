// A run that can be wound either way.
// Rounds cannot be undone, so it keeps a few earlier groves to play on from.
#pragma once

#include <map>

#include "grove/grove.hpp"

namespace grove::cli {

class Film {
public:
    Film(Grove start, const Options& options);

    // As near to `round` as the start and the round of settling allow.
    void wind_to(Int round);

    [[nodiscard]] Snapshot now() const { return {round_, grove_, moved_}; }
    [[nodiscard]] bool has_settled() const { return round_ > grove_.round(); }

private:
    void keep_a_copy();

    const Options& options_;
    std::map<Int, Grove> kept_;  // by their round
    Int spacing_ = 16;
    Grove grove_, moved_;
    Int round_;
};

}  // namespace grove::cli
