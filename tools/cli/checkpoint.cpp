#include "checkpoint.hpp"

namespace grove::cli {
namespace {

namespace fs = std::filesystem;

std::string replace_all(std::string_view text, char special, std::string_view replacement) {
    std::string result;
    for (const char c : text) result += c == special ? replacement : std::string_view(&c, 1);
    return result;
}

std::string shell_word(const std::string& word) {
    constexpr std::string_view kPlain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@";
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
    if (printable(word) == word) return "'" + replace_all(word, '\'', "'\\''") + "'";
    return "$'" + printable(replace_all(replace_all(word, '\\', "\\\\"), '\'', "\\'")) + "'";
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
    if (a == "-" || b == "-") return false;
    std::error_code unreadable;
    if (fs::equivalent(a, b, unreadable)) return true;
    const fs::path place = fs::weakly_canonical(fs::absolute(a), unreadable);
    return !unreadable && place == fs::weakly_canonical(fs::absolute(b), unreadable);
}

Checkpoint::Checkpoint(const Arguments& arguments)
    : arguments_(arguments), path_(checked_path()), output_(path_, arguments.options.stop) {}

std::string Checkpoint::checked_path() const {
    std::string path = arguments_.checkpoint.value();
    if (!keeps_round(input_format(path)))
        throw UsageError(path + ": a checkpoint is a .pbm or an .rle; text keeps no round");

    std::error_code unreadable;
    const bool holds_work = fs::is_regular_file(path, unreadable) && !fs::is_empty(path, unreadable);
    if (holds_work && !arguments_.overwrite && !same_file(path, arguments_.files.front())) {
        throw UsageError(path +
                         " already holds a checkpoint; add --overwrite to start again, or go on with: " +
                         resume_command());
    }
    return path;
}

// Deaf to a stop, unless it has to wait on a pipe: the last checkpoint is written after the signal.
void Checkpoint::save(const Grove& grove) {
    if (saved_round_ != grove.round()) {
        write(grove, output_, input_format(path_));
        output_.commit();
    }
    saved_round_ = grove.round();
    saved_at_ = Clock::now();
}

void Checkpoint::save_if_due(const Grove& grove) {
    constexpr double kUsualSeconds = 60;
    if (seconds_since(saved_at_) >= arguments_.checkpoint_seconds.value_or(kUsualSeconds)) save(grove);
}

std::string Checkpoint::resume_command(std::string_view reached) const {
    const std::string path = arguments_.checkpoint.value();
    std::string command =
        "grove " + arguments_.command_name + " " + shell_word(path.starts_with('-') ? "./" + path : path);
    for (const std::vector<std::string>& option : arguments_.options_to_resume) {
        if (option.front() == reached) continue;
        for (const std::string& word : option) command += " " + shell_word(word);
    }
    return command;
}

}  // namespace grove::cli
