// The commands, and the options of each.
#pragma once

#include <span>
#include <string_view>

#include "options/arguments.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace grove::cli {

struct CommandInfo {
    const char* name;
    const char* summary;
    const char* example;
    bool takes_many_maps;
    void (*declare)(CLI::App& app, Arguments& arguments);
};

// The first is the default.
std::span<const CommandInfo> commands();

// Null if there is none of that name.
const CommandInfo* find_command(std::string_view name);

// CLI11 would split a word such as [a,b] into a list. This mark, which no argument can hold, keeps it whole.
inline constexpr char kWholeWord = '\0';

}  // namespace grove::cli
