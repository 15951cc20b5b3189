#include "engine/sheet.hpp"

#include <bit>
#include <utility>

namespace grove::detail {
namespace {

// A tape is fitted to the unrest, and so is surveyed finely. What a level sheet finds is joined anyway.
Int group_columns(const Shape& shape) {
    constexpr Int kLeastColumns = 16;
    if (!shape.is_level) return kLeastColumns;
    return shape.is_short() ? kWordBits : std::clamp(shape.lines, kLeastColumns, kWordBits);
}

// A lane has whole strips and the ends of two more, and each part lies beside at most two.
constexpr Int kMostMoves = 2 * ((kWordBits - 2) / kLeastBands + 2);

bool fits_a_stage(const Shape& shape) {
    return shape.columns < kWordBits &&
           word_ceil(shape.right()) - word_floor(shape.left) <= shape.lanes * kWordBits && shape.is_level;
}

// A census reads whole groups of columns.
Int padded_columns(const Shape& shape) {
    return (shape.columns + simd::kCensusColumns - 1) & -simd::kCensusColumns;
}

Int words_of_tiles(const Shape& shape) { return padded_columns(shape) * shape.lines * shape.lanes; }

// Where everything is in a sheet's memory, in words.
struct Memory {
    explicit Memory(const Shape& shape) {
        const auto take = [&](Int vectors) { return std::exchange(end, end + vectors * shape.lanes); };
        const Int columns = padded_columns(shape);
        end = shape.is_level ? 0 : 2 * kMostMoves * Int{sizeof(simd::Move)} / kWordBytes;
        take(simd::kWorkingColumns * shape.lines);
        // A stage lies behind the tiles. Every sheet has room for one, so that no smaller one needs more.
        tiles = take(std::max({word_ceil(columns), shape.columns + 1, 2 * kWordBits}) * shape.lines);
        rows = tiles + (fits_a_stage(shape) ? kWordBits * shape.lines * shape.lanes : 0);
        own_columns = take(columns);
        own_lines = take(shape.lines);
        by_column = take(columns);
        by_line = take(shape.lines + 1);
        by_group = take(divide_up(shape.columns, group_columns(shape)) * simd::kMostLayers);
    }

    Int end = 0, tiles, rows, own_columns, own_lines, by_column, by_line, by_group;
};

Int first_of(Word bands) { return std::countr_zero(bands); }
Int last_of(Word bands) { return kWordBits - 1 - std::countl_zero(bands); }

// The rows from the first band of `bands` to the last, counted from the top of a lane. `found(layer)` gives
// the bands that have anything in each layer.
template <class Found>
std::pair<Int, Int> rows_of(Word bands, Int lines, Int layers, Found found) {
    Int first = 0, last = layers - 1;
    while ((found(first) >> first_of(bands) & 1) == 0) ++first;
    while ((found(last) >> last_of(bands) & 1) == 0) --last;
    const auto start = [&](Int layer) { return layers == lines ? layer : lines * layer / layers; };
    return {first_of(bands) * lines + start(first), last_of(bands) * lines + start(last + 1)};
}

}  // namespace

Int Sheet::words_needed(const Shape& shape, bool remembers) {
    return apart_from_others(Memory(shape).end + (remembers ? words_of_tiles(shape) : 0));
}

Sheet::Sheet(const Piece& piece, const Shape& shape, const simd::Kernel& kernel, Word* memory)
    : piece_(piece), shape_(shape), kernel_(kernel) {
    assert(shape.lanes == kernel.lanes && shape.lines >= simd::kMinLines &&
           shape.columns >= simd::kMinColumns);
    assert(shape.is_short() ? shape.is_level : shape.columns % 2 == 0);
    assert(piece.ground.contains(piece.own));
    const Memory at(shape);
    view_.tiles = memory + at.tiles;
    view_.columns = shape.columns;
    view_.lines = shape.lines, view_.is_level = shape.is_level;
    rows_.tiles = memory + at.rows;
    rows_.columns = is_staged() ? kWordBits : shape.columns;
    rows_.lines = shape.lines;
    view_.own_columns = own_columns_ = memory + at.own_columns;
    view_.own_lines = own_lines_ = memory + at.own_lines;
    constexpr Int kLeastLines = 7;
    const Int layers =
        shape.is_short() ? shape.lines : std::clamp<Int>(shape.lines / kLeastLines, 1, simd::kMostLayers);
    survey_ = {layers, group_columns(shape), memory + at.by_column, memory + at.by_group};
    census_ = {memory + at.by_column, memory + at.by_line};
    earlier_ = memory + at.end;
    view_.from_west.moves = reinterpret_cast<simd::Move*>(memory);
    view_.from_east.moves = view_.from_west.moves + kMostMoves;
}

// Each part takes a move from each part beside it, and different lanes share their moves.
void Sheet::find_seams() {
    for (simd::Crossing* const crossing : {&view_.from_west, &view_.from_east}) {
        std::array<Int, simd::kMostLanes> used{};
        shape_.for_each_part([&](const Part& to) {
            const Int x = crossing == &view_.from_west ? to.frame.left - 1 : to.frame.right;
            shape_.for_each_part(x, x + 1, [&](const Part& from) {
                const Step step(from.frame.top, from.bands, to, shape_.lines);
                if (step.joined == 0) return;
                const Int index = used[to_size(to.lane)]++;
                assert(index < kMostMoves);
                if (index == crossing->count) crossing->moves[crossing->count++] = {};
                simd::Move& move = crossing->moves[index];
                move.from[to.lane] = static_cast<Word>((2 * from.lane + 1) << 32 | 2 * from.lane);
                move.lower[to.lane] = step.lower, move.higher[to.lane] = step.higher,
                move.bands[to.lane] = step.joined;
            });
        });
    }
    for (const auto [top, first, end] : std::span(shape_.strips).first(to_size(shape_.strip_count))) {
        const Int lane = (end - 1) / kWordBits;
        view_.ends[lane] |= Word{1} << (end - 1) % kWordBits;
        if (first / kWordBits != lane) view_.has_split_strips = true;
    }
}

Box Sheet::stage() const {
    return {word_floor(shape_.left), shape_.top(), word_ceil(shape_.right()), shape_.ground_of(0).bottom};
}

// Calls `visit(in_sheet, on_stage)` with both homes of each word.
template <class Visit>
void Sheet::for_each_staged_word(Visit visit) {
    const Int lanes = shape_.lanes, column_words = shape_.lines * lanes, left = stage().left;
    for (Int i = 0; i < lanes; ++i) {
        for (Int x = shape_.left_of(i), end = shape_.left_of(i + 1); x < end;) {
            const Int next = std::min(end, word_floor(x) + kWordBits), words = (next - x) * column_words;
            Word *in_sheet = view_.tiles + (x - shape_.left_of(i)) * column_words + i,
                 *on_stage = rows_.tiles + (x - word_floor(x)) * column_words + (x - left) / kWordBits;
            with_stride(lanes, [&](auto stride) {
#pragma GCC unroll 4
                for (Int word = 0; word < words; word += stride) visit(in_sheet[word], on_stage[word]);
            });
            x = next;
        }
    }
}

void Sheet::finish_packing() {
    kernel_.transpose(rows_);
    if (is_staged()) for_each_staged_word([](Word& in_sheet, Word on_stage) { in_sheet = on_stage; });
    if (!shape_.is_level) find_seams();
    mark_own_tiles();
    tiles_changed();
}

void Sheet::mark_own_tiles() {
    const Box own = piece_.own;
    const Int lanes = shape_.lanes, lines = shape_.lines;
    std::fill(std::fill_n(own_columns_, shape_.columns * lanes, ~Word{0}), own_lines_, 0);
    const auto disown = [&](Int left, Int right) {
        shape_.for_each_part(left, right, [&](const Part& part) {
            for (Int x = std::max(left, part.frame.left); x < std::min(right, part.frame.right); ++x)
                own_columns_[(x - part.frame.left) * lanes + part.lane] &= ~part.bands;
        });
    };
    disown(shape_.left, own.left), disown(own.right, shape_.right());
    // Only a level sheet can have a halo above or below.
    const bool all_rows = own.top == piece_.ground.top && own.bottom == piece_.ground.bottom;
    assert(all_rows || shape_.is_level);
    for (Int y = 0, top = shape_.top(); y < lines; ++y) {
        const auto first_band_from = [&](Int row) { return divide_up(row - top - y, lines); };
        std::fill_n(
            own_lines_ + y * lanes, lanes,
            all_rows ? ~Word{0} : bits_between(first_band_from(own.top), first_band_from(own.bottom)));
    }
}

void Sheet::unpack() {
    if (is_staged()) for_each_staged_word([](Word in_sheet, Word& on_stage) { on_stage = in_sheet; });
    kernel_.transpose(rows_);
}

void Sheet::write_to(Bitset& bits, Int left, Int right) {
    const Box part = piece_.own & Box{left, piece_.own.top, right, piece_.own.bottom};
    if (!part.empty()) for_each_slice(part, [&](const Window& lane, Box slice) { bits.write(lane, slice); });
}

simd::Played Sheet::play(Int rounds_before, Int rounds, std::span<Tally> tallies, const simd::RimView* rim) {
    if (tallies.empty()) return kernel_.play(view_, rounds_before, rounds, rim);

    assert(rim == nullptr || rounds <= rim->turn_rounds);
    Int played = 0, last_move = 0;
    const auto play_to = [&](Int round) {
        const Int more = round - rounds_before - played;
        if (const Int last =
                more > 0 ? kernel_.play(view_, rounds_before + played, more, nullptr).last_move : 0)
            last_move = played + last;
        played += more;
    };
    for (auto tally = std::ranges::upper_bound(tallies, rounds_before, {}, &Tally::round);
         tally != tallies.end() && tally->round <= rounds_before + rounds; ++tally) {
        play_to(tally->round - 1);
        if (remembered_round_ != tally->round - 1) remember();
        play_to(tally->round);
        tally->moved += kernel_.take_census(view_, earlier_, census_);
        tally->bounds = tally->bounds | own_bounds();
        remembered_round_ = tally->round;
    }
    play_to(rounds_before + rounds);
    return {rounds, last_move, rim != nullptr && kernel_.rim_is_reached(view_, *rim)};
}

// From the last census.
Box Sheet::own_bounds() const {
    const Int lanes = shape_.lanes, lines = shape_.lines;
    Box bounds;
    shape_.for_each_part([&](const Part& part) {
        const auto in_line = [&](Int y) { return census_.by_line[y * lanes + part.lane]; };
        const auto is_empty = [&](Int x) {
            return (census_.by_column[(x - part.frame.left) * lanes + part.lane] & part.bands) == 0;
        };
        const Word bands = in_line(lines) & part.bands;
        if (bands == 0) return;
        const auto [top, bottom] = rows_of(bands, lines, lines, in_line);
        Box box{part.frame.left, part.frame.top + top, part.frame.right, part.frame.top + bottom};
        while ((bounds.empty() || box.left < bounds.left) && is_empty(box.left)) ++box.left;
        while (is_empty(box.right - 1)) --box.right;
        bounds = bounds | box;
    });
    return bounds;
}

void Sheet::remember() { std::copy_n(view_.tiles, words_of_tiles(shape_), earlier_); }

void Sheet::find_pairs(Unrest& pairs) {
    if (!pairs.is_known()) return;
    kernel_.find_pairs(view_, survey_);
    report(2, pairs);
}

void Sheet::find_changes(Unrest& changes) {
    kernel_.find_changes(view_, earlier_, survey_);
    report(1, changes);
}

// Turns the last survey into boxes. Each tile that it found is the top left of `size` by `size` tiles.
void Sheet::report(Int size, Unrest& unrest) const {
    const Int lanes = shape_.lanes, layers = survey_.layers, gap = divide_up(kLeastGap, shape_.lines);
    shape_.for_each_part([&](const Part& part) {
        const Box frame = part.frame;
        const Word *by_column = survey_.by_column + part.lane, *by_group = survey_.by_group + part.lane;
        for (Int x = 0; x < shape_.columns; x += survey_.group_columns, by_group += layers * lanes) {
            const auto in_layer = [&](Int layer) { return by_group[layer * lanes]; };
            Word bands = 0;
            for (Int layer = 0; layer < layers; ++layer) bands |= in_layer(layer) & part.bands;

            // Each run of bands without a wide gap makes a box.
            while (bands != 0) {
                Int end = first_of(bands);
                while (const Word near = bands & bits_between(end, end + gap)) end = last_of(near) + 1;
                const Word run = bands & bits_between(0, end);
                bands ^= run;
                Int left = x, right = std::min(x + survey_.group_columns, shape_.columns);
                while ((by_column[left * lanes] & run) == 0) ++left;
                while ((by_column[(right - 1) * lanes] & run) == 0) --right;
                const auto [top, bottom] = rows_of(run, shape_.lines, layers, in_layer);
                const Box box = piece_.own & Box{frame.left + left, frame.top + top, frame.left + right,
                                                 frame.top + bottom};
                if (!box.empty())
                    unrest.note({box.left, box.top, box.right + size - 1, box.bottom + size - 1});
            }
        }
    });
}

}  // namespace grove::detail
