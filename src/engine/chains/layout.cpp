// A chain is level if its cluster is low, fills its box or is played only briefly. Otherwise it is a tape:
//
// 1. Each strip needs the rows of the unrest near it, and a margin.
// 2. From west to east, a link takes strips until its tape is full. The next one overlaps it by both halos.
// 3. The lines are the fewest with which the links reach the east.
// 4. Narrow strips follow the unrest better, and have more seams. A few widths are tried.
#include "engine/chains/layout.hpp"

namespace grove::detail {
namespace {

// The ground for a chain of short sheets, if the cluster is low enough for one.
//
// Unrest flares up here and there in still ground, but the grove's own box grows slowly, and only where
// unrest is near. So that box needs less slack. The lowest sheet gives up more, rather than take a line more.
std::optional<Box> short_ground(const Cluster& cluster, Margins margins) {
    const auto with_slack = [&](Int in_still_ground, Int at_the_frontier) {
        return cluster.hull.grown(margins.rim() + 1 + in_still_ground) &
               (cluster.elves | cluster.hull.grown(at_the_frontier)).grown(margins.turn_rounds);
    };
    const Int slack = margins.slack;
    const Box usual = with_slack(slack + slack / 2, slack), tight = with_slack(slack / 2, 0);
    if (usual.height() > simd::kMinLines * kWordBits && tight.height() <= simd::kMinLines * kWordBits)
        return Box{usual.left, tight.top, usual.right, tight.bottom};
    return usual.height() <= simd::kShortLines * kWordBits ? std::optional(usual) : std::nullopt;
}

// The same for tall sheets, which likewise have less slack beyond the outermost elves.
Box tall_ground(const Cluster& cluster, Margins margins) {
    const Int beyond = margins.slack > 0 ? margins.rim() + margins.slack / 2 : margins.turn_rounds;
    return cluster.hull.grown(margins.whole()) & (cluster.elves | cluster.hull).grown(beyond);
}

// On a side with no elf beyond it there is nobody to wake, so the rim only keeps elves from walking off.
Box within_the_rim(Box ground, Box elves, Margins margins) {
    const Box open = ground.grown(-margins.turn_rounds), closed = ground.grown(-margins.rim() - 1);
    return {open.left <= elves.left ? open.left : closed.left, open.top <= elves.top ? open.top : closed.top,
            open.right >= elves.right ? open.right : closed.right,
            open.bottom >= elves.bottom ? open.bottom : closed.bottom};
}

// For a round, in vectors. A move across the seam takes as long as two columns, and two borders as six.
// Strips that go on in the next lane need two more moves, and a line's time for their carry.
Int cost_of(const Shape& shape, bool splits, bool has_two_borders) {
    const Int moves = shape.is_level ? 0 : divide_up(shape.strip_count, shape.lanes) + (splits ? 2 : 0);
    return (shape.columns + 2 * moves + (has_two_borders ? 6 : 0)) * (shape.lines + (splits ? 2 : 1));
}

void lay_level(Box ground, Int halo, Int lanes, std::span<Link> links) {
    // What a link offers to each neighbour must be its own.
    const Int count = std::ssize(links),
              least = std::max(count > 1 ? 3 * halo : 0, simd::kMinColumns * lanes);
    const Int width = std::max(divide_up(ground.width() - 2 * halo, count) + 2 * halo, least);
    const Int lines = std::max(simd::kMinLines, words_for(ground.height()));
    const Int columns = Shape::level(0, 0, lanes, divide_up(width, lanes), lines).columns,
              step = columns * lanes - 2 * halo;
    const Int top = ground.top - (lines * kWordBits - ground.height()) / 2;
    for (Int left = ground.left - (count * step + 2 * halo - ground.width()) / 2; Link & link : links)
        link.shape = Shape::level(std::exchange(left, left + step), top, lanes, columns, lines);
}

// The strips for every two lanes, and whether one may go on in the next lane.
constexpr std::pair<Int, bool> kTapesToTry[]{{4, false}, {6, false}, {3, true}, {4, true}};

class Tape {
public:
    Tape(const Cluster& cluster, Margins margins, const Brief& brief)
        : ground_(tall_ground(cluster, margins)),
          margin_(margins.whole()),
          halo_(margins.halo()),
          lanes_(brief.lanes()),
          cells_(to_size(divide_up(ground_.width(), kCellColumns)), brief.resources.budget) {
        for (const Box box : cluster.pairs) {
            for (Int i = cell_at(box.left); i <= cell_at(box.right - 1); ++i)
                cells_[to_size(i)] = cells_[to_size(i)] | box;
        }
    }

    // Returns how many of the links it needs, with about `strips` in each.
    Int lay(std::span<Link> links, Int strips, bool splits) const {
        const Int count = std::ssize(links), width = ground_.width() + (count - 1) * 2 * halo_;
        const Int least = std::max(simd::kMinColumns, count > 1 ? divide_up(3 * halo_, lanes_) : 0);
        const Int columns = even(std::max(least, divide_up(width, count * strips)));
        Int rows = 0, tallest = 0;
        for (Int x = ground_.left; x < ground_.right; x += columns) {
            const Box need = need_of(x, columns);
            rows += need.height(), tallest = std::max(tallest, need.height());
        }
        const Int fewest = std::max({simd::kShortLines + 1, words_for(tallest),
                                     rows * width / ground_.width() / (count * lanes_ * kWordBits)});
        for (Int lines = fewest;; lines += 1 + lines / kWordBits) {
            if (const Int used = lay(links, columns, lines, splits ? 1 : lanes_)) return used;
        }
    }

private:
    static constexpr Int kCellColumns = 8;

    [[nodiscard]] Int cell_at(Int x) const {
        return std::clamp<Int>((x - ground_.left) / kCellColumns, 0, std::ssize(cells_) - 1);
    }

    [[nodiscard]] Box need_of(Int left, Int columns) const {
        const Box near = hull_of({&cells_[to_size(cell_at(left - margin_))],
                                  &cells_[to_size(cell_at(left + columns + margin_ - 1))] + 1});
        Box need = near.empty() ? Box::of({left, ground_.top}) : near.grown(margin_) & ground_;
        return ++need.bottom, need;  // the empty row
    }

    // A link's tape is one *reel* if strips may split, and else one for each lane.
    using ByReel = std::array<Int, simd::kMostLanes>;
    struct Need {
        std::size_t reel;
        Int first_band, bands, taken;
    };

    // A reel trades its strips for thinner ones of the others, until it has room for one more.
    static bool find_room(const Need& next, std::span<Need> needs, ByReel& room) {
        for (auto ours = needs.begin(); ours != needs.end() && next.taken > room[next.reel]; ++ours) {
            for (Need& theirs : needs) {
                const Int gain = ours->taken - theirs.taken;
                if (ours->reel != next.reel || gain <= 0 || gain > room[theirs.reel]) continue;
                room[ours->reel] += gain, room[theirs.reel] -= gain, std::swap(ours->reel, theirs.reel);
            }
        }
        return next.taken <= room[next.reel];
    }

    // Each strip goes on the emptiest reel, and shares what is left there. Returns 0 if they do not reach.
    Int lay(std::span<Link> links, Int columns, Int lines, Int reels) const {
        const Int origin = ground_.bottom + 1, length = lanes_ * kWordBits / reels;
        Int left = ground_.left, used = 0;
        for (Link& link : links) {
            Shape& shape = link.shape;
            shape.left = left, shape.lanes = lanes_, shape.columns = columns, shape.lines = lines;
            std::array<Need, kMostStrips> needs;
            ByReel room{}, strips{}, laid{};
            std::fill_n(room.begin(), reels, length);
            for (shape.strip_count = 0; shape.right() < ground_.right; ++shape.strip_count) {
                const Box rows = need_of(shape.right(), columns);
                const Int first = divide_down(rows.top - origin, lines),
                          bands = divide_up(rows.bottom - origin, lines) - first;
                const Need need{to_size(std::ranges::max_element(room) - room.begin()), first, bands,
                                std::max(bands, kLeastBands)};
                if (bands > kWordBits) return 0;
                if (!find_room(need, std::span(needs).first(to_size(shape.strip_count)), room)) break;
                needs[to_size(shape.strip_count)] = need, room[need.reel] -= need.taken, ++strips[need.reel];
            }
            for (Int i = 0; i < shape.strip_count; ++i) {
                const auto [reel, first, needed, taken] = needs[to_size(i)];
                const Int band = static_cast<Int>(reel) * length + laid[reel];
                const Int bands = std::min(taken + room[reel] / strips[reel]--, kWordBits);
                room[reel] -= bands - taken, laid[reel] += bands;
                shape.strips[to_size(i)] = {origin + (first - (bands - needed) / 2) * lines,
                                            static_cast<int>(band), static_cast<int>(band + bands)};
            }
            if (++used, shape.right() >= ground_.right) return used;
            left = shape.right() - 2 * halo_;
        }
        return 0;
    }

    Box ground_;
    Int margin_, halo_, lanes_;
    Boxes cells_;  // around the pairs of each few columns
};

void mark_ground(std::span<Link> links, const Cluster& cluster, Margins margins) {
    for (Link& link : links) {
        Box ground;
        for (Int i = 0; i < link.shape.strip_count; ++i)
            ground = ground | (link.shape.ground_of(i) & cluster.region);
        Box own = ground;
        link.joins_west = &link != &links.front(), link.joins_east = &link != &links.back();
        if (link.joins_west) own.left = std::max(own.left, link.shape.left + margins.halo());
        if (link.joins_east) own.right = std::min(own.right, link.shape.right() - margins.halo());
        link.piece = {ground, own};
    }
    const Box inside =
        within_the_rim(links.front().piece.ground | links.back().piece.ground, cluster.elves, margins);
    for (Link& link : links) link.inside = inside;
}

}  // namespace

void lay_chain(const Cluster& cluster, Int count, Margins margins, const Brief& brief, Counted<Link>& links) {
    const std::size_t first = links.size();
    links.resize(first + to_size(count));
    const auto chain = [&] { return std::span(links).subspan(first); };
    const auto low = short_ground(cluster, margins);
    Box ground = low.value_or(tall_ground(cluster, margins));
    if (!low) ground.bottom = std::max(ground.bottom, ground.top + simd::kShortLines * kWordBits + 1);
    lay_level(ground, margins.halo(), brief.lanes(), chain());

    // A tape takes longer to plan and to pack, which only a large sheet and many rounds win back.
    Int least = cost_of(links[first].shape, false, count > 2);
    const Int rounds = std::min(brief.rounds, 2 * brief.tuning.shortest_plan);
    if (!low && least * rounds >= brief.tuning.least_for_a_tape &&
        total_area(cluster.pairs) < cluster.hull.area() / 10 * 9) {
        const Tape tape(cluster, margins, brief);
        Counted<Link> other(to_size(count), brief.resources.budget);
        for (const auto& [per_two_lanes, splits] : kTapesToTry) {
            const Int used = tape.lay(other, divide_up(per_two_lanes * brief.lanes(), 2), splits);
            const Int cost = cost_of(other[0].shape, splits, count > 2);
            if (cost >= least) continue;
            least = cost;
            links.resize(first + to_size(used));
            std::copy_n(other.begin(), used, chain().begin());
        }
    }
    mark_ground(chain(), cluster, margins);
}

}  // namespace grove::detail
