#include "options/arguments.hpp"

#include <CLI/CLI.hpp>
#include <array>
#include <limits>

#include "commands/commands.hpp"
#include "options/values.hpp"

namespace grove::cli {
namespace {

// Declares the options of one command.
class Declare {
public:
    Declare(CLI::App& app, Arguments& arguments) : app_(app), to_(arguments) {}

    void solve() {
        files("Maps to solve; - is standard input");
        value("--part", "1|2", to_.part, number_between<Int>(1, 2), "Compute only this part");
        checkpoints();
        playing();
    }

    void run() {
        one_file();
        to_round();
        output("Save the last state here; - is standard output", "text|rle|pbm");
        app_.add_flag("--bare", to_.bare, "Write a text map without the heading that holds its round");
        value("--stats", "FILE", to_.stats, file_name, "Write each round's figures as CSV");
        app_.add_flag("--trace", to_.trace, "Print the map after each round");
        every("Rounds between two lines of --stats or maps of --trace [1]");
        checkpoints();
        playing();
    }

    void generate() {
        const auto size = [&map = to_.map](std::string_view text) {
            const Point sides = map_size(text);
            map.height = sides.y;
            return sides.x;
        };
        value("--size", "WxH|N", to_.map.width, size, "Width and height in tiles")->required();
        value("--density", "SHARE", to_.map.density, number_between(0.0, 1.0),
              "The chance of an elf on a tile [0.5]");
        value("--seed", "N", to_.map.seed,
              number_between<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max()),
              "The same seed gives the same map [1]");
        output("Write the map here [standard output]", "text|rle|pbm");
        common();
    }

    void render() {
        one_file();
        output("A .gif of the run, or a .png of its end", "gif|png")->required();
        to_round();
        every("Rounds between two frames [enough for 100 to 200 frames]");
        value("--fps", "N", to_.fps, number_between(kMinFps, kMaxFps),
              "Frames a second [2 to 25, by their number]");
        value("--size", "PIXELS", to_.pixels, number_between(kMinPictureSize, kMaxPictureSize),
              "The longer side, at most [GIF 640, PNG 1024]");
        playing();
    }

    void bench() {
        one_file();
        to_round();
        value("--repeat", "N", to_.repeat, number_between<Int>(1, 10'000'000), "How often to do the job [5]");
        playing();
    }

    void kernels() { common(); }

private:
    static std::string file_name(std::string_view text) {
        if (text.empty()) throw UsageError("a file name");
        return std::string(text);
    }

    static std::string as_given(std::string_view text) { return std::string(text); }

    static Format map_format(std::string_view text) try {
        return format_named(text);
    } catch (const UsageError&) {
        throw UsageError("text, rle or pbm");
    }

    // `convert` throws a `UsageError` that says what it expected.
    template <class Target, class Convert>
    CLI::Option* value(const std::string& name, const std::string& type, Target& target, Convert convert,
                       const std::string& help) {
        const auto store = [name, &target, convert](const std::string& text) {
            try {
                target = convert(text);
            } catch (const UsageError& expected) {
                throw UsageError(name.substr(name.find("--")) + " takes " + expected.what() + ", not '" +
                                 text + "'");
            }
        };
        return app_.add_option_function<std::string>(name, store, help)->type_name(type);
    }

    // Taken from the leftovers, because CLI11 would split a name such as [a,b] into a list.
    void files(const std::string& help) {
        app_.allow_extras();
        app_.footer("Arguments:\n  FILE                            " + help);
    }
    void one_file() { files("The map or saved grove; - is standard input"); }

    void to_round() {
        value("--to-round", "N", to_.to_round, number_between<Int>(0, kMaxRound),
              "Stop after round N [when settled]");
    }
    void every(const std::string& help) {
        value("--every", "K", to_.every, number_between<Int>(1, kMaxRound), help);
    }

    CLI::Option* output(const std::string& help, const std::string& formats) {
        CLI::Option* option = value("-o,--output", "FILE", to_.output, file_name, help);
        value("--output-format", formats, to_.output_format, as_given, "The output's format [by extension]");
        return option;
    }

    void checkpoints() {
        value("--checkpoint", "FILE", to_.checkpoint, file_name,
              "Keep the state in this .pbm or .rle, to resume from");
        value("--checkpoint-every", "SECONDS", to_.checkpoint_seconds, number_between(0.0, 1e9),
              "Time between two checkpoints [60]");
        app_.add_flag("--overwrite", to_.overwrite, "Replace an existing checkpoint of another run");
    }

    void playing() {
        value("--format", "text|rle|pbm", to_.reading.format, map_format,
              "The input's format [by extension]");
        value("--start-round", "N", to_.reading.start_round, number_between<Int>(0, kMaxRound),
              "Rounds already played, if the file does not say");
        value("--max-rounds", "N", to_.options.max_rounds, number_between<Int>(0, kMaxRound),
              "Give up after round N [never]");
        app_.add_flag("--timings", to_.timings, "Show the time for reading, rounds and writing");
        common();
    }

    void common() {
        value("--max-memory", "SIZE", to_.options.max_memory, byte_count,
              "Such as 512M [what the machine or cgroup has left]");
        value("--kernel", "NAME", to_.options.kernel, as_given, "One of `grove kernels` [the fastest]");
        value("--threads", "N", to_.options.threads, number_between(1, kMaxThreads),
              "How many to use at most [the cores that the process may use]");
        app_.add_flag("--json", to_.json, "Print one JSON object a line");
    }

    CLI::App& app_;
    Arguments& to_;
};

enum class Files { None, One, Many };

struct Verb {
    std::string_view name;
    Files files;
    void (Declare::*declare)();
    Command* command;
    const char* summary;
    const char* example;
};

constexpr std::array kVerbs{
    Verb{"solve", Files::Many, &Declare::solve, solve_command, "Print both parts (the default command)",
         "grove input.txt"},
    Verb{"run", Files::One, &Declare::run, run_command, "Play rounds, report the state and save it",
         "grove run input.txt --to-round 100 -o saved.pbm"},
    Verb{"generate", Files::None, &Declare::generate, generate_command, "Write a random map",
         "grove generate --size 4096 | grove solve - --part 1"},
    Verb{"render", Files::One, &Declare::render, render_command,
         "Draw the run as a GIF, or one round as a PNG", "grove render input.txt -o elves.gif"},
    Verb{"bench", Files::One, &Declare::bench, bench_command, "Time a job in one process",
         "grove bench input.txt --repeat 200 --kernel avx2"},
    Verb{"kernels", Files::None, &Declare::kernels, kernels_command,
         "List the instruction sets in this build", "grove kernels"},
};

const Verb* find_verb(std::string_view word) {
    const auto* verb =
        std::find_if(kVerbs.begin(), kVerbs.end(), [&](const Verb& each) { return each.name == word; });
    return verb != kVerbs.end() ? verb : nullptr;
}

std::string overview() {
    std::string commands, examples;
    for (const Verb& verb : kVerbs) {
        commands +=
            "  " + std::string(verb.name) + std::string(10 - verb.name.size(), ' ') + verb.summary + "\n";
        examples += "  " + std::string(verb.example) + "\n";
    }
    return "grove solves \"Unstable Diffusion\" (Advent of Code 2022, day 23), exactly and at any size.\n\n"
           "Usage: grove FILE...\n       grove COMMAND [OPTIONS]\n       grove COMMAND --help\n       grove "
           "--version\n\n"
           "Commands:\n" +
           commands + "\nExamples:\n" + examples +
           "\nExit status: 0 done, 1 bad input or failed I/O, 2 bad usage, 3 a limit was reached.\n";
}

// Removes the command from `words`. It comes first, or anywhere if options do.
const Verb& take_verb(std::vector<std::string>& words) {
    const bool options_first = words.front().starts_with("--");
    const auto end = options_first ? std::find(words.begin(), words.end(), "--") : words.begin() + 1;
    const auto word = std::find_if(words.begin(), end, find_verb);
    if (word == end) return kVerbs.front();
    const Verb& verb = *find_verb(*word);
    words.erase(word);
    return verb;
}

void take_files(const CLI::App& app, const Verb& verb, const std::vector<std::string>& literal,
                Arguments& arguments) {
    arguments.files = app.remaining();
    for (const std::string& word : arguments.files) {
        if (word.size() > 1 && word.starts_with('-')) throw CLI::ParseError("unknown option " + word, 2);
    }
    arguments.files.insert(arguments.files.end(), literal.begin(), literal.end());
    const std::size_t count = arguments.files.size();
    if (count == 0 && verb.files != Files::None)
        throw CLI::ParseError("name a FILE, or - for standard input", 2);
    if (count > (verb.files == Files::One ? 1 : 0) && verb.files != Files::Many) {
        throw CLI::ParseError("unexpected argument " + arguments.files.back(), 2);
    }
}

void note_options_to_resume(const CLI::App& app, Arguments& arguments) {
    for (const CLI::Option* option : app.parse_order()) {
        const std::string name = option->get_name();
        if (name == "--format" || name == "--start-round" || name == "--overwrite") continue;
        arguments.options_to_resume.push_back({name});
        if (option->get_expected_min() > 0)
            arguments.options_to_resume.back().push_back(option->results().back());
    }
}

}  // namespace

// Only the chosen command's options are declared: a puzzle input takes less time than declaring them all.
Arguments parse_arguments(std::vector<std::string> words) {
    Arguments arguments;
    if (words.empty()) throw UsageError("name a map to solve; see grove --help");
    if (words.front() == "--help" || words.front() == "-h") {
        arguments.text_to_print = overview();
        return arguments;
    }

    const Verb& verb = take_verb(words);
    const auto dashes = std::find(words.begin(), words.end(), "--");
    const std::vector<std::string> literal(dashes == words.end() ? dashes : dashes + 1, words.end());
    std::vector<std::string> reversed(std::make_reverse_iterator(dashes), words.rend());

    arguments.command_name = verb.name;
    const std::string usage = verb.files == Files::None  ? ""
                              : verb.files == Files::One ? " FILE"
                                                         : " FILE...";
    CLI::App app(std::string(verb.summary) + "\nExample: " + verb.example + "\n",
                 "grove " + arguments.command_name + usage);
    app.set_version_flag("--version", "grove " + std::string(version()));
    app.get_formatter()->column_width(34);
    (Declare(app, arguments).*verb.declare)();
    try {
        app.parse(reversed);
        take_files(app, verb, literal, arguments);
        note_options_to_resume(app, arguments);
        if (arguments.checkpoint_seconds && !arguments.checkpoint)
            throw UsageError("--checkpoint-every needs --checkpoint");
        arguments.command = verb.command;
    } catch (const CLI::CallForHelp&) {
        arguments.text_to_print = app.help();
    } catch (const CLI::CallForVersion& call) {
        arguments.text_to_print = std::string(call.what()) + "\n";
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + "; see grove " + arguments.command_name + " --help");
    }
    return arguments;
}

}  // namespace grove::cli
