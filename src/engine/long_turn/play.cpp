#include "engine/long_turn/long_turn.hpp"
#include "engine/sheet.hpp"

namespace grove::detail {
namespace {

Int words_in(Box box) { return box.empty() ? 0 : words_for(box.width()) * box.height(); }

// Calls `visit(window)` for each side of a halo's copy.
template <class Visit>
void for_each_side(const Piece& piece, Word* copy, Visit visit) {
    for (const Box box : frame_between(piece.ground, piece.own)) {
        if (!box.empty()) visit(Window{box, copy, 1, box.height()});
        copy += words_in(box);
    }
}

// Calls `work(i, member)` for each piece. Many go out in runs, or the threads would queue for them.
template <class Work>
void for_each_piece(const LongTurn& plan, Workshop& shop, const Work& work) {
    constexpr Int kRunsForAThread = 256;
    const Int count = std::ssize(plan.pieces), run = divide_up(count + 1, kRunsForAThread * plan.threads);
    shop.share(divide_up(count, run), [&](Int item, int member) {
        for (Int i = item * run; i < std::min((item + 1) * run, count); ++i) work(to_size(i), member);
    });
}

}  // namespace

Int halo_words(const Piece& piece) {
    Int words = 0;
    for (const Box box : frame_between(piece.ground, piece.own)) words += words_in(box);
    return words;
}

void trim_to_the_elves(LongTurn& plan, Workshop& shop) {
    constexpr Int kLargestSide = 4 * kWordBits;  // beyond it, looking takes longer than the margin does
    for_each_piece(plan, shop, [&](std::size_t i, int /*member*/) {
        Piece& piece = plan.pieces[i];
        if (std::max(piece.ground.width(), piece.ground.height()) > kLargestSide) return;
        const Box elves = shop.bits.bounds(piece.ground) & piece.ground, reachable = elves.grown(plan.rounds);
        piece = elves.empty() ? Piece{} : Piece{piece.ground & reachable, piece.own & reachable};
    });
    std::erase_if(plan.pieces, [](const Piece& piece) { return piece.own.empty(); });
}

// Pieces are written back in place, so their halos are copied first. That is far less than a second grove.
Outcome play(const LongTurn& plan, Int rounds_before, Workshop& shop) {
    const Int sheet_words = plan.words_for_a_sheet(shop.takes_census());
    Counted<Word*> halos(shop.resources.budget);
    halos.reserve(plan.pieces.size());
    for (Word* next = shop.workspace() + plan.threads * sheet_words; const Piece& piece : plan.pieces)
        halos.push_back(std::exchange(next, next + halo_words(piece)));

    for_each_piece(plan, shop, [&](std::size_t i, int /*member*/) {
        for_each_side(plan.pieces[i], halos[i], [&](const Window& side) {
            std::fill_n(side.words, words_in(side.box), 0);
            shop.bits.read(side, side.box);
        });
    });
    for_each_piece(plan, shop, [&](std::size_t i, int member) {
        const Piece& piece = plan.pieces[i];
        const Shape shape = Shape::level(piece.ground, shop.resources.kernel.lanes);
        assert(Sheet::words_needed(shape, shop.takes_census() || plan.finds_changes()) <= sheet_words);
        Sheet sheet(piece, shape, shop.resources.kernel, shop.workspace() + member * sheet_words);
        sheet.pack([&](const Window& lane, Box part) {
            shop.bits.read(lane, part & piece.own);
            if (piece.own.contains(part)) return;
            for_each_side(piece, halos[i], [&](const Window& side) { copy(side, lane, part); });
        });

        Findings& findings = shop.findings(member);
        assert(!plan.finds_changes() || findings.tallies.empty());  // both use the sheet's one copy
        if (plan.finds_changes()) sheet.remember();
        findings.last_move =
            std::max(findings.last_move, sheet.play(rounds_before, plan.rounds, findings.tallies).last_move);
        if (plan.finds_changes()) sheet.find_changes(findings.changes);
        if (!plan.jams_sleep()) sheet.find_pairs(findings.pairs);
        sheet.unpack();
        sheet.write_to(shop.bits);
    });

    // A sleeping jam has a pair, whatever the pieces find.
    const Int last_move = shop.take_last_move(), rounds = plan.jams_sleep() ? plan.rounds : last_move;
    return {rounds, rounds < plan.rounds};
}

}  // namespace grove::detail
