#include "engine/soundness.hpp"

#include <bitset>
#include <limits>

namespace grove::detail {
namespace {

// The speeds of the rule, in tiles a round.
// They are stated again here, so that a slip in the planners' does not pass.
constexpr Int kUnrestSpeed = 2, kErrorSpeed = 3;

// A set of tiles, which is on no job's books.
class Ground {
public:
    void add(Box box) {
        if (box.empty()) return;
        Word all = ~Word{0};
        bits_.cover(box);
        bits_.write({box, &all, 0, 0}, box);
    }
    [[nodiscard]] bool has_all_of(Box box) const { return bits_.count(box) == box.area(); }
    [[nodiscard]] bool has_none_of(Box box) const { return bits_.count(box) == 0; }
    [[nodiscard]] Word word_at(Point first) const { return bits_.word_at(first); }

private:
    Budget budget_{{.max_memory = std::numeric_limits<Int>::max()}};
    Bitset bits_{budget_};
};

// Its strips share no band, and their bands line up with each other's and with those of the link before.
bool lines_up(const Shape& shape, const Shape& west) {
    std::bitset<simd::kMostLanes * kWordBits> taken;
    return std::all_of(shape.strips.begin(), shape.strips.begin() + shape.strip_count, [&](Strip strip) {
        const std::size_t before = taken.count(), bands = to_size(strip.end_band - strip.first_band);
        for (int band = strip.first_band; band < strip.end_band && band < shape.lanes * kWordBits; ++band)
            taken.set(to_size(band));
        return taken.count() == before + bands && bands <= kWordBits &&
               (strip.top - west.top()) % shape.lines == 0;
    });
}

}  // namespace

bool holds_every_pair(std::span<const Box> boxes, const Bitset& bits) {
    Ground held;
    for (const Box box : boxes) held.add(box);
    return bits.for_each_pair(kEverywhere, [&](Box box) {
        if (held.has_all_of(box)) return true;
        for (Int x = box.left; x < box.right; x += kWordBits) {
            const auto beside = [&](Int y) { return bits.word_at({x - 1, y}) | bits.word_at({x + 1, y}); };
            const auto wall = [&](Int y) { return beside(y) | bits.word_at({x, y}); };
            for (Int y = box.top; y < box.bottom; ++y) {
                const Word outside = bits.word_at({x, y}) & ~held.word_at({x, y});
                if (outside != 0 && (outside & (wall(y - 1) | beside(y) | wall(y + 1))) != 0) return false;
            }
        }
        return true;
    });
}

bool is_sound(const Chains& plan, std::span<const Box> unrest, Box extent) {
    bool sound = true;
    Ground own;
    for (const Link* west = nullptr; const Link& link : plan.links) {
        sound = sound && lines_up(link.shape, (link.joins_west && west != nullptr ? *west : link).shape);
        link.for_each_box_of(link.piece.own,
                             [&](Box box) { sound = sound && own.has_none_of(box), own.add(box); });
        if (link.joins_west) {
            const Int halo = kErrorSpeed * plan.turn_rounds + 1, cut = link.shape.left + halo;
            sound = sound && west != nullptr && west->joins_east && west->shape.lines == link.shape.lines &&
                    west->piece.own.right <= cut && cut <= link.piece.own.left &&
                    cut + halo == west->shape.right();
        }
        west = &link;
    }
    return sound && std::ranges::all_of(unrest, [&](Box box) {
               return own.has_all_of(box.grown(kUnrestSpeed * plan.turn_rounds) &
                                     extent.grown(plan.turn_rounds));
           });
}

bool is_sound(const LongTurn& plan, std::span<const Box> unrest, Box extent) {
    const Box reachable = extent.grown(plan.rounds);
    const Int spread = (plan.jams_sleep() ? kErrorSpeed : kUnrestSpeed) * plan.rounds;
    Ground own, own_words, restless;
    for (const Box box : unrest) restless.add(box);
    for (const Piece& piece : plan.pieces) {
        const Box words{word_floor(piece.own.left), piece.own.top, word_ceil(piece.own.right),
                        piece.own.bottom};
        if (!own_words.has_none_of(words)) return false;
        own.add(piece.own), own_words.add(words);

        // What it leaves out of a full halo must be beyond the spread of the unrest in that halo.
        // A sleeping jam can be anywhere, so beside one nothing may be left out.
        const Box halo = piece.own.grown(kErrorSpeed * plan.rounds + 1) & reachable;
        for (const Box left_out : frame_between(halo, piece.ground & halo)) {
            if (!left_out.empty() &&
                (plan.jams_sleep() || !restless.has_none_of(left_out.grown(spread) & halo)))
                return false;
        }
    }
    return std::ranges::all_of(unrest,
                               [&](Box box) { return own.has_all_of(box.grown(spread) & reachable); });
}

}  // namespace grove::detail
