#include "checking/interpretation.hpp"

namespace grove::cli {
namespace {

constexpr std::size_t kWaysToLie = 8;

Point turn(Point tile, Axes axes) {
    if (axes.mirrored_x) tile.x = -tile.x;
    if (axes.mirrored_y) tile.y = -tile.y;
    return axes.swapped ? Point{tile.y, tile.x} : tile;
}

}  // namespace

Sighting::Sighting(PrintedMap map) {
    turned_.reserve(kWaysToLie);  // so that references last
    turned_.emplace_back(Axes{}, std::move(map));
}

const PrintedMap& Sighting::turned(Axes axes) {
    for (const auto& [known, map] : turned_) {
        if (known == axes) return map;
    }
    PrintedMap map = printed();
    Point corner;
    if (map.board) {
        const Box board = Box::of({}) | Box::of(turn({map.board->right - 1, map.board->bottom - 1}, axes));
        corner = {board.left, board.top};
        map.board = Box{0, 0, board.width(), board.height()};
    }
    std::vector<Point> elves;
    for (const Point elf : map.grove) elves.push_back(turn(elf, axes) - corner);
    map.grove = Grove(elves);
    return turned_.emplace_back(axes, std::move(map)).second;
}

std::vector<Interpretation> Interpretation::all(bool is_small) {
    std::vector<Interpretation> all;
    for (std::size_t bits = 0; bits < (is_small ? kWaysToLie : 1); ++bits) {
        const Axes axes{
            .swapped = (bits & 1) != 0, .mirrored_x = (bits & 4) != 0, .mirrored_y = (bits & 2) != 0};
        for (const Headings headings : {Headings::Above, Headings::Below}) {
            for (const Int offset : {0, 1, -1}) all.push_back({axes, headings, offset});
        }
        all.push_back({axes, Headings::Ignored});
        // Round 1 can look like the start, as when all elves take the same step.
        if (is_small) all.push_back({.axes = axes, .headings = Headings::Ignored, .may_show_start = false});
    }
    return all;
}

std::optional<Int> Interpretation::round_of(const PrintedMap& map) const {
    const auto named = headings == Headings::Above   ? map.round
                       : headings == Headings::Below ? map.round_below
                                                     : std::nullopt;
    return named ? std::optional(*named + offset) : std::nullopt;
}

void Interpretation::accept(const Match& match, const PrintedMap& map, Int start_round) {
    const bool is_named = round_of(map).has_value();
    const Int step = match.round - (last ? last->round : start_round);
    used_headings = used_headings || is_named;
    headings_ignored += !is_named && map.round ? 1 : 0;
    restarts = restarts || step < 0;
    skips = skips || (!is_named && step > 1);
    just_repeated = !is_named && last && step == 0;
    repeats += just_repeated ? 1 : 0;
    if (step > 0) gap_is_known = step == gap, gap = step;
    if (match.sighting && !first_window) first_window = match;
    last = match;
    ++maps;
}

std::vector<std::string> Interpretation::assumptions() const {
    const std::pair<bool, const char*> known[] = {
        {maps > 0 && axes.swapped, "rows and columns are swapped"},
        {maps > 0 && axes.mirrored_x, "it is mirrored left to right"},
        {maps > 0 && axes.mirrored_y, "it is upside down"},
        {used_headings && headings == Headings::Below, "each heading is below its map"},
        {used_headings && offset > 0, "the rounds are counted from 0"},
        {used_headings && offset < 0, "each map comes before the round in its heading"},
        {ignores_headings(), "the numbers above the maps are not their rounds"},
        {skips, "some rounds are left out"},
        {repeats > 0, "a map is printed twice"},
        {restarts, "a second run begins from the start"},
        {first_window.has_value(), "it shows only a window on the grove"}};
    std::vector<std::string> words;
    for (const auto& [holds, text] : known) {
        if (holds) words.emplace_back(text);
    }
    return words;
}

// A tiny map can agree by chance, and any map repeats itself when a solver has stalled. So neither is worth
// an assumption, until the next map agrees too.
double Interpretation::credit(bool is_tiny) const {
    constexpr double kMoreThanAMap = 1.5, kSlight = 0.2;
    const auto count = static_cast<double>(assumptions().size() + (ignores_headings() ? 2 : 0));
    return static_cast<double>(maps) - count * (is_tiny ? kMoreThanAMap : kSlight) -
           (just_repeated ? kMoreThanAMap : 0);
}

}  // namespace grove::cli
