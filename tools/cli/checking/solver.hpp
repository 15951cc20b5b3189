// Running someone's program on a map, within bounds whatever it does.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "checking/stand_in.hpp"

namespace grove::cli {

struct Ran {
    enum class End { Exited, Crashed, TimedOut };

    End end = End::Exited;
    std::string how;       // in words, if it has not simply exited
    std::string out, err;  // of a long text only the start and the end
    double seconds = 0;
};

class Solver {
public:
    // `input_file` is a fixed name that it opens.
    Solver(std::vector<std::string> command, const std::optional<std::string>& input_file,
           std::stop_token stop);

    // Throws `IoError` if it cannot be started.
    Ran run(std::string_view map, double timeout);

    // It may have failed for want of an input.txt that is not there. Returns false if that cannot be the
    // cause.
    bool offer_fixed_files();
    void withdraw_fixed_files() { has_fixed_files_ = false; }

    // Those that it is given the map in, besides `{}` or standard input.
    [[nodiscard]] std::vector<std::string> fixed_files() const;
    [[nodiscard]] bool opens(const std::filesystem::path& file) const {
        return stand_in_.stands_in_for(file);
    }

private:
    std::vector<std::string> command_, command_in_stand_in_;
    std::stop_token stop_;
    StandIn stand_in_;
    bool takes_a_path_ = false, has_fixed_files_ = false;
};

}  // namespace grove::cli
