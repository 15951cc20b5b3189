#include "options/arguments.hpp"

#include <CLI/CLI.hpp>
#include <utility>

#include "options/commands.hpp"

namespace grove::cli {
namespace {

bool is_option(const std::string& word) { return word.size() > 1 && word.starts_with('-'); }

// Puts the command first. It may be left out, or follow some options.
const CommandInfo& lead_with_command(std::vector<std::string>& words) {
    const std::string& first = words.front();
    const auto end = first.starts_with("--") ? std::ranges::find(words, "--") : words.begin() + 1;
    if (const auto word = std::find_if(words.begin(), end, find_command); word != end) {
        std::rotate(words.begin(), word, word + 1);
    } else {
        std::error_code unreadable;
        const auto meant =
            first.find_first_of("-./") == std::string::npos ? command_like(first) : std::nullopt;
        if (meant && !std::filesystem::exists(first, unreadable))
            throw UsageError("there is no command or file '" + first + "'; did you mean " + *meant + "?");
        words.insert(words.begin(), commands().front().name);
    }
    return *find_command(words.front());
}

CLI::App* add_command(CLI::App& app, const CommandInfo& command) {
    return app.add_subcommand(command.name, command.summary)
        ->footer(std::string("Example: ") + command.example);
}

std::string overview(CLI::App& app) {
    std::string examples;
    for (const CommandInfo& command : commands()) {
        add_command(app, command)->group("Commands");
        examples += "  " + std::string(command.example) + "\n";
    }
    app.footer("Examples:\n" + examples +
               "\nExit status: 0 done, 1 bad input, failed I/O or no verdict, 2 bad usage, "
               "3 a limit was reached, 4 check or diff found a fault.");
    return app.help();
}

void check_inputs(const CLI::App& app, const CommandInfo& command, Arguments& arguments) {
    Inputs& inputs = arguments.inputs;
    for (std::string& file : inputs.files) std::erase(file, kWholeWord);
    std::erase(arguments.printout, kWholeWord);
    if (app.get_option_no_throw("--seed") == nullptr) return;

    const bool generated = !inputs.sizes.empty(), compares = arguments.command == "diff";
    if (compares && generated && arguments.printout.empty() && !inputs.files.empty())
        arguments.printout = std::exchange(inputs.files, {}).front();
    if (generated && !inputs.files.empty())
        throw CLI::ParseError("give files or --generate, but not both", 2);
    const bool checks = arguments.command == "check";
    if (checks && arguments.solver.empty())
        throw CLI::ParseError("give your solver's command after --, as in: grove check -- ./my-solver", 2);
    if (inputs.count() == 0 && !checks)
        throw CLI::ParseError("name a FILE, - for standard input, or --generate SIZE", 2);
    if (!generated && app.count("--density") + app.count("--seed") > 0)
        throw CLI::ParseError("--density and --seed need --generate", 2);
    if (inputs.count() > 1 && !command.takes_many_maps)
        throw CLI::ParseError("only solve, run and check take lists and ranges", 2);
    if (compares && arguments.printout.empty())
        throw CLI::ParseError("name the file that your solver printed", 2);
}

void note_options_to_resume(const CLI::App& app, Arguments& arguments) {
    constexpr std::array kOfTheFirstInput{"--format",   "--start-round", "--overwrite",
                                          "--generate", "--density",     "--seed"};
    for (const CLI::Option* option : app.parse_order()) {
        const std::string name = option->get_name();
        if (option->get_positional() || std::ranges::count(kOfTheFirstInput, name) > 0) continue;
        std::vector<std::string>& words = arguments.options_to_resume.emplace_back(1, name);
        if (option->get_expected_min() > 0)
            std::erase(words.emplace_back(option->results().back()), kWholeWord);
    }
}

}  // namespace

// Declaring options takes about as long as solving a puzzle input. So only those of the chosen command are
// declared, and none where there are only files.
Arguments parse_arguments(std::vector<std::string> words) {
    Arguments arguments;
    if (words.empty()) throw UsageError("name a map to solve; see grove --help");
    if (words.front() == "--complete") {
        arguments.text_to_print = completions_of(std::span(words).subspan(1));
        return arguments;
    }
    const bool wants_overview =
        words == std::vector<std::string>{"help"} || words.front() == "--help" || words.front() == "-h";
    const CommandInfo& command = wants_overview ? commands().front() : lead_with_command(words);
    const bool checks = command.name == std::string_view("check");
    if (const auto dashes = std::ranges::find(words, "--"); checks && dashes != words.end()) {
        arguments.solver.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    if (command.takes_many_maps && !checks && words.size() > 1 && std::ranges::none_of(words, is_option) &&
        !wants_overview) {
        arguments.command = command.name;
        arguments.inputs.files.assign(words.begin() + 1, words.end());
        return arguments;
    }

    CLI::App app(
        "grove solves \"Unstable Diffusion\" (Advent of Code 2022, day 23), exactly and at any size.",
        "grove");
    app.get_formatter()->column_width(36);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    if (wants_overview) {
        arguments.text_to_print = overview(app);
        return arguments;
    }

    CLI::App& chosen = *add_command(app, command);
    chosen.set_version_flag("--version", "grove " + std::string(version()));
    command.declare(chosen, arguments);
    for (std::string& word : words) {
        if (word.starts_with('[')) word += kWholeWord;
    }
    try {
        // CLI11 would take a file that is named like the command for the command again,
        // if its parent did the parsing.
        std::vector<std::string> reversed(words.rbegin(), words.rend() - 1);
        chosen.parse(reversed);
        arguments.command = command.name;
        check_inputs(chosen, command, arguments);
        note_options_to_resume(chosen, arguments);
    } catch (const CLI::CallForHelp&) {
        arguments.text_to_print = chosen.help("grove");
    } catch (const CLI::CallForVersion& call) {
        arguments.text_to_print = std::string(call.what()) + "\n";
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> strays = chosen.remaining();
        const auto stray = std::ranges::find_if(strays, [](const std::string& word) { return word != "--"; });
        throw UsageError((stray != strays.end() ? describe_stray_word(*stray, command) : error.what()) +
                         "; see grove help " + command.name);
    }
    if (arguments.command != "help") return arguments;
    if (find_command(arguments.help_topic) == nullptr) {
        const auto meant = command_like(arguments.help_topic);
        throw UsageError("there is no command '" + arguments.help_topic + "'; " +
                         (meant ? "did you mean " + *meant + "?" : "see grove help"));
    }
    return parse_arguments({arguments.help_topic, "--help"});
}

}  // namespace grove::cli
