// The CSV of `--stats`. Each row goes out at once, and a resumed run goes on where its file left off.
#pragma once

#include <string>

#include "grove/grove.hpp"

namespace grove::cli {

class Stats {
public:
    Stats(const std::string& path, std::stop_token stop)
        : output_(path, std::move(stop), Output::Mode::Append) {}

    void add(const Snapshot& snapshot, const Schedule& schedule);

    [[nodiscard]] const Output& output() const { return output_; }

private:
    // Cuts the file back to the rows that lead up to `start`. Returns whether those are all that it needs.
    bool keep_earlier_rows(const Snapshot& start, const Schedule& schedule);

    Output output_;
    bool started_ = false;
};

}  // namespace grove::cli
