// What the user may have meant.
#pragma once

#include <optional>
#include <string>

#include "options/commands.hpp"

namespace grove::cli {

// The command that `word` is a slip of the fingers away from.
std::optional<std::string> command_like(std::string_view word);

// Says that a word is not an argument of this command, and what is near it.
std::string describe_stray_word(const std::string& word, const CommandInfo& command);

}  // namespace grove::cli
