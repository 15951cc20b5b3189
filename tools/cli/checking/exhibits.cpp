#include "checking/exhibits.hpp"

#include <fmt/format.h>

namespace grove::cli {

std::string what_was_taken(const Trial& trial) {
    std::string text;
    for (const std::size_t part : {0U, 1U}) {
        if (!trial.right.at(part)) continue;
        const auto theirs = trial.found.answers.at(part);
        text += fmt::format("Part {} is {}, and ", part + 1, *trial.right.at(part));
        text += theirs ? fmt::format("yours is {}, from the line \"{}\".\n", *theirs,
                                     printable(trial.found.lines.at(part)))
                       : "no answer of yours was found.\n";
    }
    return text;
}

std::string last_lines_of(std::string_view output) {
    constexpr int kLines = 5;
    constexpr std::size_t kLongest = 200;
    std::string text;
    output = output.substr(0, output.find_last_not_of("\r\n") + 1);
    for (int count = 0; count < kLines && !output.empty(); ++count) {
        const std::size_t start = output.rfind('\n') + 1;
        text.insert(0, "  " + printable(output.substr(start, kLongest)) + "\n");
        output = output.substr(0, start > 0 ? start - 1 : 0);
    }
    return text;
}

std::string first_rounds_of(const Grove& map) {
    constexpr Int kColumns = 78, kGap = 3, kNarrowest = 8, kMostRows = 24;
    std::vector<Grove> rounds{map};
    while (std::ssize(rounds) <= kPart1Round && !rounds.back().is_still())
        play(rounds.emplace_back(Grove(rounds.back())), 1);
    Box board;
    for (const Grove& grove : rounds) board = board | grove.bounds();
    const Int width = std::max(board.width(), kNarrowest) + kGap;
    if (rounds.size() == 1 || width > kColumns / 2 || board.height() > kMostRows) return "";

    std::string text = "\nThe right first rounds:\n";
    const auto across = static_cast<std::size_t>(kColumns / width);
    for (std::size_t first = 0; first < rounds.size(); first += across) {
        for (Int y = board.top - 1; y < board.bottom; ++y) {
            std::string line;
            for (const Grove& grove :
                 std::span(rounds).subspan(first, std::min(across, rounds.size() - first))) {
                std::string row = y >= board.top       ? ""
                                  : grove.round() == 0 ? "start"
                                                       : fmt::format("round {}", grove.round());
                for (Int x = board.left; x < board.right && y >= board.top; ++x)
                    row += grove.at({x, y}) ? '#' : '.';
                line += fmt::format("{:{}}", row, width);
            }
            text += (y < board.top ? "\n" : "") + line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
        }
    }
    return text;
}

}  // namespace grove::cli
