// The CSV of `--stats`. Rows go out as soon as they are known,
// and a resumed run goes on where its file left off.
#pragma once

#include <string>

#include "grove/grove.hpp"

namespace grove::cli {

class Stats {
public:
    Stats(const std::string& path, std::stop_token stop)
        : output_(path, std::move(stop), Output::Mode::Append) {}

    void add(std::span<const Figures> rows, const Schedule& schedule);

    [[nodiscard]] const Output& output() const { return output_; }

private:
    // Cuts the file back to the rows that lead up to `start`. Returns whether those are all that it needs.
    bool keep_earlier_rows(const Figures& start, const Schedule& schedule);

    Output output_;
    bool started_ = false;
};

}  // namespace grove::cli
