// The command line, parsed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grove/pictures.hpp"
#include "options/inputs.hpp"

namespace grove::cli {

struct Arguments {
    std::string command;        // empty if there is only text to print
    std::string text_to_print;  // help or the version
    std::string help_topic;

    Inputs inputs;
    Reading reading;
    Options options;
    bool json = false;
    bool csv = false;
    bool timings = false;

    std::optional<Int> part;
    std::optional<Int> to_round, rounds;
    std::optional<std::string> output;
    std::optional<std::string> output_format;
    bool bare = false;

    std::optional<std::string> checkpoint;
    std::optional<double> checkpoint_seconds;
    bool overwrite = false;

    std::optional<std::string> stats;
    bool trace = false;
    std::optional<Int> every, from_round;

    std::optional<double> fps;
    std::optional<Int> pixels;
    std::optional<Box> crop;
    bool no_legend = false;

    Int repeat = 5;

    std::string printout;
    std::optional<Format> printout_format;
    bool window = false;

    std::vector<std::string> solver;  // its command
    std::optional<std::string> input_file;
    std::optional<double> timeout;

    // The options as they were given, less those that describe the first input.
    std::vector<std::vector<std::string>> options_to_resume;

    [[nodiscard]] Format format_of_output() const {
        return output_format ? format_named(*output_format) : grove::output_format(output.value_or("-"));
    }

    // Where a run of this grove ends, if not when it has settled.
    [[nodiscard]] std::optional<Int> last_round(const Grove& start) const {
        return rounds ? start.round() + *rounds : to_round;
    }
};

// Throws `UsageError`.
Arguments parse_arguments(std::vector<std::string> words);

}  // namespace grove::cli
