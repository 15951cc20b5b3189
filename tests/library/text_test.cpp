#include "maps.hpp"

namespace grove::testing {
namespace {

using namespace std::string_literals;

ON_EVERY_KERNEL(Text);

std::string utf16(std::string_view ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

TEST_P(Text, FormsThatGiveTheCleanResult) {
    const std::string crlf = replaced(kExample, "\n", "\r\n");
    for (const std::string& form : {
             kExample,
             crlf,
             replaced(kExample, "\n", "\r"),
             replaced(kExample, "#\n", "#\r\n"),
             replaced(kExample, ".\n", ".\r"),
             kExample.substr(0, kExample.size() - 1),
             "\n \t\n" + kExample + "\n  \n\r\n",
             replaced(kExample, "\n", " \t\n"),
             "    " + kExample,
             "\t" + replaced(kExample, "\n", "\n\t"),
             "\xef\xbb\xbf" + crlf,
             utf16(crlf, false),
             utf16(crlf, true),
             "== Initial State ==\n" + kExample,
             "# Day 23\n\n```text\n" + kExample + "```\n",
             "~~~\n" + kExample + "\n~~~\n\n",
             "Día veintitrés. Elfos\n" + kExample,
             "D\xed"
             "a 23, in Latin-1\n-----\n" +
                 kExample,
             "第二十三天\n### Part one ###\nLoading…\n" + kExample,
             kExample + "110\n20\n",
             kExample + ">>> 110\n",
             kExample + "\nPart 1: 110, after round 10\nThank you!",
         }) {
        EXPECT_TRUE(same_state(parse(form, {}, options()), {points_of(kExample)})) << printable(form);
    }
}

TEST_P(Text, RefusalsNameTheirPlaceAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {replaced(kExample, "#...#.#", "#..,#.#"), "map:3:4: found ','"},
        {replaced(kExample, "#...#.#", "  #.. #.#"), "map:3:6: found a space"},
        {replaced(kExample, "#...#.#", "#..…#"), "map:3:4: found U+2026"},
        {replaced(kExample, "#...#.#", "#..\0#.#"s), "map:3:4: found U+0000"},
        {replaced(kExample, "#...#.#", "#..\xff#.#"), "map:3:4: found the byte 0xFF"},
        {"x" + kExample.substr(1), "map:1:1: found 'x'"},
        {"Initial state: " + kExample, "map:1:1: found 'I' in a line that holds a row's worth"},
        {"oooo#oo\n" + kExample, "map:1:1: found 'o' in a line that is as long as a row"},
        {kExample.substr(0, kExample.size() - 4),
         "map:7:5: this row has 4 tiles, but the first (line 1) has 7"},
        {replaced(kExample, ".#...##", ".#...##."), "map:4:8: this row has 8 tiles"},
        {kExample + "\n" + kExample, "map:8: a blank line between rows"},
        {kExample + "Part two\n" + kExample, "map:8: the text \"Part two\" between rows"},
        {"```\n" + kExample + "```\n" + kExample, "map:9: the text \"```\" between rows"},
        {std::string(13, '\0') + kExample.substr(13), "map:1:1: found U+0000 in a line that holds control"},
        {std::string(15, '\xff') + kExample.substr(15),
         "map:1:1: found the byte 0xFF in a line that holds no word"},
        {"……#\n" + kExample.substr(8), "map:1:1: found U+2026"},
        {"overwritten by other text#.#\n" + kExample,
         "map:1:1: found 'o' in a line that holds part of a row"},
        {kExample + "……#\n", "map:8:1: found U+2026"},
        {kExample + std::string(20, '\0'), "map:8:1: found U+0000"},
        {kExample + "oooo#oo\n", "map:8:1: found 'o' in a row"},
        {"Before round 3\n" + kExample, "map:1: cannot tell whether"},
        {"After round 10: 110\n" + kExample, "map:1: cannot tell whether"},
        {"== Round 3: top left at (1, x) ==\n" + kExample, "map:1: cannot tell whether"},
        {kExample + "== End of Round 3 ==\n", "map:8: cannot tell whether"},
        {"After round 2:\nAfter round 3:\n" + kExample, "map:2: a second heading"},
        {"#\n #\n", "map:2:1: the rows are indented unevenly"},
        {" ##\n##\n##\n", "map:2:1: the rows are indented unevenly"},
        {"", "map: there is no map"},
        {"...\n...\n", "map: the map has no elf"},
        {"\nPlease log in\n",
         "map:2: there is no map of '#' and '.' here; the file begins \"Please log in\""},
        {"\x1b[2Jhello\n", R"("\x1B[2Jhello")"},
        {"P1\n1 1\n1\n", "the format pbm"},
        {utf16(kExample, false) + "x", "not valid UTF-16"},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(contains(error_from<InputError>([&] { parse(bad.first, {}, options()); }), bad.second));
    }
}

TEST_P(Text, AHeadingGivesTheRoundAndThePosition) {
    for (const std::string heading : {"== End of Round 3 ==", "After round 3:", "AFTER ROUND 3", "## Round 3",
                                      "after 3 rounds:", "==round 3: anything==", "Day 23\n\n  Round 3:\n"}) {
        EXPECT_TRUE(same_state(parse(heading + "\n" + kExample, {}, options()), {points_of(kExample), 3}))
            << heading;
    }
    const std::string placed = "== Round 3: 13 moved, top left at (-70, 9) ==\n" + kExample;
    EXPECT_TRUE(same_state(parse(placed, {}, options()), {points_of(kExample, {-70, 9}), 3}));
    EXPECT_THROW(parse(placed, {.start_round = 4}), UsageError);
    EXPECT_EQ(parse("Before round 3\n" + kExample, {.start_round = 2}).round(), 2);
}

TEST_P(Text, EveryByteInEveryColumnIsChecked) {
    const std::string good = to_string(generate({131, 3, 1.0}));
    for (std::size_t column = 1; column < 130; ++column) {
        for (std::size_t byte = column % 4; byte < 256; byte += 4) {
            std::string text = good;
            const char c = text[132 + column] = static_cast<char>(byte);
            if (c == '#' || c == '.') continue;
            EXPECT_TRUE(contains(error_from<InputError>([&] { parse(text, {}, options()); }),
                                 "map:2:" + std::to_string(column + 1) + ":"));
        }
    }
}

// A space after each row keeps a file off the fast path without moving anything else.
TEST_P(Text, FastAndCarefulPathsAgree) {
    Dice dice(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::string text = to_string(random_grove(dice));
        for (int damage = trial % 3; damage > 0; --damage) {
            text[static_cast<std::size_t>(dice.between(0, std::ssize(text) - 1))] =
                "#. x\n"[dice.between(0, 4)];
        }
        const auto result = [&](const std::string& form) -> std::string {
            try {
                return to_string(parse(form, {}, options()), Format::Rle);
            } catch (const InputError& error) {
                return error.what();
            }
        };
        EXPECT_EQ(result(text), result(replaced(text, "\n", " \n")));
        EXPECT_EQ(result(replaced(text, "\n", "\r\n")), result(replaced(text, "\n", "\r")));
    }
}

TEST_P(Text, WritesWhatItReads) {
    Dice dice(2);
    for (int trial = 0; trial < 100; ++trial) {
        const Grove grove = random_grove(dice);
        const std::string text = to_string(grove);
        EXPECT_EQ(points_of(text, {grove.bounds().left, grove.bounds().top}), points_of(grove));
        EXPECT_TRUE(same_state(parse(text, {.start_round = 5}, options()), {points_of(text), 5}));
    }
}

TEST(Errors, CarryTheirPosition) {
    try {
        parse("..#\n.x#\n", {}, {}, "a\nb.txt");
        FAIL();
    } catch (const InputError& error) {
        EXPECT_EQ(error.position().file, "a\nb.txt");
        EXPECT_EQ(error.position().line, 2);
        EXPECT_EQ(error.position().column, 2);
        EXPECT_EQ(error.what(), "a\\x0Ab.txt:2:2: " + error.cause());
    }
}

TEST(Errors, UsersTextStaysText) {
    EXPECT_EQ(printable("süß 木 🌲"), "süß 木 🌲");
    EXPECT_EQ(printable("\x1b\xc2\x9b\xc0\xaf\xed\xa0\x80\xe2\x80\x8f\xf0"),
              R"(\x1B\xC2\x9B\xC0\xAF\xED\xA0\x80\xE2\x80\x8F\xF0)");
}

}  // namespace
}  // namespace grove::testing
