// The quick paths of readers and writers, against the plain ways.
#include "paths.hpp"

#include "maps.hpp"

namespace grove::testing {
namespace {

using detail::Paths;

TEST(Paths, GiveTheSameGroveOrTheSameErrorForDamagedFiles) {
    constexpr std::string_view kTypos = "0123456789bo$!#.,-\n\r \"x";
    Dice dice(1);
    Int refused = 0, read = 0;
    for (Int trial = 0; trial < 600; ++trial) {
        const Format format =
            std::array{Format::Text, Format::Rle, Format::Points}.at(static_cast<std::size_t>(trial % 3));
        std::string bytes = to_string(trial % 50 < 3 ? generate({9000, 2, 0.3}) : random_grove(dice), format);
        for (Int typos = dice.between(0, 2); typos > 0; --typos) {
            bytes.replace(
                static_cast<std::size_t>(dice.between(0, std::ssize(bytes) - 1)),
                static_cast<std::size_t>(dice.between(0, 1)),
                kTypos.substr(static_cast<std::size_t>(dice.between(0, std::ssize(kTypos) - 1)), 1));
        }
        const Read quickly = read_by(Paths::Both, bytes, format),
                   slowly = read_by(Paths::Forgiving, bytes, format);
        ASSERT_EQ(quickly.error, slowly.error);
        ASSERT_EQ(quickly.grove, slowly.grove);
        ++(quickly.error.empty() ? read : refused);
    }
    EXPECT_GT(std::min(read, refused), 100);
}

std::string plain_runs(const Grove& grove) {
    std::string text, line;
    const auto add = [&](Int count, char symbol) {
        if (count == 0) return;
        const std::string run = (count > 1 ? std::to_string(count) : "") + symbol;
        if (line.size() + run.size() > 70) text += std::exchange(line, "") + "\n";
        line += run;
    };
    Point at{grove.bounds().left, grove.bounds().top};
    for (const Point elf : grove) {
        if (grove.at({elf.x - 1, elf.y})) continue;
        add(elf.y - at.y, '$');
        add(elf.x - (elf.y == at.y ? at.x : grove.bounds().left), 'b');
        for (at = elf; grove.at(at);) ++at.x;
        add(at.x - elf.x, 'o');
    }
    add(1, '!');
    return text + line + "\n#C";
}

TEST(Paths, WritersGiveWhatAnElfAtATimeWould) {
    Dice dice(2);
    for (Int trial = 0; trial < 60; ++trial) {
        Grove grove = trial < 6 ? generate({trial % 2 == 0 ? 20'000 : 128, 3, trial < 4 ? 0.5 : 1})
                                : random_grove(dice);
        if (trial % 3 == 2) grove.set({dice.between(-99'999, 99'999), dice.between(-300, 300)});
        std::string points = "x,y,round\n";
        for (const Point elf : grove)
            points += std::to_string(elf.x) + "," + std::to_string(elf.y) + "," +
                      std::to_string(grove.round()) + "\n";
        ASSERT_EQ(to_string(grove, Format::Points), points);
        ASSERT_TRUE(contains(to_string(grove, Format::Rle), "012345678\n" + plain_runs(grove)));
    }
}

}  // namespace
}  // namespace grove::testing
