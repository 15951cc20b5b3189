#include "maps.hpp"

namespace grove::testing {
namespace {

// The example, moved to negative coordinates, with each elf written by `pattern`.
std::string listed(const std::string& pattern) {
    std::string text;
    for (const Point elf : points_of(kExample, {-3, -9}))
        text += replaced(replaced(pattern, "X", std::to_string(elf.x)), "Y", std::to_string(elf.y));
    return text;
}

TEST(Points, AreWrittenInReadingOrderWithTheirRound) {
    EXPECT_EQ(to_string(parse(".#\n##\n", {.start_round = 4}), Format::Points),
              "x,y,round\n1,0,4\n0,1,4\n1,1,4\n");
}

TEST(Points, AsSpreadsheetsAndPrintStatementsGiveThem) {
    for (const std::string& form :
         {listed("X,Y\n"), listed("X Y\r\n"), listed("(X, Y)\n"), listed("[X, Y],\n"), listed("X\tY\t0\n"),
          listed("\"X\",\"Y\"\n"), listed("X.0,Y.00\n"), listed("X,0;Y,0\n"),
          listed("X.000000000000000000e+00 Y.000000000000000000e+00\n"),
          "\xef\xbb\xbfY;X\r\n" + listed("Y;X\r\n") + ";\r\n", ",round,y,x\n" + listed("7,0,Y,X\n"),
          "# x y\n" + listed("X Y\n"),
          "sep=;\nElves of day 23;\n\nrow;col\n" + listed("Y;X\n") + "All done\n",
          replaced(listed("X,Y\n"), "-", "\u2212")}) {
        EXPECT_TRUE(same_state(parse(form, {Format::Points}), {points_of(kExample, {-3, -9})})) << form;
    }
}

TEST(Points, Refusals) {
    for (const auto& bad : {std::pair{"1,2\n3\n", "map:2: field 2"},
                            {"1,2\n3,4,5\n", "map:2: \"3,4,5\" has more than 2 fields"},
                            {"1.5,2\n", "map:1: field 1"},
                            {"1.000;2\n", "map:1: field 1"},
                            {"x,y\n\"1,000\",2\n", "map:2: field 1"},
                            {"1.2E+11,2\n", "map:1: field 1"},
                            {"4,(2)\n", "map:1: field 2"},
                            {"NaN,NaN\n1,2\n", "map:1: field 1"},
                            {"1,2\nabout 3,4\n", "map:2: field 1"},
                            {"After round 3:\n1,2\n", "map:1: field 1"},
                            {"1,2,3\n4,5,6\n", "map:2: this elf is of another round"},
                            {"1,2\n1,2\n", "map:2: there is already an elf at (1, 2)"},
                            {"x,y\n", "no elf"}}) {
        EXPECT_TRUE(contains(error_from<InputError>([&] { parse(bad.first, {Format::Points}); }), bad.second))
            << bad.first;
    }
}

}  // namespace
}  // namespace grove::testing
