#include "options/commands.hpp"

#include <CLI/CLI.hpp>
#include <array>

#include "options/values.hpp"

namespace grove::cli {
namespace {

constexpr const char* kFormats = "text|rle|pbm|points";

// Declares the options of one command.
class Declare {
public:
    Declare(CLI::App& app, Arguments& arguments) : app_(app), to_(arguments) {}

    void solve() {
        maps();
        part();
        checkpoints();
        results();
    }

    void run() {
        maps();
        last_round();
        output("Save the last state here; - is standard output", kFormats);
        app_.add_flag("--bare", to_.bare, "Write a text map without the heading that holds its round");
        value("--stats", "FILE", to_.stats, file_name, "Write each round's figures as CSV");
        app_.add_flag("--trace", to_.trace, "Print the map after each round");
        every("Rounds between two lines of --stats or maps of --trace [1]");
        from_round();
        checkpoints();
        results();
    }

    void generate() {
        value("--size", "WxH|N", to_.inputs.sizes, list_of(size_range), "Width and height in tiles")
            ->required();
        density_and_seed(Maps::One);
        output("Write the map here [standard output]", kFormats);
        machine();
        json();
    }

    void render() {
        one_map();
        output("A .gif of the run, or a .png of its end", "gif|png")->required();
        last_round();
        from_round();
        every("Rounds between two frames [enough for 100 to 200 frames]");
        value("--fps", "N", to_.fps, number_between(kMinFps, kMaxFps),
              "Frames a second [2 to 25, by their number]");
        value("--size", "PIXELS", to_.pixels, number_between(kMinPictureSize, kMaxPictureSize),
              "The longer side, at most [GIF 640, PNG 1024]");
        value("--crop", "X,Y,WxH", to_.crop, region, "Show only these tiles");
        app_.add_flag("--no-legend", to_.no_legend, "Leave out the line with the round and the colours");
        timings();
        json();
    }

    void view() {
        one_map();
        from_round();
    }

    void check() {
        maps();
        value("--part", "1|2", to_.part, number_between<Int>(1, 2), "Check only this part");
        value("--timeout", "SECONDS", to_.timeout, number_between(0.001, 1e9),
              "For each run of the solver [20, and more for a larger map]");
        value("--input-file", "PATH", to_.input_file, file_name,
              "The fixed file that the solver opens [any that holds a puzzle input]");
        output("Save the smallest map that fails", kFormats);
        json_or_csv();
    }

    void diff() {
        one_map();
        app_.add_option("MINE", to_.printout, "What your solver printed after each round")->type_name("");
        value("--mine-format", kFormats, to_.printout_format, map_format,
              "The format of MINE [by extension]");
        value("--to-round", "N", to_.to_round, round_number(), "The round of MINE, if it is a single map");
        app_.add_flag("--window", to_.window, "MINE shows only a part of the grove");
        json();
    }

    void bench() {
        one_map();
        last_round();
        part();
        value("--repeat", "N", to_.repeat, number_between<Int>(1, 10'000'000), "How often to do the job [5]");
        timings();
        json();
    }

    void kernels() { json(); }

    void help() { app_.add_option("COMMAND", to_.help_topic, "The command to describe")->type_name(""); }

private:
    enum class Maps { One, Many };

    static std::string file_name(std::string_view text) {
        if (text.empty()) throw UsageError("a file name");
        return std::string(text);
    }

    static std::string as_given(std::string_view text) { return std::string(text); }

    static Format map_format(std::string_view text) try {
        return format_named(text);
    } catch (const UsageError&) {
        throw UsageError("text, rle, pbm or points");
    }

    // `convert` throws a `UsageError` that says what it expected.
    template <class Target, class Convert>
    CLI::Option* value(const std::string& name, const std::string& type, Target& target, Convert convert,
                       const std::string& help) {
        const auto store = [name, &target, convert](std::string text) {
            std::erase(text, kWholeWord);
            try {
                target = convert(text);
            } catch (const UsageError& expected) {
                throw UsageError(name.substr(name.find("--")) + " takes " + expected.what() + ", not '" +
                                 text + "'");
            }
        };
        return app_.add_option_function<std::string>(name, store, help)->type_name(type);
    }

    void maps() {
        app_.add_option("FILE", to_.inputs.files, "Maps or saved groves; - is standard input")->type_name("");
        reading(Maps::Many);
    }

    void one_map() {
        const auto store = [&files = to_.inputs.files](const std::string& file) { files = {file}; };
        app_.add_option_function<std::string>("FILE", store, "The map or saved grove; - is standard input")
            ->type_name("");
        reading(Maps::One);
    }

    void reading(Maps maps) {
        value("--generate", "SIZE", to_.inputs.sizes, list_of(size_range),
              maps == Maps::One
                  ? "A random map in place of a file; SIZE is WxH or N"
                  : "Random maps in place of files; SIZE is WxH, N or a list such as 128x32,64..512:64");
        density_and_seed(maps);
        value("--format", kFormats, to_.reading.format, map_format, "The input's format [by extension]");
        value("--start-round", "N", to_.reading.start_round, round_number(),
              "Rounds already played, if the file does not say");
        value("--max-rounds", "N", to_.options.max_rounds, round_number(), "Give up after round N [never]");
        machine();
    }

    void density_and_seed(Maps maps) {
        const auto help = [&](const std::string& what, const char* sweep, const char* usual) {
            return what + (maps == Maps::Many ? sweep : "") + usual;
        };
        value("--density", "SHARE", to_.inputs.densities, list_of(density_range),
              help("The chance of an elf on a tile", "; also a list, or a range such as 0.10..0.30:0.02",
                   " [0.5]"));
        value("--seed", "N", to_.inputs.seeds, list_of(seed_range),
              help("The same seed gives the same map", "; also a list, or a range such as 1..1000", " [1]"));
    }

    void part() { value("--part", "1|2", to_.part, number_between<Int>(1, 2), "Compute only this part"); }

    void last_round() {
        CLI::Option* to_round =
            value("--to-round", "N", to_.to_round, round_number(), "Stop after round N [when settled]");
        value("--rounds", "N", to_.rounds, round_number(), "Play N more rounds")->excludes(to_round);
    }

    void from_round() {
        value("--from-round", "N", to_.from_round, round_number(), "Show nothing before round N");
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
        CLI::Option* checkpoint = value("--checkpoint", "FILE", to_.checkpoint, file_name,
                                        "Keep the state in this .pbm or .rle, to resume from");
        value("--checkpoint-every", "SECONDS", to_.checkpoint_seconds, number_between(0.0, 1e9),
              "Time between two checkpoints [60]")
            ->needs(checkpoint);
        app_.add_flag("--overwrite", to_.overwrite, "Replace an existing checkpoint of another run");
    }

    void machine() {
        value("--max-memory", "SIZE", to_.options.max_memory, byte_count,
              "Such as 512M [what the machine or cgroup has left]");
        value("--kernel", "NAME", to_.options.kernel, as_given, "One of `grove kernels` [the fastest]");
        value("--threads", "N", to_.options.threads, number_between(1, kMaxThreads),
              "How many to use at most [the cores that the process may use]");
    }

    void timings() {
        app_.add_flag("--timings", to_.timings, "Show the time for reading, rounds and writing");
    }
    CLI::Option* json() { return app_.add_flag("--json", to_.json, "Print one JSON object a line"); }

    void results() {
        timings();
        json_or_csv();
    }

    void json_or_csv() {
        CLI::Option* as_json = json();
        app_.add_flag("--csv", to_.csv, "Print a table for a spreadsheet")->excludes(as_json);
    }

    CLI::App& app_;
    Arguments& to_;
};

template <void (Declare::*Options)()>
void declare(CLI::App& app, Arguments& arguments) {
    (Declare(app, arguments).*Options)();
}

constexpr std::array<CommandInfo, 10> kCommands{{
    {"solve", "Print both parts (the default command)", "grove input.txt", true, declare<&Declare::solve>},
    {"run", "Play rounds, report the state and save it", "grove run --generate 64,128 --seed 1..10", true,
     declare<&Declare::run>},
    {"generate", "Write a random map", "grove generate --size 72 -o map.txt", false,
     declare<&Declare::generate>},
    {"check", "Test your own solver's answers, and shrink a map that fails",
     "grove check -- python3 day23.py {}", true, declare<&Declare::check>},
    {"diff", "Find the first wrong move of your own solver", "grove diff input.txt mine.txt", false,
     declare<&Declare::diff>},
    {"view", "Watch the run in the terminal", "grove view input.txt", false, declare<&Declare::view>},
    {"render", "Draw the run as a GIF, or one round as a PNG", "grove render input.txt -o elves.gif", false,
     declare<&Declare::render>},
    {"bench", "Time a job in one process", "grove bench input.txt --repeat 200 --kernel avx2", false,
     declare<&Declare::bench>},
    {"kernels", "List the instruction sets in this build", "grove kernels", false,
     declare<&Declare::kernels>},
    {"help", "Describe a command", "grove help run", false, declare<&Declare::help>},
}};

}  // namespace

std::span<const CommandInfo> commands() { return kCommands; }

const CommandInfo* find_command(std::string_view name) {
    const auto* found = std::ranges::find(kCommands, name, &CommandInfo::name);
    return found != kCommands.end() ? found : nullptr;
}

}  // namespace grove::cli
