#include "jobs/checkpoint.hpp"

#include "console/signals.hpp"
#include "jobs/paths.hpp"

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

Checkpoint::Checkpoint(const Arguments& arguments)
    : arguments_(arguments),
      path_(checked_path()),
      output_(path_, arguments.options.stop),
      claim_(output_.file()) {
    std::error_code unreadable;
    const bool holds_work = fs::is_regular_file(path_, unreadable) && !fs::is_empty(path_, unreadable);
    if (holds_work && !arguments_.overwrite && !is_input(path_, arguments_)) {
        throw UsageError(path_ +
                         " already holds a checkpoint; add --overwrite to start again, or go on with: " +
                         resume_command());
    }
}

std::string Checkpoint::checked_path() const {
    std::string path = arguments_.checkpoint.value();
    if (!keeps_round(input_format(path)))
        throw UsageError(path + ": a checkpoint is a .pbm or an .rle; text does not always keep the round");
    return path;
}

void Checkpoint::check_size_for(const Grove& grove) const {
    refuse_vast_file(grove, output_, input_format(path_));
}

// The last checkpoint is written after a signal. So the first one stops it only if it has to wait on a pipe.
void Checkpoint::save(const Grove& grove) {
    tried_at_ = Clock::now();
    if (saved_round_ == grove.round()) return;
    write(grove, output_, input_format(path_), {.stop = second_interrupt()});
    output_.commit();
    saved_round_ = grove.round();
    tried_at_ = Clock::now();
}

bool Checkpoint::is_due() const {
    constexpr double kUsualSeconds = 60;
    return seconds_since(tried_at_) >= arguments_.checkpoint_seconds.value_or(kUsualSeconds);
}

std::string Checkpoint::resume_command(std::string_view reached, std::optional<Int> last_round) const {
    const std::string path = arguments_.checkpoint.value();
    std::string command =
        "grove " + arguments_.command + " " + shell_word(path.starts_with('-') ? "./" + path : path);
    for (std::vector<std::string> option : arguments_.options_to_resume) {
        if (option.front() == "--rounds" && last_round) option = {"--to-round", std::to_string(*last_round)};
        if (option.front() == reached) continue;
        for (const std::string& word : option) command += " " + shell_word(word);
    }
    return command;
}

}  // namespace grove::cli
