#include <CLI/CLI.hpp>

#include "options/commands.hpp"

namespace grove::cli {
namespace {

struct Choices {
    std::vector<std::string> words{};
    bool files = false;
};

Choices values_of(const CLI::Option& option) {
    const std::string type = option.get_type_name();
    Choices choices{.files = type == "FILE" || type == "PATH"};
    if (option.check_lname("kernel")) {
        for (const KernelInfo& kernel : kernels()) {
            if (kernel.available) choices.words.push_back(kernel.name);
        }
    } else if (type.find('|') != std::string::npos && type != "WxH|N") {
        std::istringstream names(type);
        for (std::string name; std::getline(names, name, '|');) choices.words.push_back(name);
    }
    return choices;
}

Choices choices_after(std::span<const std::string> before, const std::string& word) {
    const CommandInfo* named = before.empty() ? nullptr : find_command(before.front());
    const CommandInfo& command = named != nullptr ? *named : commands().front();
    if (std::ranges::count(before, "--") > 0) return {.files = true};

    CLI::App app;
    Arguments unused;
    command.declare(app, unused);
    const bool follows_option = !before.empty() && before.back().starts_with('-');
    const CLI::Option* last = follows_option ? app.get_option_no_throw(before.back()) : nullptr;
    if (last != nullptr && last->get_expected_min() > 0) return values_of(*last);

    const bool wants_topic = command.name == std::string_view("help");
    Choices choices{.files = !wants_topic && !word.starts_with('-')};
    if (word.starts_with('-')) {
        for (const CLI::Option* option : app.get_options()) {
            for (const std::string& name : option->get_lnames()) choices.words.push_back("--" + name);
        }
        choices.words.emplace_back("--version");
    } else if (before.empty() || wants_topic) {
        for (const CommandInfo& each : commands()) choices.words.emplace_back(each.name);
    }
    return choices;
}

}  // namespace

std::string completions_of(std::span<const std::string> words) {
    const std::string word = words.empty() ? "" : words.back();
    const auto before = words.first(words.size() - (words.empty() ? 0 : 1));
    if (!before.empty() && before.front() == "check" && std::ranges::find(before, "--") == before.end() - 1)
        return "programs\n";
    const Choices choices = choices_after(before, word);
    std::string lines = choices.files ? "files\n" : "no files\n";
    for (const std::string& choice : choices.words) lines += choice.starts_with(word) ? choice + "\n" : "";
    return lines;
}

}  // namespace grove::cli
