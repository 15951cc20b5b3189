#include "engine/chains/edges.hpp"

#include <bit>

namespace grove::detail {

Rim::Rim(const Link& link, Int turn_rounds, Word* memory) : link_(link) {
    outline_.bands = memory + link.shape.tiles() / kWordBits;
    auto* const runs = reinterpret_cast<simd::Run*>(outline_.bands +
                                                    simd::kRimLayers * link.shape.columns * link.shape.lanes);
    view_ = {memory, runs, runs, turn_rounds};
}

void Rim::mark_short_sheet(const Sheet& sheet) {
    const Shape& shape = link_.shape;
    const Int lanes = shape.lanes, lines = shape.lines, top = shape.top();
    const Box inside = link_.inside, own = link_.piece.own;
    const Word* const tiles = sheet.view().tiles;
    Word* const marks = view_.marks;
    for (Int y = 0; y < lines; ++y) {
        std::fill_n(
            marks + y * lanes, lanes,
            ~bits_between(divide_up(inside.top - top - y, lines), divide_up(inside.bottom - top - y, lines)));
    }
    for (Int size = lines * lanes, first = size * (shape.columns - 1); first >= 0; first -= size) {
        for (Int i = 0; i < size; ++i) marks[first + i] = marks[i] & ~tiles[first + i];
    }
    const auto mark_columns = [&](Int left, Int right, Word rows) {
        shape.for_each_part(left, right, [&](const Part& part) {
            const Int end = sheet.column(part, std::min(right, part.frame.right)) - tiles;
            for (Int i = sheet.column(part, std::max(left, part.frame.left)) - tiles; i < end; i += lanes)
                marks[i] = rows & ~tiles[i];
        });
    };
    mark_columns(shape.left, std::min(inside.left, shape.right()), ~Word{0});
    mark_columns(std::max(inside.right, shape.left), shape.right(), ~Word{0});
    if (link_.joins_west) mark_columns(shape.left, own.left, 0);
    if (link_.joins_east) mark_columns(own.right, shape.right(), 0);
    *view_.end_of_runs++ = {0, shape.columns * lines};
}

// On a tape the edge of every strip counts: of this link, and of those that have it in their halo.
void Rim::mark_strips(const Sheet& sheet) {
    const Shape& shape = link_.shape;
    const Int depth = spread_in(view_.turn_rounds) + 1;
    const auto inside = [&](Box box) { return shape.is_level ? link_.inside : box.grown(-depth); };

    // The rim at the top of a strip ends with one line, and that at its bottom begins with another.
    const Box rows = inside(shape.ground_of(0));
    const Int top = (rows.top - shape.top()) % shape.lines,
              bottom = (rows.bottom - shape.top()) % shape.lines;
    outline_ = {outline_.bands, {0, std::min(top, bottom), std::max(top, bottom), shape.lines}};
    std::fill_n(outline_.bands, simd::kRimLayers * shape.columns * shape.lanes, 0);

    const Int west = link_.joins_west && !shape.is_level ? 1 : 0,
              east = link_.joins_east && !shape.is_level ? 1 : 0;
    for (const Link& link : std::span(&link_ - west, &link_ + 1 + east)) {
        link.for_each_box_of(link.piece.ground, [&](Box box) {
            if (box.left < box.right) mark_all_but_rows(box.left - depth, box.right + depth, inside(box));
        });
    }
    mark_all_but_rows(shape.left, inside(link_.piece.ground).left, {});
    mark_all_but_rows(inside(link_.piece.ground).right, shape.right(), {});
    sheet.kernel().mark_rim(sheet.view(), outline_, view_);
}

void Rim::mark_all_but_rows(Int left, Int right, Box allowed) {
    const Shape& shape = link_.shape;
    if (link_.joins_west) left = std::max(left, link_.piece.own.left);
    if (link_.joins_east) right = std::min(right, link_.piece.own.right);
    const Int lines = shape.lines, stride = simd::kRimLayers * shape.lanes;
    for (Int i = 0; i < simd::kRimLayers; ++i) {
        const Int top = shape.top() + outline_.first_line[i],
                  bottom = shape.top() + outline_.first_line[i + 1];
        if (top == bottom) continue;
        const Int first_band = divide_up(allowed.top - top, lines),
                  end_band = divide_down(allowed.bottom - bottom, lines) + 1;
        shape.for_each_part(left, right, [&](const Part& part) {
            const Box frame = part.frame;
            const Int above = (frame.top - shape.top()) / lines;
            const Word bands = part.bands & ~bits_between(first_band - above, end_band - above);
            Word* const words = outline_.bands + i * shape.lanes + part.lane;
            for (Int x = std::max(left, frame.left), end = std::min(right, frame.right);
                 x < end && bands != 0; ++x)
                words[(x - frame.left) * stride] |= bands;
        });
    }
}

// A copy has a word for each line of each column, with the first band of its strip in the lowest bit.
void Borders::offer(const Sheet& sheet, Int turn_number) {
    const Shape& shape = link_.shape;
    const auto copy_from = [&, lanes = shape.lanes, lines = shape.lines](Int left, Word* copy) {
        std::fill_n(copy, halo_ * lines, 0);  // wide stores win it back from the other core sooner
        shape.for_each_part(left, left + halo_, [&](const Part& part) {
            const Int x = std::max(left, part.frame.left), end = std::min(left + halo_, part.frame.right);
            const auto rotation = static_cast<int>(
                (shape.ground_of((x - shape.left) / shape.columns).top - part.frame.top) / lines);
            const Word *in = sheet.column(part, x), bands = part.bands;
            Word* const out = copy + (x - left) * lines;
#pragma GCC unroll 4
            for (Int i = 0, words = (end - x) * lines; i < words; ++i)
                out[i] |= std::rotr(in[i * lanes] & bands, rotation);
        });
    };
    if (link_.joins_west) copy_from(shape.left + halo_, copy(West, turn_number));
    if (link_.joins_east) copy_from(shape.right() - 2 * halo_, copy(East, turn_number));
}

// The rows that the neighbour's strip lacks are still, and stay as they are.
void Borders::take(const Borders& neighbour, Sheet& sheet, Int turn_number) const {
    const Shape &ours = link_.shape, &theirs = neighbour.link_.shape;
    const Int lanes = ours.lanes, lines = ours.lines;
    const bool from_west = theirs.left < ours.left;
    const Word* const copy = neighbour.copy(from_west ? East : West, turn_number);
    const Int left = from_west ? ours.left : ours.right() - halo_;
    ours.for_each_part(left, left + halo_, [&](const Part& part) {
        for (Int x = std::max(left, part.frame.left), end = std::min(left + halo_, part.frame.right);
             x < end;) {
            const Int from = (x - theirs.left) / theirs.columns,
                      next = std::min(end, theirs.left_of(from + 1));
            const Strip strip = theirs.strips[to_size(from)];
            const Step step(strip.top, bits_between(0, strip.end_band - strip.first_band), part, lines);
            const int rotation = static_cast<int>(step.lower) - static_cast<int>(step.higher);
            const Word* const in = copy + (x - left) * lines;
            Word* const out = sheet.column(part, x);
#pragma GCC unroll 4
            for (Int i = 0, words = (next - x) * lines; i < words; ++i)
                out[i * lanes] ^= (out[i * lanes] ^ std::rotr(in[i], rotation)) & step.joined;
            for (; x < next; ++x) sheet.column(part, x)[(lines - 1) * lanes] &= ~sheet.view().ends[part.lane];
        }
    });
}

}  // namespace grove::detail
