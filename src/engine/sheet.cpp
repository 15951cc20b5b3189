#include "engine/sheet.hpp"

#include <bit>
#include <utility>

namespace grove::detail {
namespace {

// About as many as a band has rows.
Int columns_per_sighting(const Piece& piece) { return std::clamp<Int>(piece.lines, 16, kWordBits); }

Int tile_columns(const Piece& piece) { return std::max(word_ceil(piece.columns), piece.columns + 1); }

// Moves bands to where they are in a lane that lies `lower` bands further down.
Word seen_from(Word bands, Int lower) {
    if (std::abs(lower) >= kWordBits) return 0;
    return lower >= 0 ? bands >> lower : bands << -lower;
}

}  // namespace

Int most_sightings(const Piece& piece) {
    return piece.lanes * divide_up(piece.columns, columns_per_sighting(piece));
}

void add_boxes(std::span<const Sighting> sightings, const Piece& piece, Int size, std::vector<Box>& boxes) {
    constexpr Int kLeastGap = 32;  // rows; runs that are closer would end up in one piece anyway
    const Int gap = divide_up(kLeastGap, piece.lines);
    for (std::size_t i = 0; i < sightings.size(); ++i) {
        Sighting seen = sightings[i];
        while (i + 1 < sightings.size() && sightings[i + 1].bands == seen.bands &&
               sightings[i + 1].top == seen.top && sightings[i + 1].left - seen.right < kLeastGap) {
            seen.right = sightings[++i].right;
        }
        while (seen.bands != 0) {
            const Int first = std::countr_zero(seen.bands);
            Int end = first;
            while (const Word near = seen.bands & bits_between(end, end + gap))
                end = Int{kWordBits} - std::countl_zero(near);
            seen.bands &= ~bits_between(first, end);
            const Box box = piece.own & Box{seen.left, seen.top + first * piece.lines, seen.right,
                                            seen.top + end * piece.lines};
            boxes.push_back({box.left, box.top, box.right + size - 1, box.bottom + size - 1});
        }
    }
}

Int Sheet::words_needed(const Piece& piece, const Plan& plan) {
    constexpr Int kLineWords = 16;  // cache lines are fetched in pairs
    const Int vectors = (simd::kWorkingColumns + tile_columns(piece) + 1) * piece.lines + 3 * piece.columns;
    const Int extra = plan.finds_changes ? word_ceil(piece.columns) * piece.lines * piece.lanes
                      : piece.west >= 0 || piece.east >= 0 ? 4 * halo_for(plan.turn) * piece.lines
                                                           : 0;
    return divide_up(vectors * piece.lanes + extra, kLineWords) * kLineWords;
}

Sheet::Sheet(const Piece& piece, const Plan& plan, const simd::Kernel& kernel, Word* memory)
    : piece_(piece), plan_(plan), kernel_(kernel) {
    assert(piece.lanes == kernel.lanes && piece.lines >= simd::kMinLines &&
           piece.columns >= simd::kMinColumns);
    assert(piece.ground.contains(piece.own));
    const auto take = [&](Int vectors) { return std::exchange(memory, memory + vectors * piece.lanes); };
    take(simd::kWorkingColumns * piece.lines);
    sheet_.tiles = take(tile_columns(piece) * piece.lines);
    sheet_.own_lines = own_lines_ = take(piece.lines);
    sheet_.own_columns = own_columns_ = take(piece.columns);
    rim_ = take(piece.columns);
    bands_ = take(piece.columns);
    earlier_ = memory;

    sheet_.columns = piece.columns;
    sheet_.lines = piece.lines;
    for (std::size_t i = 1; i < to_size(piece.lanes); ++i) {
        const Int lower = (piece.tops[i] - piece.tops[i - 1]) / piece.lines;
        assert(piece.tops[i] == piece.tops[i - 1] + lower * piece.lines && std::abs(lower) < kWordBits);
        (lower >= 0 ? sheet_.lower : sheet_.higher)[i] = static_cast<Word>(std::abs(lower));
    }
}

void Sheet::set_masks() {
    const Box own = piece_.own;
    std::fill(own_columns_, bands_, 0);  // and the rim
    for (Int i = 0; i < piece_.lanes; ++i) {
        add_to_columns(own_columns_, i, own.left, own.right, ~Word{0});
        const Int top = piece_.lane(i).top, lines = piece_.lines;
        const Int first = divide_down(own.top - top, lines), first_line = own.top - top - first * lines;
        const Int end = divide_down(own.bottom - top, lines), end_line = own.bottom - top - end * lines;
        for (Int y = 0; y < lines; ++y)
            own_lines_[y * piece_.lanes + i] =
                bits_between(first + (y < first_line ? 1 : 0), end + (y < end_line ? 1 : 0));
    }
    if (plan_.kind != Plan::Kind::Chains) return;

    // A pair must be well inside every lane that it is near, in this piece and in those that see it in their
    // halo.
    for (const int neighbour : {piece_.west, piece_.east}) {
        if (neighbour < 0) continue;
        const Piece& piece = plan_.pieces[to_size(neighbour)];
        for (Int i = 0; i < piece.lanes; ++i) keep_pairs_inside(piece.lane(i) & piece.ground);
    }
    const Int rim = rim_for(plan_.turn);
    for (Int i = 0; i < piece_.lanes; ++i) {
        keep_pairs_inside(piece_.lane(i) & piece_.ground);
        add_to_columns(rim_, i, piece_.left, piece_.ground.left + rim, ~Word{0});
        add_to_columns(rim_, i, piece_.ground.right - rim - 1, piece_.lane(i).right, ~Word{0});
    }
}

void Sheet::keep_pairs_inside(Box lane) {
    if (lane.empty()) return;
    const Int rim = rim_for(plan_.turn);
    for (Int i = 0; i < piece_.lanes; ++i) {
        const Box ours = piece_.lane(i);
        if (ours.right <= lane.left - rim - 1 || ours.left >= lane.right + rim) continue;
        const Word inside = bits_between(divide_up(lane.top + rim - ours.top, piece_.lines),
                                         divide_down(lane.bottom - rim - 1 - ours.top, piece_.lines));
        add_to_columns(rim_, i, lane.left - rim - 1, lane.right + rim, ~inside);
    }
}

void Sheet::add_to_columns(Word* masks, Int lane, Int left, Int right, Word bands) const {
    const Int origin = piece_.lane(lane).left, end = std::min(right - origin, piece_.columns),
              lanes = piece_.lanes;
    for (Int x = std::max<Int>(left - origin, 0); x < end; ++x) masks[x * lanes + lane] |= bands;
}

void Sheet::report(std::vector<Sighting>& sightings) const {
    assert(sightings.empty() && sightings.capacity() >= to_size(most_sightings(piece_)));
    const Int step = columns_per_sighting(piece_);
    for (Int i = 0; i < piece_.lanes; ++i) {
        const Box lane = piece_.lane(i);
        const auto bands = [&](Int x) { return bands_[x * piece_.lanes + i]; };
        for (Int start = 0; start < piece_.columns; start += step) {
            Int first = start, end = std::min(start + step, piece_.columns);
            Word all = 0;
            for (Int x = first; x < end; ++x) all |= bands(x);
            if (all == 0) continue;
            while (bands(first) == 0) ++first;
            while (bands(end - 1) == 0) --end;
            sightings.push_back({lane.left + first, lane.left + end, lane.top, all});
        }
    }
}

Word* Sheet::border(Side side, Int turn) const {
    return earlier_ + (turn % 2 * 2 + side) * halo_for(plan_.turn) * piece_.lines;
}

void Sheet::offer_borders(Int turn) {
    const Int halo = halo_for(plan_.turn), lines = piece_.lines, lanes = piece_.lanes,
              columns = piece_.columns;
    const auto offer = [&](Side side, Int first_x) {
        Word* out = border(side, turn);
        for (Int lane = first_x / columns, x = first_x % columns, left = halo; left > 0; ++lane, x = 0) {
            const Int count = std::min(left, columns - x);
            const Word* in = sheet_.tiles + x * lines * lanes + lane;
            for (Int i = 0; i < count * lines; ++i) out[i] = in[i * lanes];
            out += count * lines, left -= count;
        }
    };
    if (piece_.west >= 0) offer(West, halo);
    if (piece_.east >= 0) offer(East, lanes * columns - 2 * halo);
}

void Sheet::take_borders(const Sheet* west, const Sheet* east, Int turn) {
    if (west != nullptr) take_border(*west, East, piece_.left, turn);
    if (east != nullptr)
        take_border(*east, West, piece_.left + piece_.lanes * piece_.columns - halo_for(plan_.turn), turn);
}

// The rows that the neighbour's lane lacks are still, and stay as they are.
void Sheet::take_border(const Sheet& from, Side side, Int first_x, Int turn) {
    const Int lines = piece_.lines, lanes = piece_.lanes, columns = piece_.columns;
    assert(from.piece_.lines == lines && from.piece_.columns == columns);
    const Word* in = from.border(side, turn);
    for (Int x = first_x, end = first_x + halo_for(plan_.turn); x < end;) {
        const Int lane = (x - piece_.left) / columns;
        const Box ours = piece_.lane(lane), theirs = from.piece_.lane((x - from.piece_.left) / columns);
        const Int count = std::min({end, ours.right, theirs.right}) - x,
                  lower = (ours.top - theirs.top) / lines;
        const Word kept = ~seen_from(~Word{0}, lower);
        Word* out = sheet_.tiles + (x - ours.left) * lines * lanes + lane;
        for (Int i = 0; i < count * lines; ++i)
            out[i * lanes] = (out[i * lanes] & kept) | seen_from(in[i], lower);
        in += count * lines, x += count;
    }
}

}  // namespace grove::detail
