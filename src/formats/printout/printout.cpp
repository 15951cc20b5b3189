// A file of many maps, as a solver prints them while it runs: putting its lines together into maps.
#include <deque>
#include <utility>

#include "base/limits.hpp"
#include "bitset/state.hpp"
#include "formats/notes.hpp"
#include "formats/points.hpp"
#include "formats/printout/lines.hpp"
#include "formats/printout/style.hpp"
#include "grove/errors.hpp"
#include "grove/files.hpp"

namespace grove {
namespace {

using namespace detail;
using Visit = std::function<bool(PrintedMap&)>;

// The points of one map, as they come.
struct PrintedPoints {
    PrintedPoints(const Options& options, Int first_line) : budget(options), line(first_line) {}

    void add(std::span<const Point> points) {
        check_size(bounds = bounds | box_of(points));
        bits.put(points);
        listed += std::ssize(points);
    }
    PrintedMap take_map() {
        const Int elves = bits.count();
        return {.grove = State::make_grove(std::move(bits), elves, 0), .line = line};
    }

    Budget budget;
    Bitset bits{budget};
    Box bounds;
    Int line, listed = 0;
};

class PrintoutReader {
public:
    // `elves` is 0 if it is not known.
    PrintoutReader(Source& source, Int elves, const Options& options, Budget& budget)
        : scanner_(source), name_(source.name()), elves_(elves), options_(options), rows_(budget) {}

    void read(const Visit& visit) {
        // Two rows show that another map has begun, and so that the lines between the two have been read.
        const auto hand_over = [&](bool is_at_end) {
            for (; !maps_.empty() && (is_at_end || maps_.size() > 1 || height() > 1); maps_.pop_front()) {
                if (!visit(maps_.front())) return false;
            }
            return true;
        };
        for (std::string& line : learn_style()) {
            if (read_line(std::move(line)); !hand_over(false)) return;
        }
        while (const auto line = take_line()) {
            if (read_line(*line); !hand_over(false)) return;
        }
        end_rows(), end_points();
        hand_over(true);
    }

private:
    std::optional<std::string> take_line() {
        constexpr Int kLongLine = 4096, kBytesToSplitAByte = 16;
        const auto line = scanner_.take_line();
        if (line && std::ssize(line->text) > kLongLine)
            require_memory(kBytesToSplitAByte * std::ssize(line->text), name_ + ": reading a line", options_);
        return line ? std::optional<std::string>(line->text) : std::nullopt;
    }

    // Takes the first lines, and returns them to be read.
    std::vector<std::string> learn_style() {
        constexpr std::size_t kSampleBytes = 128 << 10;
        std::vector<std::string> sample, plain;
        std::size_t bytes = 0;
        for (std::optional<std::string> line; bytes < kSampleBytes && (line = take_line());) {
            bytes += sample.emplace_back(*line).size() + sizeof(std::string);
            remove_escapes(plain.emplace_back(*line));
        }
        const auto is_a_point = [&](const std::string& line) { return listed_in(line).size() == 1; };
        Int drawn = 0, listed = static_cast<Int>(std::erase_if(plain, is_a_point));
        style_ = Style(plain);
        for (const std::string& line : plain) {
            const std::string row = style_.row_in(line);
            drawn += std::ranges::count(row, '#'), listed += row.empty() ? std::ssize(listed_in(line)) : 0;
        }
        is_of_points_ = listed > drawn && drawn <= elves_;  // one grid among lists is only the input again
        if (elves_ > 0 && drawn > elves_) style_.learn_width(plain);
        return sample;
    }

    void read_line(std::string text) {
        ++line_;
        if (remove_escapes(text)) end_rows();
        if (is_of_points_) return read_points(text);
        const std::string row = style_.row_in(text);
        if (row.empty()) {
            if (height() > 0 && style_.is_damaged_row(text, width_)) refuse_damaged_row(line_);
            end_rows(), note_heading(text);
            other_line_above_ = std::move(text);
            return;
        }
        if (style_.is_damaged_row(std::exchange(other_line_above_, {}), std::ssize(row)))
            refuse_damaged_row(line_ - 1);
        scanner_.saw_data();
        add_row(row);
    }

    [[nodiscard]] Int height() const { return std::ssize(rows_) / (width_ + 1); }

    // A line such as ##### between two maps, or a number that happens to consist of tiles.
    [[nodiscard]] bool is_decoration() const {
        return height() == 1 && elves_ > 0 && elves_in_rows_ != elves_ &&
               (elves_in_rows_ == 0 || elves_in_rows_ == width_ || to_size(width_) <= Style::kLongestNumber);
    }

    void add_row(const std::string& row) {
        if (height() > 0 && std::ssize(row) != width_) {
            if (!is_decoration() && (elves_ == 0 || elves_in_rows_ < elves_)) {
                throw InputError({name_, line_, std::min(width_, std::ssize(row)) + 1},
                                 "this row has " + std::to_string(row.size()) +
                                     " tiles and the one above has " + std::to_string(width_) +
                                     "; print whole rows, and an empty line after each map");
            }
            end_rows();
        }
        if (height() == 0) width_ = std::ssize(row), first_line_ = line_;
        rows_.insert(rows_.end(), row.begin(), row.end()), rows_.push_back('\n');
        const Int before = std::exchange(elves_in_rows_, elves_in_rows_ + std::ranges::count(row, '#'));

        // With nothing between the maps, only the number of elves tells where one ends.
        if (before >= 2 * elves_ || elves_in_rows_ != 2 * elves_) return;
        Int rows = 0, elves = 0;
        for (auto next = rows_.begin(); elves < elves_; next += width_ + 1, ++rows)
            elves += std::count(next, next + width_, '#');
        if (elves == elves_) make_map_of_rows(rows);
    }

    void end_rows() {
        if (is_decoration()) rows_.clear(), elves_in_rows_ = 0;
        if (height() > 0) make_map_of_rows(height());
    }

    void make_map_of_rows(Int count) {
        const std::string_view text(rows_.data(), to_size(count * (width_ + 1)));
        PrintedMap map{.grove = {}, .line = first_line_, .board = Box{0, 0, width_, count}};
        if (text.find('#') != std::string_view::npos)
            map.grove = parse(text, {Format::Text}, options_.beside(std::ssize(rows_)));
        rows_.erase(rows_.begin(), rows_.begin() + std::ssize(text));
        elves_in_rows_ -= map.grove.elves(), first_line_ += count;
        add_map(std::move(map));
    }

    // A list is many points, with any words in front of their brackets, or a lone point without words.
    [[nodiscard]] std::vector<Point> listed_in(std::string_view line) const {
        constexpr Int kMostInARemark = 4;
        const std::size_t bracket = line.find_first_of("[{(");
        std::vector<Point> points = points_in(line.substr(bracket == std::string_view::npos ? 0 : bracket));
        const bool is_list = points.size() == 1 ? std::ranges::none_of(line, is_letter)
                                                : std::ssize(points) > std::min(elves_ / 2, kMostInARemark);
        return is_list && elves_ > 0 ? points : std::vector<Point>{};
    }

    void read_points(std::string_view text) {
        const std::vector<Point> points = listed_in(text);
        if (points.size() != 1)
            end_points(), note_heading(points.empty() ? text : text.substr(0, text.find_first_of("[{(")));
        if (points.empty()) return;
        scanner_.saw_data();
        if (!points_) points_.emplace(options_, line_);
        points_->add(points);
        if (points.size() > 1 || points_->listed == elves_) end_points();
    }

    void end_points() {
        if (points_ && points_->listed >= std::min<Int>(elves_, 2)) add_map(points_->take_map());
        points_.reset();
    }

    // A number alone is a round only if such numbers count up from 0 or 1.
    void note_heading(std::string_view text) {
        const auto heading = heading_in(trim(text));
        if (!heading) return;
        if (heading->form == Heading::Form::Number) {
            const bool begins_to_count = heading->round <= 1 && (counted_to_ || maps_made_ <= 1);
            if (!begins_to_count && counted_to_ != heading->round - 1) return;
            counted_to_ = heading->round;
        }
        round_above_ = heading->round;
        if (!maps_.empty() && !maps_.back().round_below) maps_.back().round_below = heading->round;
    }

    void add_map(PrintedMap map) {
        map.round = std::exchange(round_above_, {});
        maps_.push_back(std::move(map)), ++maps_made_;
    }

    [[noreturn]] void refuse_damaged_row(Int line) const {
        throw InputError(
            {name_, line},
            "this row has a third kind of tile; print one kind for an elf and one for the ground");
    }

    Scanner scanner_;
    std::string name_;
    Int elves_;
    const Options& options_;

    Style style_;
    bool is_of_points_ = false;
    Int line_ = 0;

    Counted<char> rows_;  // as a text map, until it is clear where that ends
    Int width_ = 0, first_line_ = 0, elves_in_rows_ = 0;
    std::string other_line_above_;
    std::optional<PrintedPoints> points_;

    std::optional<Int> round_above_, counted_to_;
    Int maps_made_ = 0;
    std::deque<PrintedMap> maps_;  // the last one waits for a round that may be named below it
};

void for_each_round_in_a_table(Source& source, const Options& options, const Visit& visit) {
    PointReader reader(source, Paths::Both);
    SomePoints some;
    for (bool more = reader.next(some); more;) {
        const std::optional<Int> round = some.round;
        PrintedPoints points(options, some.first_line);
        for (; more && some.round == round; more = reader.next(some)) points.add(some.elves);
        PrintedMap map = points.take_map();
        map.round = round;
        if (!visit(map)) return;
    }
}

}  // namespace

void for_each_map(const std::filesystem::path& path, std::optional<Format> format, const Options& options,
                  const Visit& visit, const Grove& start) {
    format = format.value_or(input_format(path));
    if (format == Format::Text || format == Format::Points) {
        Budget budget(options);
        const auto source = decoded(open_file(path, options.stop), budget);
        if (format == Format::Points) return for_each_round_in_a_table(*source, options, visit);
        return PrintoutReader(*source, start.elves(), options, budget).read(visit);
    }
    PrintedMap map{load(path, {format}, options)};
    if (map.grove.round() > 0) map.round = map.grove.round();
    visit(map);
}

}  // namespace grove
