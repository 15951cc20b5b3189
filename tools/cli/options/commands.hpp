// The commands, the options of each, and what a user may mean by a word.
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

// The command that `word` is a slip of the fingers away from.
std::optional<std::string> command_like(std::string_view word);

// Says that a word is not an argument of this command, and what is near it.
std::string describe_stray_word(const std::string& word, const CommandInfo& command);

// What a shell offers for Tab, after the program's name and `words`, of which the last is being typed. The
// first line says what else may stand there: `files`, `programs` or `no files`. Words that fit follow.
std::string completions_of(std::span<const std::string> words);

}  // namespace grove::cli
