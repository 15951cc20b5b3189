// The command line, parsed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grove/pictures.hpp"

namespace grove::cli {

class Console;
struct Arguments;

// Returns the exit status.
using Command = int(const Arguments& arguments, Console& console);

struct Arguments {
    Command* command = nullptr;
    std::string command_name;
    std::string text_to_print;  // help or the version, in place of a command

    std::vector<std::string> files;
    Reading reading;
    Options options;
    bool json = false;
    bool timings = false;

    std::optional<Int> part;
    std::optional<Int> to_round;
    std::optional<std::string> output;
    std::optional<std::string> output_format;
    bool bare = false;

    std::optional<std::string> checkpoint;
    std::optional<double> checkpoint_seconds;
    bool overwrite = false;

    std::optional<std::string> stats;
    bool trace = false;
    std::optional<Int> every;
    std::optional<double> fps;
    std::optional<Int> pixels;

    RandomMap map;
    Int repeat = 5;

    // The options as they were given, less those that describe the first input.
    std::vector<std::vector<std::string>> options_to_resume;

    [[nodiscard]] Format format_of_output() const {
        return output_format ? format_named(*output_format) : grove::output_format(output.value_or("-"));
    }
};

// An input as messages name it.
inline std::string name_of(const std::string& file) { return file == "-" ? "<stdin>" : file; }

// Throws `UsageError`.
Arguments parse_arguments(std::vector<std::string> words);

}  // namespace grove::cli
