// Help, completion, and command lines that make no sense.
#include <regex>

#include "shell.hpp"

namespace grove::testing {
namespace {

using Usage = Shell;

TEST_F(Usage, EveryOptionIsInTheManualAndTheManPage) {
    const fs::path docs = fs::path(GROVE_TEST_DATA) / "../../docs";
    const std::string manual = read_file(docs / "command-line.md"),
                      man_page = replaced(read_file(docs / "grove.1"), "\\-", "-");
    std::istringstream options(
        out("for c in solve run generate check diff view render bench; do grove $c --help; "
            "done | grep -o -- '--[a-z][a-z-]*'"));
    for (std::string option; options >> option;) {
        const std::regex whole_word(option + "[^a-z-]");
        EXPECT_TRUE(std::regex_search(manual, whole_word)) << option;
        EXPECT_TRUE(std::regex_search(man_page, whole_word)) << option;
    }
}

TEST_F(Usage, SlipsGetASuggestion) {
    expect_failure("grove sovle example.txt", 2, "did you mean solve?");
    expect_failure("grove help rendr", 2, "did you mean render?");
    expect_failure("grove run example.txt --trcae", 2, "did you mean --trace?");
    expect_failure("grove example.txt --fps 3", 2, "--fps is not an option of solve, but of render");
    EXPECT_EQ(out("cp example.txt sovle; cp example.txt solve; grove sovle; grove solve solve"),
              kExampleAnswers + kExampleAnswers);
    EXPECT_EQ(out("grove help run"), out("grove run --help"));
    EXPECT_EQ(out("grove kernels --help | grep -o -- '--[a-z]*'"), "--help\n--version\n--json\n");
}

TEST_F(Usage, BadUsageIsExitTwo) {
    for (const std::string words : {"",
                                    "solve",
                                    "example.txt --kernel mmx",
                                    "example.txt --bogus",
                                    "example.txt --part 3",
                                    "example.txt --threads 0",
                                    "example.txt --max-memory lots",
                                    "run example.txt example.txt -o a.pbm",
                                    "example.txt --generate 8",
                                    "example.txt --seed 2",
                                    "--generate 8 --seed 5..4",
                                    "render --generate 8,9 -o a.png",
                                    "render example.txt -o a.png --crop 1,2",
                                    "run example.txt --rounds 1 --to-round 1",
                                    "view example.txt",
                                    "diff example.txt",
                                    "check example.txt",
                                    "--generate 8 --density 0.3..0.2",
                                    "--generate 8 --density 0..1:0",
                                    "run example.txt --to-round -1",
                                    "run example.txt --to-round 99999999999999999999",
                                    "run example.txt -o a.pmb",
                                    "run example.txt --every 2",
                                    "run example.txt --stats example.txt",
                                    "run example.txt --trace -o -",
                                    "generate",
                                    "generate --size 0",
                                    "generate --size 8 --density nan",
                                    "generate --size 8 --density 0.000007",
                                    "run - --stats example.txt <example.txt",
                                    "run example.txt --checkpoint a.pbm -o ./a.pbm --output-format text",
                                    "run example.txt --bare",
                                    "render example.txt -o example.txt --output-format png",
                                    "render example.txt",
                                    "render example.txt -o a.jpg",
                                    "kernels extra"}) {
        expect_failure("grove " + words, 2, "grove: ");
    }
    EXPECT_EQ(read_file("example.txt"), kExample);
}

TEST_F(Usage, OnlyCommandsThatTakeASweepOfferOne) {
    EXPECT_EQ(out("for c in solve run check generate diff view render bench; do "
                  "grove help $c | tr -s ' \n' ' ' | grep -qE 'a list|a range' && echo $c; done; true"),
              "solve\nrun\ncheck\n");
}

TEST_F(Usage, Completions) {
    const std::string folder = GROVE_TEST_DATA "/../../tools/cli/completions";
    out("touch day23.txt; mkdir bin; ln -s \"$(command -v grove)\" bin");
    // A shell's own completion of files shows as FILES.
    const auto bash = [&](const std::string& words) {
        return out(
            "HOME=$PWD; compopt() { [[ $1 == +o ]] && none=; }; source " + folder +
            "/grove.bash; COMP_WORDS=(" + replaced(words, "=", " = ") +
            "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grove; "
            R"(printf '%s\n' "${COMPREPLY[@]:-${none-FILES}}" | sed '/^$/d; s/day23.txt/FILES/' | LC_ALL=C sort)");
    };
    const auto zsh = [&](const std::string& words) {
        write_file("try.zsh", "compadd() { shift; (( ! $# )) || print -l -- $@ }; compset() {}; "
                              "_command_names() { print grove }; _files() { "
                              "print FILES }; words=(" +
                                  words + "); CURRENT=$#words; source " + folder + "/_grove");
        return out("HOME=$PWD zsh -f try.zsh | LC_ALL=C sort");
    };
    for (const auto& complete : {std::function(bash), std::function(zsh)}) {
        EXPECT_EQ(complete("grove help r"), "render\nrun\n");
        EXPECT_TRUE(complete("grove check -- grov").starts_with("grove\n"));
        EXPECT_EQ(complete("grove check -- python3 d"), "FILES\n");
        EXPECT_EQ(complete("grove d"), "FILES\ndiff\n");
        EXPECT_EQ(complete("grove run --trace d"), "FILES\n");
        EXPECT_EQ(complete("grove run --format p"), "pbm\npoints\n");
        EXPECT_EQ(complete("grove run --format=p"), "pbm\npoints\n");
        EXPECT_EQ(complete("grove run --rounds d"), "");
        EXPECT_EQ(complete("grove run -o d"), "FILES\n");
        EXPECT_EQ(complete("'~/bin/grove' --kernel sc"), "scalar\n");
        EXPECT_EQ(complete("grove run --check"), "--checkpoint\n--checkpoint-every\n");
        EXPECT_EQ(complete("grove kernels --"), "--help\n--json\n--version\n");
    }
}

}  // namespace
}  // namespace grove::testing
