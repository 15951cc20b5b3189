#include "engine/chains/edges.hpp"

#include <bit>

namespace grove::detail {

// A short sheet is looked at too often to search it for pairs. Its rim is a tile deeper, and the marks are on
// its free tiles: it began without a pair, and gets none while nobody steps onto those.
void Rim::mark_free_tiles(const Sheet& sheet) {
    const Shape& shape = link_.shape;
    const Int lanes = shape.lanes, lines = shape.lines, top = shape.strip(0).top;
    const Box inside = link_.inside, own = link_.piece.own;
    const Word* const tiles = sheet.view().tiles;
    std::array<Word, simd::kShortLines * simd::kMostLanes> column{};
    for (Int y = 0; y < lines; ++y) {
        std::fill_n(
            column.begin() + y * lanes, lanes,
            ~bits_between(divide_up(inside.top - top - y, lines), divide_up(inside.bottom - top - y, lines)));
    }
    for (Int first = 0, size = lines * lanes, words = words_needed(shape); first < words; first += size) {
        for (Int i = 0; i < size; ++i) marks_[first + i] = column[to_size(i)] & ~tiles[first + i];
    }
    const auto mark_columns = [&](Int left, Int right, Word rows) {
        for (Int x = left, strip = shape.strip_at(left); x < right; ++x) {
            strip += x == shape.frame(strip).right ? 1 : 0;
            const Int first = sheet.column(strip, x) - tiles;
            for (Int i = first; i < first + lines * lanes; i += lanes) marks_[i] = rows & ~tiles[i];
        }
    };
    mark_columns(shape.left, std::min(inside.left, shape.right()), ~Word{0});
    mark_columns(std::max(inside.right, shape.left), shape.right(), ~Word{0});
    if (link_.joins_west) mark_columns(shape.left, own.left, 0);
    if (link_.joins_east) mark_columns(own.right, shape.right(), 0);
}

// A pair must be well inside every strip that it is near:
// in this link, and in those that have it in their halo.
void Rim::mark_parts() {
    const Shape& shape = link_.shape;
    const Int depth = spread_in(turn_rounds_);
    // A pair is found at its top left, which accounts for the extra tile on the other two sides.
    const auto inside = [&](Box box) {
        return Box{box.left + depth, box.top + depth, box.right - depth - 1, box.bottom - depth - 1};
    };
    std::fill_n(marks_, words_needed(shape), 0);
    for (const Link& link :
         std::span(&link_ - (link_.joins_west ? 1 : 0), &link_ + (link_.joins_east ? 2 : 1))) {
        for (Int i = 0; i < link.shape.strip_count; ++i) {
            Box strips = link.shape.ground_of(i);
            while (i + 1 < link.shape.strip_count && link.shape.strip(i + 1) == link.shape.strip(i))
                strips.right = link.shape.frame(++i).right;
            strips = strips & link.piece.ground;
            if (strips.left < strips.right)
                mark_all_but_rows(strips.left - depth - 1, strips.right + depth, inside(strips));
        }
    }
    mark_all_but_rows(shape.left, inside(link_.piece.ground).left, {});
    mark_all_but_rows(inside(link_.piece.ground).right, shape.right(), {});
}

void Rim::mark_all_but_rows(Int left, Int right, Box allowed) {
    const Shape& shape = link_.shape;
    if (link_.joins_west) left = std::max(left, link_.piece.own.left);
    if (link_.joins_east) right = std::min(right, link_.piece.own.right);
    const Int lines = shape.lines, stride = parts_ * shape.lanes;
    for (Int i = 0; i < shape.strip_count; ++i) {
        const Box frame = shape.frame(i);
        const Int first = std::max(left, frame.left) - frame.left,
                  end = std::min(right, frame.right) - frame.left;
        for (Int part = 0; part < parts_ && first < end; ++part) {
            const Int top = frame.top + lines * part / parts_,
                      bottom = frame.top + lines * (part + 1) / parts_;
            const Word bands =
                shape.strip(i).bands() & ~bits_between(divide_up(allowed.top - top, lines),
                                                       divide_down(allowed.bottom - bottom, lines) + 1);
            Word* const marks = marks_ + part * shape.lanes + shape.lane_of(i);
            for (Int x = first; x < end; ++x) marks[x * stride] |= bands;
        }
    }
}

void Borders::offer(const Sheet& sheet, Int turn_number) {
    const Shape& shape = link_.shape;
    const auto copy_from = [&, lanes = shape.lanes](Int x, Word* out) {
        std::fill_n(out, halo_ * shape.lines, 0);  // wide stores win it back from the other core sooner
        for (const Int end = x + halo_; x < end;) {
            const Int strip = shape.strip_at(x), next = std::min(end, shape.frame(strip).right);
            const Word* in = sheet.column(strip, x);
#pragma GCC unroll 4
            for (Int i = 0, words = (next - x) * shape.lines; i < words; ++i) *out++ = in[i * lanes];
            x = next;
        }
    };
    if (link_.joins_west) copy_from(shape.left + halo_, copy(West, turn_number));
    if (link_.joins_east) copy_from(shape.right() - 2 * halo_, copy(East, turn_number));
}

// The rows that the neighbour's strip lacks are still, and stay as they are.
void Borders::take(const Borders& neighbour, Sheet& sheet, Int turn_number) const {
    const Shape &ours = link_.shape, &theirs = neighbour.link_.shape;
    const Int lanes = ours.lanes, lines = ours.lines;
    const bool from_west = theirs.left < ours.left;
    const Word* in = neighbour.copy(from_west ? East : West, turn_number);
    for (Int i = 0; i < halo_ * lines; i += kCacheLineWords) __builtin_prefetch(in + i);  // from another core

    for (Int x = from_west ? ours.left : ours.right() - halo_, end = x + halo_; x < end;) {
        const Int to = ours.strip_at(x), from = theirs.strip_at(x);
        const Int next = std::min({end, ours.frame(to).right, theirs.frame(from).right});
        const Step step(theirs.strip(from), ours.strip(to), lines);
        const int rotation = static_cast<int>(step.lower) - static_cast<int>(step.higher);
        Word* out = sheet.column(to, x);
#pragma GCC unroll 4
        for (Int i = 0, words = (next - x) * lines; i < words; ++i)
            out[i * lanes] ^= (out[i * lanes] ^ std::rotr(*in++, rotation)) & step.joined;
        for (const Word fold = sheet.view().fold[ours.lane_of(to)]; x < next; ++x)
            sheet.column(to, x)[(lines - 1) * lanes] &= ~fold;
    }
}

}  // namespace grove::detail
