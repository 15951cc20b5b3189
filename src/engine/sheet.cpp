#include "engine/sheet.hpp"

#include <bit>
#include <utility>

namespace grove::detail {
namespace {

// About as many as a band has rows.
Int columns_per_sighting(const Piece& piece) { return std::clamp<Int>(piece.lines, 16, kWordBits); }

Int tile_columns(const Piece& piece) { return std::max(word_ceil(piece.columns), piece.columns + 1); }

// How the bands of one strip appear in another.
struct Step {
    Step(const Strip& from, const Strip& to, Int lines) {
        assert((to.top - from.top) % lines == 0);
        const Int bands = (to.top - from.top) / lines;
        if (std::abs(bands) >= kWordBits) return;
        (bands >= 0 ? lower : higher) = static_cast<Word>(std::abs(bands));
        joined = from.bands() >> lower << higher & to.bands();
    }

    Word lower = 0, higher = 0, joined = 0;
};

}  // namespace

Int Sheet::most_sightings(const Piece& piece) {
    return piece.strip_count * divide_up(piece.columns, columns_per_sighting(piece));
}

Int Sheet::words_needed(const Piece& piece, const Plan& plan) {
    constexpr Int kApart = 2 * kCacheLineWords;  // cache lines are fetched in pairs
    Int words = piece.lanes * ((simd::kWorkingColumns + tile_columns(piece) + 1) * piece.lines +
                               (1 + 2 * parts_of_a_band(piece)) * piece.columns);
    if (plan.finds_changes) words += word_ceil(piece.columns) * piece.lines * piece.lanes;
    if (piece.joins_west || piece.joins_east) words += 4 * halo_for(plan.turn) * piece.lines;
    return divide_up(words, kApart) * kApart;
}

Sheet::Sheet(const Piece& piece, const Plan& plan, const simd::Kernel& kernel, Word* memory)
    : piece_(piece),
      plan_(plan),
      kernel_(kernel),
      lanes_(kernel.lanes),
      strips_per_word_(piece.is_level() ? std::max<Int>(kWordBits / piece.columns, 1) : 1) {
    assert(piece.lanes == lanes_ && piece.lines >= simd::kMinLines && piece.columns >= simd::kMinColumns);
    assert(piece.lines > simd::kShortLines || (piece.strip_count == lanes_ && piece.is_level()));
    assert(piece.ground.contains(piece.own));
    sheet_.columns = piece.columns;
    sheet_.lines = piece.lines;
    survey_.parts = parts_of_a_band(piece);

    const auto take = [&](Int vectors) { return std::exchange(memory, memory + vectors * lanes_); };
    take(simd::kWorkingColumns * piece.lines);
    sheet_.tiles = take(tile_columns(piece) * piece.lines);
    own_lines_ = take(piece.lines);
    survey_.own_columns = own_columns_ = take(piece.columns);
    survey_.rim = rim_ = take(survey_.parts * piece.columns);
    survey_.found = take(survey_.parts * piece.columns);
    earlier_ = memory;

    for (Int i = 1; i < piece.strip_count; ++i) {
        const Step step(piece.strip(i - 1), piece.strip(i), piece.lines);
        simd::Steps& steps = sheet_.steps[i < lanes_ ? 0 : 1];
        const Int lane = lane_of(i);
        steps.lower[lane] = step.lower, steps.higher[lane] = step.higher, steps.joined[lane] = step.joined;
        if (i >= lanes_) sheet_.fold[lane] = Word{1} << (piece.strip(i).first_band - 1);
    }
}

void Sheet::set_masks() {
    const Box own = piece_.own;
    std::fill(own_columns_, survey_.found, 0);  // and the rim
    for (Int i = 0; i < piece_.strip_count; ++i) {
        const Box frame = piece_.frame(i), part = frame & own;
        const Word bands = piece_.strip(i).bands();
        for (Int x = part.left - frame.left, lanes = lanes_, lane = lane_of(i); x < part.right - frame.left;
             ++x)
            own_columns_[x * lanes + lane] |= bands;
    }
    if (plan_.kind == Plan::Kind::Chains) return set_rim();

    // Only a long turn has halos above and below. Its strips are level.
    const Int top = piece_.frame(0).top, lines = piece_.lines;
    for (Int y = 0; y < lines; ++y) {
        std::fill_n(
            own_lines_ + y * lanes_, lanes_,
            bits_between(divide_up(own.top - top - y, lines), divide_up(own.bottom - top - y, lines)));
    }
    survey_.own_lines = own_lines_;
}

// A pair must be well inside every strip that it is near,
// in this piece and in those that have it in their halo.
void Sheet::set_rim() {
    const Int rim = rim_for(plan_.turn);
    const auto inside = [&](Box box) {
        return Box{box.left + rim, box.top + rim, box.right - rim - 1, box.bottom - rim - 1};
    };
    for (const Piece& piece :
         std::span(&piece_ - (piece_.joins_west ? 1 : 0), &piece_ + (piece_.joins_east ? 2 : 1))) {
        for (Int i = 0; i < piece.strip_count; ++i) {
            Box strips = piece.ground_in(i);
            while (i + 1 < piece.strip_count && piece.strip(i + 1) == piece.strip(i))
                strips.right = piece.ground_in(++i).right;
            if (strips.left < strips.right)
                add_rim(strips.left - rim - 1, strips.right + rim, inside(strips));
        }
    }
    add_rim(piece_.left, inside(piece_.ground).left, {});
    add_rim(inside(piece_.ground).right, piece_.frame(piece_.strip_count - 1).right, {});
}

// Between `left` and `right`, the rim gets all but the rows of `allowed`.
void Sheet::add_rim(Int left, Int right, Box allowed) {
    const Int lines = piece_.lines, parts = survey_.parts, lanes = lanes_;
    for (Int i = 0; i < piece_.strip_count; ++i) {
        const Box frame = piece_.frame(i);
        const Int first = std::max(left, frame.left) - frame.left,
                  end = std::min(right, frame.right) - frame.left;
        for (Int part = 0; part < parts && first < end; ++part) {
            const Word inside =
                bits_between(divide_up(allowed.top - frame.top - lines * part / parts, lines),
                             divide_down(allowed.bottom - frame.top - lines * (part + 1) / parts, lines) + 1);
            const Word bands = piece_.strip(i).bands() & ~inside;
            Word* const masks = rim_ + part * lanes + lane_of(i);
            for (Int x = first; x < end; ++x) masks[x * parts * lanes] |= bands;
        }
    }
}

void Sheet::report(std::vector<Sighting>& sightings) const {
    assert(sightings.empty() && std::cmp_greater_equal(sightings.capacity(), most_sightings(piece_)));
    const Int step = columns_per_sighting(piece_), parts = survey_.parts;
    for (Int i = 0; i < piece_.strip_count; ++i) {
        const Box frame = piece_.frame(i);
        const auto found = [&, strip = piece_.strip(i).bands()](Int x, Int part) {
            return survey_.found[(x * parts + part) * lanes_ + lane_of(i)] & strip;
        };
        const auto is_empty = [&](Int x) {
            Word bands = 0;
            for (Int part = 0; part < parts; ++part) bands |= found(x, part);
            return bands == 0;
        };
        for (Int start = 0; start < piece_.columns; start += step) {
            Int first = start, end = std::min(start + step, piece_.columns);
            while (first < end && is_empty(first)) ++first;
            if (first == end) continue;
            while (is_empty(end - 1)) --end;
            Sighting seen{frame.left + first, frame.left + end, frame.top, {}};
            for (Int part = 0; part < parts; ++part) {
                Word bands = 0;
                for (Int x = first; x < end; ++x) bands |= found(x, part);
                seen.bands[to_size(part)] = bands;
            }
            sightings.push_back(seen);
        }
    }
}

Word* Sheet::border(Side side, Int turn) const {
    return earlier_ + (turn % 2 * 2 + side) * halo_for(plan_.turn) * piece_.lines;
}

void Sheet::offer_borders(Int turn) {
    const Int halo = halo_for(plan_.turn), lanes = lanes_;
    const auto offer = [&](Word* out, Int first_x) {
        std::fill_n(out, halo * piece_.lines, 0);  // wide stores win it back from the other core sooner
        for (Int x = first_x, end = first_x + halo; x < end;) {
            const Int strip = (x - piece_.left) / piece_.columns,
                      next = std::min(end, piece_.frame(strip).right);
            const Word* in = column(strip, x);
#pragma GCC unroll 4
            for (Int i = 0, words = (next - x) * piece_.lines; i < words; ++i) *out++ = in[i * lanes];
            x = next;
        }
    };
    if (piece_.joins_west) offer(border(West, turn), piece_.left + halo);
    if (piece_.joins_east) offer(border(East, turn), piece_.frame(piece_.strip_count - 1).right - 2 * halo);
}

// The rows that the neighbour's strip lacks are still, and stay as they are.
void Sheet::take_border(const Sheet& neighbour, Int turn) {
    const Piece& from = neighbour.piece_;
    assert(from.lines == piece_.lines);
    const bool from_west = from.left < piece_.left;
    const Int halo = halo_for(plan_.turn), lanes = lanes_;
    const Int first_x = from_west ? piece_.left : from.left + halo;
    const Word* in = neighbour.border(from_west ? East : West, turn);
    // It is in another core's cache.
    for (Int i = 0; i < halo * piece_.lines; i += kCacheLineWords) __builtin_prefetch(in + i);

    for (Int x = first_x, end = first_x + halo; x < end;) {
        const Int ours = (x - piece_.left) / piece_.columns, theirs = (x - from.left) / from.columns;
        const Int next = std::min({end, piece_.frame(ours).right, from.frame(theirs).right});
        const Step step(from.strip(theirs), piece_.strip(ours), piece_.lines);
        const int rotation = static_cast<int>(step.lower) - static_cast<int>(step.higher);
        Word* out = column(ours, x);
#pragma GCC unroll 4
        for (Int i = 0, words = (next - x) * piece_.lines; i < words; ++i)
            out[i * lanes] ^= (out[i * lanes] ^ std::rotr(*in++, rotation)) & step.joined;
        for (; x < next; ++x) column(ours, x)[(piece_.lines - 1) * lanes] &= ~sheet_.fold[lane_of(ours)];
    }
}

}  // namespace grove::detail
