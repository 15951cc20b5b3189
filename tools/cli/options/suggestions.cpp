#include "options/commands.hpp"

#include <CLI/CLI.hpp>

namespace grove::cli {
namespace {

// A slip is a letter added, lost or changed, or two that are swapped.
bool within_slips(std::string_view a, std::string_view b, int slips) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) a.remove_prefix(1), b.remove_prefix(1);
    if (a.empty() || b.empty()) return std::ssize(a) + std::ssize(b) <= slips;
    if (slips-- == 0) return false;
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
    return within_slips(a.substr(1), b.substr(1), slips) || within_slips(a.substr(1), b, slips) ||
           within_slips(a, b.substr(1), slips) || (swapped && within_slips(a.substr(2), b.substr(2), slips));
}

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& names) {
    for (const int slips : {1, 2}) {
        for (const std::string& name : names) {
            if (std::ssize(name) > std::ptrdiff_t{2} * slips && within_slips(word, name, slips)) return name;
        }
    }
    return std::nullopt;
}

std::vector<std::string> options_of(const CommandInfo& command) {
    CLI::App app;
    Arguments unused;
    command.declare(app, unused);
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
        for (const std::string& name : option->get_snames()) names.push_back("-" + name);
    }
    return names;
}

}  // namespace

std::optional<std::string> command_like(std::string_view word) {
    std::vector<std::string> names;
    for (const CommandInfo& command : commands()) names.emplace_back(command.name);
    return nearest(word, names);
}

std::string describe_stray_word(const std::string& word, const CommandInfo& command) {
    if (word.size() < 2 || !word.starts_with('-')) return "unexpected argument " + word;
    const std::string option = word.substr(0, word.find('='));
    std::string owners;
    for (const CommandInfo& other : commands()) {
        if (std::ranges::count(options_of(other), option) > 0)
            owners.append(owners.empty() ? "" : ", ").append(other.name);
    }
    if (!owners.empty()) return option + " is not an option of " + command.name + ", but of " + owners;
    const auto meant = option.size() > 2 ? nearest(option, options_of(command)) : std::nullopt;
    return "unknown option " + option + (meant ? " (did you mean " + *meant + "?)" : "");
}

}  // namespace grove::cli
