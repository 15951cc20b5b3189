// The CSV of `--stats`. Each row goes out at once, and a resumed run goes on where its file left off.
#pragma once

#include <string>

#include "grove/grove.hpp"

namespace grove::cli {

class Stats {
public:
    Stats(const std::string& path, Schedule schedule, std::stop_token stop);

    void add(const Snapshot& snapshot);

    [[nodiscard]] const Output& output() const { return output_; }

private:
    // Cuts the file back to the rows that lead up to `start`. Returns whether those are all that it needs.
    bool keep_earlier_rows(const Snapshot& start);

    Output output_;
    Schedule schedule_;
    bool started_ = false;
};

}  // namespace grove::cli
