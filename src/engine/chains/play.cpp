#include "engine/chains/edges.hpp"
#include "engine/chains/pace.hpp"

namespace grove::detail {
namespace {

// A link while it is played.
struct PackedLink {
    static Int words_needed(const Link& link, Int turn_rounds, bool takes_census) {
        return Sheet::words_needed(link.shape, takes_census) +
               apart_from_others(Rim::words_needed(link.shape) + Borders::words_needed(link, turn_rounds));
    }

    PackedLink(const Link& link, Int turn_rounds, Workshop& shop, Word* memory)
        : sheet(link.piece, link.shape, shop.resources.kernel, memory),
          rim(link, turn_rounds, memory += Sheet::words_needed(link.shape, shop.takes_census())),
          borders(link, turn_rounds, memory + Rim::words_needed(link.shape)) {}

    Sheet sheet;
    Rim rim;
    Borders borders;
    Seconds playing{};
    std::array<Word, 2 * kCacheLineWords> gap;  // to the next link, which another thread writes
};

// The word in which a link begins may be the one in which another ends, so those words are written second.
// The few links that do not even fill that word come last, one by one.
void write_back(const Chains& plan, std::span<PackedLink> packed, Workshop& shop) {
    const bool alone = packed.size() == 1;
    const auto first_whole_word = [&](Int i) {
        return alone ? kEverywhere.left : word_ceil(plan.links[to_size(i)].piece.own.left);
    };
    const auto is_narrow = [&](Int i) {
        return plan.links[to_size(i)].piece.own.right < first_whole_word(i);
    };
    shop.share(std::ssize(packed), [&](Int i, int member) {
        Sheet& sheet = packed[to_size(i)].sheet;
        sheet.find_pairs(shop.findings(member).pairs);
        sheet.unpack();
        sheet.write_to(shop.bits, first_whole_word(i));
    });
    if (alone) return;
    shop.share(std::ssize(packed), [&](Int i, int /*member*/) {
        if (!is_narrow(i))
            packed[to_size(i)].sheet.write_to(shop.bits, kEverywhere.left, first_whole_word(i));
    });
    for (Int i = 0; i < std::ssize(packed); ++i) {
        if (is_narrow(i)) packed[to_size(i)].sheet.write_to(shop.bits);
    }
}

}  // namespace

Int Chains::workspace_words(bool takes_census) const {
    Int words = 0;
    for (const Link& link : links) words += PackedLink::words_needed(link, turn_rounds, takes_census);
    return words;
}

Outcome play(const Chains& plan, Int rounds_before, Workshop& shop, Pace& pace) {
    Counted<PackedLink> packed(shop.resources.budget);
    packed.reserve(plan.links.size());
    for (Word* memory = shop.workspace(); const Link& link : plan.links) {
        packed.emplace_back(link, plan.turn_rounds, shop, memory);
        memory += PackedLink::words_needed(link, plan.turn_rounds, shop.takes_census());
    }
    const bool is_timed = plan.threads > 1;
    Stopwatch watch = pace.start(plan.threads, *shop.resources.team);

    // A link on its own waits for nobody, and takes all of its turns at once.
    const Int stride = packed.size() == 1 && !shop.takes_census() ? plan.rounds : plan.turn_rounds;
    const bool needs_rim = plan.rounds > plan.turn_rounds;  // the first turn is safe by design
    Outcome outcome;
    std::atomic<Int> rim_reached_after = 0;
    for (Int turn_number = 0; !outcome.settled && outcome.rounds < plan.rounds; ++turn_number) {
        const Int rounds = std::min(stride, plan.rounds - outcome.rounds);
        shop.share(std::ssize(packed), [&](Int item, int member) {
            const std::size_t i = to_size(item);
            const Link& link = plan.links[i];
            auto& [sheet, rim, borders, playing, gap] = packed[i];
            const auto start = is_timed ? Clock::now() : Clock::time_point{};
            const simd::RimView& marks = rim.view();
            const bool is_joined = link.joins_west || link.joins_east;
            if (turn_number == 0) {
                sheet.pack([&](const Window& lane, Box part) { shop.bits.read(lane, part); });
                if (needs_rim) rim.mark(sheet);
                assert(!needs_rim || !link.shape.is_short() ||
                       !shop.resources.kernel.rim_is_reached(sheet.view(), marks));
            } else if (is_joined) {
                if (link.joins_west) borders.take(packed[i - 1].borders, sheet, turn_number - 1);
                if (link.joins_east) borders.take(packed[i + 1].borders, sheet, turn_number - 1);
                sheet.tiles_changed();
            }

            Findings& findings = shop.findings(member);
            const simd::Played played = sheet.play(rounds_before + outcome.rounds, rounds, findings.tallies,
                                                   needs_rim ? &marks : nullptr);
            findings.last_move = std::max(findings.last_move, played.last_move);
            if (played.reached_rim) rim_reached_after.store(played.rounds, std::memory_order_relaxed);
            if (is_joined) borders.offer(sheet, turn_number);
            if (is_timed) playing += Clock::now() - start;
        });
        const Int last_move = shop.take_last_move(),
                  reached_after = rim_reached_after.load(std::memory_order_relaxed);
        outcome = {outcome.rounds + last_move, last_move < (reached_after > 0 ? reached_after : rounds)};
        if (reached_after > 0 || shop.resources.options.stop.stop_requested()) break;
        if (is_timed && !watch.may_go_on_after_turn()) break;
    }
    Seconds all{}, longest{};
    for (const PackedLink& link : packed) all += link.playing, longest = std::max(longest, link.playing);
    pace.learn(plan.threads, watch.timing(std::max(longest, all / plan.threads)));
    write_back(plan, packed, shop);
    return outcome;
}

}  // namespace grove::detail
