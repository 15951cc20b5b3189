// 1. The cluster's width is divided into links that overlap by their halos, and each link into strips.
// 2. Each strip needs the rows of the unrest near it, and a margin.
// 3. All links get the fewest lines with which every lane holds what its strips need.
#include "engine/chains/layout.hpp"

namespace grove::detail {
namespace {

// Whole bands add slack of their own above and below, so half of the usual does. But a rim is seen by parts
// of a band, which takes away more the taller those are.
Int slack_down(Box hull, bool folded, Int slack) {
    constexpr Int kRowsForATileOfSlack = 400;
    return slack / 2 + hull.height() * (folded ? 2 : 1) / kRowsForATileOfSlack;
}

// The ground for a chain of short sheets, if the cluster is low enough for one.
//
// Unrest flares up here and there in still ground, but the grove's own box grows slowly, and only where
// unrest is near. So that box needs less slack.
// The lowest sheet gives up more of it, rather than take another line.
std::optional<Box> short_ground(const Cluster& cluster, Margins margins) {
    const auto with_slack = [&](Int in_still_ground, Int at_the_frontier) {
        return cluster.hull.grown(margins.rim() + 1 + in_still_ground) &
               (cluster.elves | cluster.hull.grown(at_the_frontier)).grown(margins.turn_rounds);
    };
    const Int slack = margins.slack;
    const Box usual = with_slack(slack + slack / 2, slack), tight = with_slack(slack - slack / 4, 1);
    if (usual.height() > simd::kMinLines * kWordBits && tight.height() <= simd::kMinLines * kWordBits)
        return Box{usual.left, tight.top, usual.right, tight.bottom};
    return usual.height() <= simd::kShortLines * kWordBits ? std::optional(usual) : std::nullopt;
}

// On a side with no elf beyond it there is nobody to wake,
// and the rim only has to keep elves from walking off.
Box within_the_rim(Box ground, Box elves, Margins margins) {
    const Box open = ground.grown(-margins.turn_rounds), closed = ground.grown(-margins.rim() - 1);
    return {open.left <= elves.left ? open.left : closed.left, open.top <= elves.top ? open.top : closed.top,
            open.right >= elves.right ? open.right : closed.right,
            open.bottom >= elves.bottom ? open.bottom : closed.bottom};
}

class Layout {
public:
    Layout(const Cluster& cluster, std::span<Link> links, bool folded, Margins margins, const Brief& brief)
        : cluster_(cluster),
          links_(links),
          lanes_(brief.lanes()),
          strips_each_(folded ? 2 * lanes_ : lanes_),
          margins_(margins),
          margin_down_(margins.rim() + slack_down(cluster.hull, folded, margins.slack)),
          needs_(brief.resources.budget) {}

    void divide_width(Box ground) {
        const Int overlap = 2 * margins_.halo(), needed = ground.width();
        // What a link offers to each neighbour must be its own.
        const Int least =
            std::max(links_.size() > 1 ? overlap + margins_.halo() : 0, simd::kMinColumns * strips_each_);
        Int left = 0;
        for (Int to_come = std::ssize(links_); Link & link : links_) {
            const Int width = divide_up(needed - left - overlap, to_come--) + overlap;
            link.shape = {left, lanes_, divide_up(std::max(width, least), strips_each_), 0, strips_each_};
            left = link.shape.right() - overlap;
        }
        const Int spare = links_.back().shape.right() - needed;
        for (Link& link : links_) link.shape.left += ground.left - spare / 2;
    }

    // Strips that begin on whole words are packed by plain copying, which saves about the time of two rounds.
    // That is worth some more columns to a plan of few rounds.
    void align_if_brief(Int rounds) {
        constexpr Int kRoundsSaved = 2;
        Shape& shape = links_.front().shape;
        const Int left = word_floor(shape.left),
                  columns = word_ceil(divide_up(shape.right() - left, strips_each_));
        if (links_.size() == 1 && columns - shape.columns < kRoundsSaved * shape.columns / rounds)
            shape.left = left, shape.columns = columns;
    }

    void find_needs() {
        needs_.resize(links_.size() * to_size(strips_each_));
        for (const Box pairs : cluster_.pairs) {
            const Box near = pairs.grown(margins_.whole()),
                      rows{0, pairs.top - margin_down_, 1, pairs.bottom + margin_down_};
            auto link = std::ranges::partition_point(
                links_, [&](const Link& each) { return each.shape.right() <= near.left; });
            for (; link != links_.end() && link->shape.left < near.right; ++link) {
                const Shape& shape = link->shape;
                const Int last = shape.strip_at(std::min(near.right, shape.right()) - 1);
                for (Int i = shape.strip_at(std::max(near.left, shape.left)); i <= last; ++i)
                    need(*link, i) = need(*link, i) | rows;
            }
        }
        for (Box& rows : needs_) {
            if (rows.empty())
                rows = {0, cluster_.hull.top, 1, cluster_.hull.top + 1};  // a strip at the very end
        }
    }

    void fit_lines() {
        const Box all = hull_of(needs_);
        const bool folded = strips_each_ > lanes_;
        Int lines = simd::kShortLines + 1;
        for (Box& rows : needs_) ++rows.bottom;  // a fold takes a strip's last row
        for (const Link& link : links_) {
            for (Int lane = 0; lane < lanes_; ++lane)
                lines = std::max(lines, words_for(need(link, lane).height() +
                                                  (folded ? need(link, lane + lanes_).height() : 0)));
        }
        // Where the bands begin is free, and may save a line.
        constexpr Int kOrigins = 4;
        for (;; lines += 1 + lines / kWordBits) {
            for (Int i = 0; i < kOrigins; ++i) {
                if (lay_stepped(lines, all.top - i * lines / kOrigins)) return;
            }
        }
    }

    void lay_level(Box rows) {
        const Int lines = std::max(simd::kMinLines, words_for(rows.height()));
        for (Link& link : links_) {
            link.shape.lines = lines;
            link.shape.strips.fill({rows.top - (lines * kWordBits - rows.height()) / 2});
        }
    }

    void mark_ground() {
        for (Link& link : links_) {
            Box ground;
            for (Int i = 0; i < strips_each_; ++i)
                ground = ground | (link.shape.ground_of(i) & cluster_.region);
            Box own = ground;
            link.joins_west = &link != &links_.front(), link.joins_east = &link != &links_.back();
            if (link.joins_west) own.left = std::max(own.left, link.shape.left + margins_.halo());
            if (link.joins_east) own.right = std::min(own.right, link.shape.right() - margins_.halo());
            link.piece = {ground, own};
        }
        const Box inside = within_the_rim(links_.front().piece.ground | links_.back().piece.ground,
                                          cluster_.elves, margins_);
        for (Link& link : links_) link.inside = inside;
    }

private:
    // Only its rows count.
    Box& need(const Link& link, Int strip) {
        return needs_[to_size((&link - links_.data()) * strips_each_ + strip)];
    }

    // Bands begin at `origin` and every `lines` rows from there.
    // Returns whether 64 are enough for every lane.
    bool lay_stepped(Int lines, Int origin) {
        for (Link& link : links_) {
            const auto first_band = [&](Int i) { return divide_down(need(link, i).top - origin, lines); };
            const auto bands = [&](Int i) {
                return divide_up(need(link, i).bottom - origin, lines) - first_band(i);
            };
            const auto centre = [&](Int i, Int first, Int end) {
                const Int bands_above = first + (end - first - bands(i)) / 2;
                link.shape.strips[to_size(i)] = {origin + (first_band(i) - bands_above) * lines,
                                                 static_cast<int>(first), static_cast<int>(end)};
            };
            link.shape.lines = lines;
            for (Int upper = 0, lower = lanes_; upper < lanes_; ++upper, ++lower) {
                const bool folded = lower < strips_each_;
                const Int spare = kWordBits - bands(upper) - (folded ? bands(lower) : 0);
                if (spare < 0) return false;
                const Int fold = folded ? bands(upper) + spare / 2 : kWordBits;
                centre(upper, 0, fold);
                if (folded) centre(lower, fold, kWordBits);
            }
        }
        return true;
    }

    const Cluster& cluster_;
    std::span<Link> links_;
    Int lanes_, strips_each_;
    Margins margins_;
    Int margin_down_;
    Boxes needs_;
};

}  // namespace

Int lay_chain(const Cluster& cluster, Int count, bool folded, Margins margins, const Brief& brief,
              Counted<Link>& links) {
    links.resize(links.size() + to_size(count));
    const std::span<Link> chain = std::span(links).last(to_size(count));
    Layout layout(cluster, chain, folded, margins, brief);
    if (const auto ground = folded ? std::nullopt : short_ground(cluster, margins)) {
        layout.divide_width(*ground);
        layout.lay_level(*ground);
    } else {
        layout.divide_width(cluster.hull.grown(margins.whole()));
        layout.align_if_brief(brief.rounds);
        layout.find_needs();
        layout.fit_lines();
    }
    layout.mark_ground();
    return std::transform_reduce(chain.begin(), chain.end(), Int{0}, std::plus{},
                                 [](const Link& link) { return link.shape.tiles(); });
}

}  // namespace grove::detail
