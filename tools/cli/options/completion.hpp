// What a shell offers for Tab. The scripts in `completions` only pass the words on.
#pragma once

#include <span>
#include <string>

namespace grove::cli {

// `words` follow the program's name, and the last is the one being typed. The first line is `files` if a file
// may stand there too, and otherwise `no files`. Each further line is a word that fits.
std::string completions_of(std::span<const std::string> words);

}  // namespace grove::cli
