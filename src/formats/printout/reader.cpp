#include "formats/printout/reader.hpp"

#include <utility>

#include "grove/errors.hpp"

namespace grove::detail {

PrintoutReader::PrintoutReader(Source& source, const Grove& start, const Options& options)
    : scanner_(source), name_(source.name()), elves_(start.elves()), start_(start), options_(options) {}

std::optional<PrintedMap> PrintoutReader::next() {
    // Two rows show that another map has begun, and so that the lines between the two have been read.
    const auto is_complete = [&] { return maps_.size() > 1 || (!maps_.empty() && rows_.size() > 1); };
    while (!is_complete()) {
        if (read_more()) continue;
        end_rows();
        end_points();
        break;
    }
    if (maps_.empty()) return std::nullopt;
    PrintedMap map = std::move(maps_.front());
    maps_.pop_front();
    return map;
}

bool PrintoutReader::read_more() {
    if (!has_learnt_ && sample_.empty()) has_learnt_ = learn_style();
    if (!sample_.empty()) {
        read(sample_.front().first, sample_.front().second);
        sample_.pop_front();
        return true;
    }
    const auto line = scanner_.take_line();
    if (line) read(line->text, line->number);
    return line.has_value();
}

// From the next lines, which are kept to be read. Returns whether they seem to hold a map.
bool PrintoutReader::learn_style() {
    constexpr std::size_t kSampleBytes = 64 << 10;
    std::vector<std::string> lines;
    Int points = 0;
    bool has_a_whole_list = false;
    for (std::size_t bytes = 0; bytes < kSampleBytes;) {
        const auto line = scanner_.take_line();
        if (!line) break;
        bytes += line->text.size() + 1;
        constexpr Int kBytesToSplitOne = 24;
        require_memory(kBytesToSplitOne * std::ssize(line->text), name_ + ": reading a line", options_);
        sample_.emplace_back(line->text, line->number);
        if (starts_a_screen(line->text)) lines.emplace_back();
        lines.push_back(without_escapes(line->text));
        const bool may_be_tiles = lines.back().find_first_of("-23456789") == std::string::npos;
        const Int listed = may_be_tiles ? 0 : std::ssize(points_listed_in(lines.back()).points);
        points += listed;
        has_a_whole_list = has_a_whole_list || listed > elves_ / 2;
    }
    if (points > 0)
        std::erase_if(lines, [](std::string_view line) { return !points_listed_in(line).points.empty(); });

    style_ = Style::of(lines, elves_);
    Int drawn = 0;
    for (const std::string& line : lines) {
        for (const std::string& row : style_ ? style_->rows_in(line) : std::vector<std::string>{})
            drawn += std::ranges::count(row, '#');
    }
    // A grid among lists is only the input again, and a few points among grids are only remarks.
    const bool is_of_points =
        elves_ > 0 && points > drawn && (has_a_whole_list ? drawn <= elves_ : drawn <= elves_ / 2);
    if (is_of_points) style_.reset();
    return is_of_points ? points > elves_ / 2 : drawn > std::min<Int>(elves_ / 2, 100);
}

void PrintoutReader::read(std::string_view line, Int number) {
    if (starts_a_screen(line)) end_rows();
    const std::string text = without_escapes(line);
    std::vector<std::string> rows = style_ ? style_->rows_in(text) : std::vector<std::string>{};
    const bool may_be_empty_row = text.empty() && !rows_.empty() && style_->has_blank_ground() &&
                                  (rows_end_early_ || rows_.size() == 1) && elves_in_rows_ < elves_;
    if (may_be_empty_row) rows.emplace_back(".");
    if (rows.empty()) return read_other(text, number);

    const auto& [above, number_above] = last_other_line_;
    if (number_above == number - 1 && style_->is_damaged_row(above, std::ssize(rows[0])))
        refuse_damaged_row(number_above);
    scanner_.saw_data();
    if (rows.size() > 1) end_rows();
    for (std::string& row : rows) add_row(std::move(row), number);
    if (rows.size() > 1) end_rows();
}

void PrintoutReader::read_other(const std::string& text, Int number) {
    if (style_ && !rows_.empty() && style_->is_damaged_row(text, std::ssize(rows_.back().tiles)))
        refuse_damaged_row(number);
    end_rows();
    last_other_line_ = {text, number};
    constexpr Int kBytesToParseOne = 16;
    require_memory(kBytesToParseOne * std::ssize(text), name_ + ": reading a line", options_);
    if (add_points(points_listed_in(text), number)) return scanner_.saw_data();
    end_points();
    note_round(round_named_in(text));
}

// A line such as ##### between two maps, or a heading that happens to consist of tiles.
bool PrintoutReader::is_decoration(const Row& row) const {
    constexpr std::size_t kLongestNumber = 3;
    const bool is_uniform = row.elves == 0 || row.elves == std::ssize(row.tiles);
    return elves_ > 0 && (is_uniform || row.tiles.size() <= kLongestNumber);
}

// Some solvers begin by showing a corner of what they have read.
bool PrintoutReader::rows_echo_the_input() const {
    if (has_made_a_map_ || elves_in_rows_ >= elves_) return false;
    for (Int y = 0; const Row& row : rows_) {
        for (Int x = 0; const char tile : row.tiles) {
            if (start_.at({x++, y}) != (tile == '#')) return false;
        }
        ++y;
    }
    return true;
}

void PrintoutReader::add_row(std::string tiles, Int line) {
    const Int elves = std::ranges::count(tiles, '#');
    Row row{std::move(tiles), elves, line};
    const bool is_ragged = !rows_.empty() && row.tiles.size() != rows_.back().tiles.size();
    rows_end_early_ = rows_end_early_ || (is_ragged && elves_in_rows_ < elves_);
    if (is_ragged && !style_->has_blank_ground()) {
        const bool ends_a_map = rows_echo_the_input() || (elves_ > 0 && elves_in_rows_ >= elves_) ||
                                is_decoration(row) || (rows_.size() == 1 && is_decoration(rows_.back()));
        const std::size_t width = rows_.back().tiles.size();
        if (!ends_a_map) {
            throw InputError({name_, line, static_cast<Int>(std::min(width, row.tiles.size())) + 1},
                             "this row has " + std::to_string(row.tiles.size()) +
                                 " tiles and the one above has " + std::to_string(width) +
                                 "; print whole rows, and an empty line after each map");
        }
        end_rows();
    }
    elves_in_rows_ += elves;
    bytes_in_rows_ += std::ssize(row.tiles) + Int{sizeof(Row)};
    if (bytes_in_rows_ > bytes_allowed_) {  // a little ahead, since asking may read the system's files
        bytes_allowed_ = bytes_in_rows_ + bytes_in_rows_ / 16;
        require_memory(2 * bytes_allowed_, name_ + ": holding a map's text", options_);
    }
    rows_.push_back(std::move(row));

    // With nothing between the maps, only the number of elves tells where one ends.
    if (elves_ == 0 || elves_in_rows_ < 2 * elves_ || elves_in_rows_ - elves >= 2 * elves_) return;
    for (std::size_t count = 0; elves_in_rows_ >= 2 * elves_ && (count = rows_of_first_map()) < rows_.size();)
        make_map_of_rows(count);
}

std::size_t PrintoutReader::rows_of_first_map() const {
    const auto rows_with = [&](Int wanted) {
        std::size_t count = 0;
        for (; count < rows_.size() && wanted > 0; ++count) wanted -= rows_[count].elves;
        return wanted == 0 ? std::optional(count) : std::nullopt;
    };
    // A window keeps its size, and most are the input's.
    // Whole maps of that width come out right twice, and a round adds at most two rows to them.
    const Box window = last_window_.value_or(start_.bounds());
    const auto height = static_cast<std::size_t>(window.height());
    const bool may_be_windows = window.width() == std::ssize(rows_[0].tiles) && 2 * height <= rows_.size();
    const bool may_be_whole = !last_window_ && rows_with(2 * elves_) && rows_with(elves_) &&
                              (has_made_a_map_ || rows_with(elves_) <= height + 2);
    if (may_be_windows && !may_be_whole) return height;
    return rows_with(elves_).value_or(rows_.size());
}

void PrintoutReader::end_rows() {
    if (rows_.size() == 1 && elves_in_rows_ != elves_ && is_decoration(rows_[0])) rows_.clear();
    if (rows_echo_the_input()) rows_.clear();
    while (!rows_.empty()) {
        const bool has_several = elves_ > 0 && elves_in_rows_ % elves_ == 0 && elves_in_rows_ > elves_;
        const Box board = last_window_.value_or(start_.bounds());
        const bool has_windows =
            elves_ > 0 && elves_in_rows_ > elves_ && std::ssize(rows_) % board.height() == 0;
        make_map_of_rows(has_several || has_windows ? rows_of_first_map() : rows_.size());
    }
    elves_in_rows_ = bytes_in_rows_ = 0;
}

void PrintoutReader::make_map_of_rows(std::size_t count) {
    const auto end = rows_.begin() + static_cast<std::ptrdiff_t>(count);
    std::size_t width = 0;
    for (auto row = rows_.begin(); row != end; ++row) width = std::max(width, row->tiles.size());
    const Box board{0, 0, static_cast<Int>(width), static_cast<Int>(count)};
    require_memory(bytes_in_rows_ + board.area(), name_ + ": holding a map's text", options_);

    std::string text;
    text.reserve((width + 1) * count);
    Int elves = 0;
    PrintedMap map{.grove = {}, .line = rows_[0].line, .board = board};
    for (; count > 0; --count, rows_.pop_front()) {
        const Row& row = rows_.front();
        text.append(row.tiles).append(width - row.tiles.size(), '.').push_back('\n');
        elves += row.elves;
        bytes_in_rows_ -= std::ssize(row.tiles) + Int{sizeof(Row)};
    }
    elves_in_rows_ -= elves;
    bytes_allowed_ = 0;  // the caller may hold more by the next map
    if (elves > 0)
        map.grove = parse(text, {Format::Text}, options_.beside(std::ssize(text) + bytes_in_rows_));
    last_window_ = elves < elves_ ? std::optional(board) : std::nullopt;
    add_map(std::move(map));
}

// Returns whether they are part of a map. A list may go on over many lines.
bool PrintoutReader::add_points(const PointList& list, Int line) {
    const Int count = std::ssize(list.points);
    if (count == 0 || elves_ == 0 || (style_ && count != elves_)) return false;
    const bool is_whole = count > elves_ / 2 && list.opened == 0 && points_.opened <= 0;
    if (is_whole || (list.opened > 0 && points_.opened <= 0)) end_points();
    if (points_.points.empty()) first_line_of_points_ = line, note_round(list.round);
    points_.points.insert(points_.points.end(), list.points.begin(), list.points.end());
    points_.opened += list.opened;
    const Int held = std::ssize(points_.points);
    if (is_whole || (points_.opened <= 0 && (list.opened < 0 || held == elves_)) || held >= 2 * elves_)
        end_points();
    return true;
}

void PrintoutReader::end_points() {
    const PointList list = std::exchange(points_, {});
    const Int count = std::ssize(list.points);
    if (count > elves_ / 2 && count < 2 * elves_)
        add_map({.grove = Grove(list.points, options_), .line = first_line_of_points_});
}

void PrintoutReader::note_round(std::optional<Int> round) {
    if (!round) return;
    round_above_ = round;
    if (!maps_.empty() && !maps_.back().round_below) maps_.back().round_below = round;
}

void PrintoutReader::add_map(PrintedMap map) {
    map.round = std::exchange(round_above_, {});
    maps_.push_back(std::move(map));
    has_made_a_map_ = true;
}

void PrintoutReader::refuse_damaged_row(Int line) const {
    throw InputError({name_, line},
                     "this row has a third kind of tile; print one kind for an elf and one for the ground");
}

}  // namespace grove::detail
