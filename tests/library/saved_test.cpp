// RLE and PBM.
#include "maps.hpp"
#include "scratch.hpp"

namespace grove::testing {
namespace {

const std::string kRuns = "4bo$2b3obo$o3bobo$bo3b2o$ob3o$2obob2o$bo2bo";
const std::string kOurHeader = "x = 7, y = 7, rule = B/S012345678\n";
const std::string kBits = replaced(replaced(kExample, ".", "0"), "#", "1");
const std::string kRaster = "\x09\x3b\x8b\x47\xb9\xd7\x49";  // with the padding bits set

void expect_refusals(Format format, const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& bad : cases)
        EXPECT_TRUE(contains(error_from<Error>([&] { parse(bad.first, {format}); }), bad.second));
}

// These files were written by version 1.0.0. Every later version must open them; do not regenerate them.
TEST(Saved, FilesOfVersionOneOpen) {
    const fs::path folder = GROVE_TEST_DATA;
    Reference reference{points_of(kExample)};
    reference.play_to(6);
    EXPECT_TRUE(same_state(load(folder / "example-round-6.rle"), reference));
    EXPECT_TRUE(same_state(load(folder / "example-round-6.pbm"), reference));
    Grove text = load(folder / "example-round-6.txt", {.start_round = 6});
    const Solution solution = solve(text);
    EXPECT_EQ(solution.part1, 110);
    EXPECT_EQ(solution.part2, 20);
}

TEST(Saved, RoundTripsKeepRoundAndPosition) {
    Dice dice(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Grove grove = random_grove(dice);
        for (const Format format : {Format::Rle, Format::Pbm, Format::Points}) {
            EXPECT_TRUE(same_state(parse(to_string(grove, format), {format}), reference_of(grove)));
        }
    }
}

TEST(Saved, AStartRoundMustAgreeWithTheFile) {
    for (const Format format : {Format::Rle, Format::Pbm, Format::Points}) {
        const std::string saved = to_string(parse(kExample, {.start_round = 3}), format);
        EXPECT_EQ(parse(saved, {format, 3}).round(), 3);
        EXPECT_THROW(parse(saved, {format, 4}), UsageError);
    }
    EXPECT_EQ(parse(kOurHeader + kRuns + "!", {Format::Rle, 9}).round(), 9);
}

TEST(Saved, FormatsByExtension) {
    EXPECT_EQ(input_format("a.RLE"), Format::Rle);
    EXPECT_EQ(input_format("day23.in"), Format::Text);
    EXPECT_EQ(output_format("a.b/out"), Format::Text);
    EXPECT_EQ(output_format("a.Pbm"), Format::Pbm);
    EXPECT_THROW(output_format("a.pmb"), UsageError);
}

TEST(Saved, OtherLifeFormatsAreNamed) {
    for (const auto& other : {std::array{"a.cells", "!Name: x\n.O\nOO\n"},
                              {"a.LIF", "#Life 1.06\n0 0\n"},
                              {"a.mc", "[M2] (golly 4.2)\n$$.*$\n"}}) {
        const std::string error = error_from<InputError>([&] { parse(other[1], {}, {}, other[0]); });
        EXPECT_TRUE(contains(error, "bgolly")) << error;
    }
}

TEST(Rle, IsWrittenAsGollyWantsIt) {
    EXPECT_EQ(to_string(parse(kExample), Format::Rle),
              "#CXRLE Pos=0,0 Gen=0\n" + kOurHeader + kRuns + "!\n#C grove elves=22\n");
    std::istringstream lines(to_string(generate({3000, 40, 0.02}), Format::Rle));
    std::string line;
    std::getline(std::getline(lines, line), line);
    while (std::getline(lines, line) && !line.starts_with('#')) {
        EXPECT_LE(line.size(), 70U);
        EXPECT_TRUE(contains("bo$!", line.substr(line.size() - 1)));
    }
}

TEST(Rle, ReadsWhatGollyReads) {
    for (const std::string& form :
         {kRuns + "!", replaced(replaced(kRuns, "b", "B"), "o", "O") + "!",
          "x = 60000000, y = 60000000\n" + kRuns + "!", "x=1,y=1\n" + kRuns + "!",
          "#N name\r\n#C note\r\nx = 7, y = 7, rule = B3/S23:T9,9\r\n" + kRuns + "!\r\nthe end",
          "#CXRLE Gen=99999999999999999999999\nx = 7, y = 7, rule = Life\n" + kRuns + "!",
          replaced(replaced(replaced(kRuns, "b", " ."), "o", "A"), "$", "$\n#C note\n") + "!",
          "\xef\xbb\xbf" + replaced(kRuns, "o", "x") + "$$!"}) {
        EXPECT_TRUE(same_state(parse(form, {Format::Rle}), {points_of(kExample)})) << form;
    }
    EXPECT_EQ(points_of(parse("#CXRLE Pos=-3,5\no2$1\n2bo!", {Format::Rle})), (Points{{-3, 5}, {9, 7}}));
}

TEST(Rle, OursShowsAnyLineThatWasLostOrDoubled) {
    for (const Grove& grove :
         {generate({400, 3}), parse(to_string(generate({30, 30})), {.start_round = 5})}) {
        const std::string saved = to_string(grove, Format::Rle);
        for (std::size_t start = saved.find('\n') + 1; start < saved.find('!');) {
            const std::string line = saved.substr(start, saved.find('\n', start) + 1 - start);
            for (const std::string& damaged :
                 {std::string(saved).erase(start, line.size()), std::string(saved).insert(start, line)}) {
                try {
                    EXPECT_EQ(parse(damaged, {Format::Rle}), grove) << line;
                } catch (const InputError&) {
                }
            }
            start += line.size();
        }
    }
}

TEST(Saved, TheRoundIsFoundHoweverItIsSpelled) {
    for (const std::string rule : {"012345678/", "S012345678/B", "b/s876543210", "B/S012345678:P9,9"})
        EXPECT_EQ(parse("#CXRLE Gen=5\nx=2,y=1,rule=" + rule + "\n2o!", {Format::Rle}).round(), 5) << rule;
    EXPECT_EQ(parse("#cxrle gen = 5\nx=2,y=1,rule=B/S012345678\n2o!", {Format::Rle}).round(), 5);
    for (const std::string tag : {"#grove round=5", "#  Grove  Round = 5", "# round=5"})
        EXPECT_EQ(parse("P1\n" + tag + " left=0 top=0\n2 1 11", {Format::Pbm}).round(), 5) << tag;
}

TEST(Saved, EndlessFillerIsRefused) {
    const std::size_t size = std::size_t{17} << 20;
    const std::string comments =
        replaced(std::string(size / 1024, '\n'), "\n", "#C " + std::string(1024, 'c') + "\n");
    for (const auto& endless : {std::pair{Format::Text, kExample + comments},
                                {Format::Text, std::string(size, ' ') + "\n\n"},
                                {Format::Rle, comments},
                                {Format::Rle, "o\n" + comments},
                                {Format::Pbm, "P1\n" + comments}}) {
        EXPECT_TRUE(
            contains(error_from<LimitError>([&] { parse(endless.second, {endless.first}); }), "16 MiB"));
    }
}

TEST(Rle, Refusals) {
    expect_refusals(Format::Rle, {{kRuns, "map:1:44: the pattern does not end with '!'"},
                                  {kOurHeader + kRuns + "!", "give the start round"},
                                  {"x = 2, y = 1, rule = WireWorld\nAC!",
                                   R"(map:2:2: a multi-state pattern of the rule "WireWorld")"},
                                  {"x = 2, y = 1, rule = WireWorld\nBB!", "multi-state"},
                                  {"A.B!", "map:1:3: a multi-state"},
                                  {"opA!", "map:1:2: a multi-state pattern"},
                                  {"o?o!", "map:1:2: found '?'"},
                                  {"1 2o!", "map:1:3: two counts in a row"},
                                  {"#CXRLE Pos=0,0 Gen=5\n2o!", "map:1: the rule is missing"},
                                  {"#CXRLE Gen=5\n" + kOurHeader + "7o$o!", "map:2: the pattern is 7x2"},
                                  {"#CXRLE Gen=0\n" + kOurHeader + "8o!", "map:2: the pattern is 8x1"},
                                  {"3b!", "no elf"},
                                  {"99999999999999999999999o!", "longest side"},
                                  {"o60000000$60000000$o!", "longest side"},
                                  {"x = 2000000000, y = 1\no!", "map:1: the width"},
                                  {"#CXRLE Pos=9223372036854775807,0\n2o!", "map:1: a coordinate"},
                                  {"#CXRLE Pos=1000000000000000,0\n2o!", "from the origin"},
                                  {"#CXRLE Pos=0,0 Gen=-1\n" + kOurHeader + "o!", "map:1: the round"}});
}

TEST(Pbm, IsWrittenAsP4) {
    EXPECT_EQ(to_string(parse(kExample), Format::Pbm),
              "P4\n# grove round=0 left=0 top=0\n7 7\n\x08\x3a\x8a\x46\xb8\xd6\x48");
}

TEST(Pbm, ReadsPlainAndRaw) {
    for (const std::string& form :
         {"P1\n# note\n7 7\n" + replaced(kBits, "0", "0 "),
          "P1 7 7 " + replaced(kBits, "\n", "") + " the end", "P1\r\n7\t7\r\n" + kBits, "P4\n7 7\n" + kRaster,
          "P4#a\n7#b\n7#c\n" + kRaster + "\n"}) {
        EXPECT_TRUE(same_state(parse(form, {Format::Pbm}), {points_of(kExample)})) << printable(form);
    }
    EXPECT_EQ(points_of(parse("P4\n8 2\n\n#", {Format::Pbm})), points_of("....#.#.\n..#...##"));
}

TEST(Pbm, Refusals) {
    expect_refusals(Format::Pbm,
                    {{"P4\n7 7\n" + kRaster.substr(0, 5), "cut off"},
                     {"P1\n7 7\n" + kBits.substr(0, 52), "cut off"},
                     {"P4\n60000000 60000000\n", "cut off"},
                     {"P4\n7 7\n" + kRaster + "P4\n7 7\n" + kRaster, "more data"},
                     {"P1\n7 6\n" + kBits, "more data"},
                     {"P1 2 1 11\nP1 2 1 11\n", "more data"},
                     {"P1 2 1 11\n# note\n11\n", "more data"},
                     {"P1\n2 1\n1 2", "map:3:3: found '2'"},
                     {"P5\n1 1\n255\n1", "grey or colour"},
                     {kExample, "begins with P1 or P4"},
                     {"P4\n2000000000 2000000000\n", "longest side"},
                     {"P4\n-1 1\n", "map:2:1: found '-'"},
                     {"P4\n0 0\n", "no elf"},
                     {"P4\n# grove round=5 left=x top=0\n1 1\n\x80", "map:2: the round or position"}});
}

}  // namespace
}  // namespace grove::testing
