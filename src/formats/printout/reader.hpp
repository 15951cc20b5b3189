// Putting the lines of a printout together into maps.
#pragma once

#include <deque>

#include "formats/printout/lines.hpp"
#include "formats/printout/style.hpp"
#include "formats/scanner.hpp"
#include "grove/files.hpp"

namespace grove::detail {

class PrintoutReader {
public:
    PrintoutReader(Source& source, const Grove& start, const Options& options);

    std::optional<PrintedMap> next();

private:
    struct Row {
        std::string tiles;
        Int elves, line;
    };

    bool read_more();
    bool learn_style();
    void read(std::string_view line, Int number);
    void read_other(const std::string& text, Int number);

    void add_row(std::string tiles, Int line);
    [[nodiscard]] bool is_decoration(const Row& row) const;
    [[nodiscard]] bool rows_echo_the_input() const;
    [[nodiscard]] std::size_t rows_of_first_map() const;
    void end_rows();
    void make_map_of_rows(std::size_t count);

    bool add_points(const PointList& list, Int line);
    void end_points();

    void note_round(std::optional<Int> round);
    void add_map(PrintedMap map);
    [[noreturn]] void refuse_damaged_row(Int line) const;

    Scanner scanner_;
    std::string name_;
    Int elves_;  // 0 if unknown
    const Grove& start_;
    const Options& options_;

    bool has_learnt_ = false;
    std::optional<Style> style_;  // none if the maps are lists of points
    std::deque<std::pair<std::string, Int>> sample_;

    std::deque<Row> rows_;
    Int elves_in_rows_ = 0, bytes_in_rows_ = 0, bytes_allowed_ = 0;
    bool rows_end_early_ = false;
    std::optional<Box> last_window_;  // the board of the last map, if it lacked elves
    std::pair<std::string, Int> last_other_line_;

    PointList points_;
    Int first_line_of_points_ = 0;

    bool has_made_a_map_ = false;
    std::optional<Int> round_above_;
    std::deque<PrintedMap> maps_;  // the last one waits for a round that may be named below it
};

}  // namespace grove::detail
