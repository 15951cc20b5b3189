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
    for (const std::string& form : {listed("X,Y\n"),
                                    listed("X Y\r\n"),
                                    listed("(X, Y)\n"),
                                    listed("[X, Y],\n"),
                                    listed("X\tY\t0\n"),
                                    listed("\"X\",\"Y\"\n"),
                                    listed("X.0,Y.00\n"),
                                    listed("X,0;Y,0\n"),
                                    listed("X.000000000000000000e+00 Y.000000000000000000e+00\n"),
                                    "\xef\xbb\xbfY;X\r\n" + listed("Y;X\r\n") + ";\r\n",
                                    ",round,y,x\n" + listed("7,0,Y,X\n"),
                                    "# x y\n" + listed("X Y\n"),
                                    "sep=;\nElves of day 23;\n\nrow;col\n" + listed("Y;X\n") + "All done\n",
                                    "Row index,Column index\n" + listed("Y,X\n"),
                                    "elfPosY;pos_x\n" + listed("Y;X\n"),
                                    "Row number,x,y\n" + listed("7,X,Y\n"),
                                    "x,y,note\n" + listed("X,Y,\"from \"\"here\"\"\r\n5,5\"\n"),
                                    "x,y,note\n" + listed("X,Y,a 5\" nail\n"),
                                    "x,y,\"note;\nfree\"\n" + listed("X,Y,ok\n"),
                                    "\"y\" \"x\"\n" + listed("\"1\" Y X\n"),
                                    listed("\"1\" X Y\n"),
                                    "x,y,round,a|b\n" + listed("X,Y,0,c;d\n"),
                                    "x;y;a,b,c,d\n" + listed("X;Y;1,5\n"),
                                    "\"X\",\"x\",\"y\"\n" + listed("7,X,Y\n"),
                                    replaced(listed("X,Y\n"), "-", "\u2212")}) {
        EXPECT_TRUE(same_state(parse(form, {Format::Points}), {points_of(kExample, {-3, -9})})) << form;
    }
}

TEST(Points, Refusals) {
    for (const auto& bad :
         {std::pair{"1,2\n3\n", "map:2: field 2"},
          {"1,2\n3,4,5\n", "map:2: \"3,4,5\" has more than 2 fields"},
          {"1.5,2\n", "map:1: field 1"},
          {"1.000;2\n", "map:1: field 1"},
          {"x,y\n\"1,000\",2\n", "map:2: field 1"},
          {"1.2E+11,2\n", "map:1: field 1"},
          {"4,(2)\n", "map:1: field 2"},
          {"NaN,NaN\n1,2\n", "map:1: \"NaN,NaN\" seems to be a header"},
          {"up down,left right\n1,2\n", "map:1: \"up down,left right\" seems to be a header"},
          {"up down,left right\nin tiles\n1,2\n", "map:1: \"up down,left right\" seems to be a header"},
          {"down across\n1 2\n", "seems to be a header"},
          {"first the row and then the other\n1 2\n", "seems to be a header"},
          {"\"V1\" \"V2\"\n\"1\" 5 2\n", "seems to be a header"},
          {"x,y,last round\n1,2,3\n", "map:1: cannot tell whether the column \"last round\""},
          {"x,y,x\n1,2,3\n", "map:1: two columns are called \"x\""},
          {"0,1\n4,2\n", "put the header x,y above it"},
          {"0\t1\t2\n4\t2\t2\n", "put the header x,y,round above it"},
          {"x,y,note\n1,2,\"open\n3,4,\n", "map:2: a quotation mark opens"},
          {"x,y,note\n1,2,\"a\nb\"\n3,4,0\n5,6,0\n3,4,0\n", "map:6: there is already an elf"},
          {"1.23457e+11,2\n", "map:1: field 1"},
          {"1.23e+05,2\n", "map:1: field 1"},
          {"1,2\nabout 3,4\n", "map:2: field 1"},
          {"After round 3:\n1,2\n", "map:1: field 1"},
          {"1,2,3\n4,5,6\n", "map:2: this elf is of another round"},
          {"1,2\n1,2\n", "map:2: there is already an elf at (1, 2)"},
          {"x,y\n", "no elf"}}) {
        EXPECT_TRUE(contains(error_from<InputError>([&] { parse(bad.first, {Format::Points}); }), bad.second))
            << bad.first;
    }
}

TEST(Points, RoundsAndRoundNumbers) {
    EXPECT_EQ(parse("x,y,Round number\n0,1,6\n", {Format::Points}).round(), 6);
    EXPECT_EQ(points_of(parse("1e+05,-1.2e+07\n", {Format::Points})), (Points{{100'000, -12'000'000}}));
}

// The row crosses many shelves of the bitset.
TEST(Points, ALongRowInAnyOrder) {
    Points elves;
    for (Int x = 300'000; x > -300'000; x -= 255) elves.push_back({x, 0});
    for (Int x = -299'999; x < 300'000; x += 255) elves.push_back({x, 1});
    std::string text;
    Grove one_by_one;
    for (const Point elf : elves) {
        text += std::to_string(elf.x) + "," + std::to_string(elf.y) + "\n";
        one_by_one.set(elf);
    }
    EXPECT_TRUE(same_state(one_by_one, {elves}));
    EXPECT_EQ(parse(text, {Format::Points}), one_by_one);
    for (const Format format : {Format::Rle, Format::Pbm, Format::Points})
        EXPECT_EQ(parse(to_string(one_by_one, format), {format}), one_by_one);
}

}  // namespace
}  // namespace grove::testing
