#include "engine/player.hpp"

#include <mutex>
#include <utility>

namespace grove::detail {
namespace {

std::array<Box, 4> halo_of(const Piece& piece) { return frame_between(piece.ground, piece.own); }

Int words_in(Box box) { return words_for(box.width()) * box.height(); }

// A workspace has a sheet for each piece of a chain, or one for each thread and then a copy of every halo.
struct Layout {
    explicit Layout(const Plan& plan) {
        const bool packed = plan.kind == Plan::Kind::Chains;
        for (const Piece& piece : plan.pieces) {
            if (!packed) sheet_words = std::max(sheet_words, Sheet::words_needed(piece, plan));
        }
        words = sheet_words * std::min<Int>(plan.threads, std::ssize(plan.pieces));
        starts.reserve(plan.pieces.size());
        for (const Piece& piece : plan.pieces) {
            starts.push_back(words);
            if (packed) {
                words += Sheet::words_needed(piece, plan);
            } else {
                for (const Box box : halo_of(piece)) words += words_in(box);
            }
        }
    }

    Int words = 0, sheet_words = 0;
    std::vector<Int> starts;
};

// Calls `visit(window)` for the parts of a halo's copy.
template <class Visit>
void for_each_window(const Piece& piece, Word* copy, Visit visit) {
    for (const Box box : halo_of(piece)) {
        visit(Window{box, copy, 1, box.height()});
        copy += words_in(box);
    }
}

}  // namespace

Int workspace_bytes(const Plan& plan) { return Layout(plan).words * kWordBytes; }

Outcome Player::play(const Plan& plan, Int rounds_before) {
    const auto trim = [&] {
        for (const Piece& piece : plan.pieces) bits_.trim(piece.own);
    };
    try {
        make_room(plan);
    } catch (...) {
        trim();
        throw;
    }
    Outcome outcome = plan.kind == Plan::Kind::Chains ? play_chains(plan, rounds_before)
                                                      : play_long_turn(plan, rounds_before);
    trim();
    return outcome;
}

void Player::make_room(const Plan& plan) {
    Budget& budget = resources_.budget;
    if (Int bytes = workspace_bytes(plan); bytes > workspace_.bytes()) {
        // A spreading grove asks for a little more with every plan, and fresh pages are slow.
        const Int spare = std::min(bytes / 2, kHugePageBytes / 8);
        budget.give_back(std::exchange(workspace_, {}).bytes());
        if (budget.allows(bytes + 4 * spare)) bytes += spare / kWordBytes * kWordBytes;
        budget.take(bytes, "playing the grove");
        workspace_ = Buffer(bytes / kWordBytes);
    }

    findings_.resize(plan.pieces.size());
    for (std::size_t i = 0; i < plan.pieces.size(); ++i) {
        const Piece& piece = plan.pieces[i];
        if (std::equal(piece.tops.begin() + 1, piece.tops.begin() + piece.lanes,
                       piece.tops.begin())) {  // level
            bits_.cover(piece.own, budget);
        } else {
            for (Int lane = 0; lane < piece.lanes; ++lane) bits_.cover(piece.lane(lane) & piece.own, budget);
        }
        findings_[i].pairs.clear();
        findings_[i].changes.clear();
        findings_[i].pairs.reserve(to_size(most_sightings(piece)));
        if (plan.finds_changes) findings_[i].changes.reserve(to_size(most_sightings(piece)));
    }
}

Outcome Player::play_chains(const Plan& plan, Int rounds_before) {
    const Layout layout(plan);
    std::vector<Sheet> sheets;
    sheets.reserve(plan.pieces.size());
    for (std::size_t i = 0; i < plan.pieces.size(); ++i)
        sheets.emplace_back(plan.pieces[i], plan, resources_.kernel, workspace_.data() + layout.starts[i]);
    const auto sheet_at = [&](int i) { return i >= 0 ? &sheets[to_size(i)] : nullptr; };

    Outcome outcome;
    for (Int turn = 0; !outcome.settled && outcome.rounds < plan.most_rounds; ++turn) {
        const Int rounds = std::min(plan.turn, plan.most_rounds - outcome.rounds);
        share(plan, [&](std::size_t i, int /*member*/) {
            Sheet& sheet = sheets[i];
            if (turn == 0) {
                sheet.pack([&](const Window& lane, Box part) { bits_.read(lane, part); });
            } else {
                sheet.take_borders(sheet_at(plan.pieces[i].west), sheet_at(plan.pieces[i].east), turn - 1);
            }
            const Int last_move = sheet.play(rounds_before + outcome.rounds, rounds);
            sheet.offer_borders(turn);
            findings_[i].near_rim = sheet.find_pairs();
            findings_[i].last_move = last_move;
        });
        outcome.rounds += last_move();
        outcome.settled = last_move() < rounds;
        if (std::ranges::any_of(findings_, &Findings::near_rim) || resources_.options.stop.stop_requested())
            break;
    }

    std::mutex shared_words;  // those at either end of a piece's rows may also be a neighbour's
    share(plan, [&](std::size_t i, int /*member*/) {
        const Box own = plan.pieces[i].own;
        const Box inner =
            plan.threads > 1 ? Box{word_ceil(own.left), own.top, word_floor(own.right), own.bottom} : own;
        sheets[i].report(findings_[i].pairs);
        sheets[i].unpack([&](const Window& lane, Box part) {
            bits_.write(lane, part & inner);
            if (inner.contains(part)) return;
            const std::lock_guard lock(shared_words);
            bits_.write(lane, part & Box{own.left, own.top, inner.left, own.bottom});
            bits_.write(lane, part & Box{inner.right, own.top, own.right, own.bottom});
        });
    });
    return outcome;
}

// Pieces are written back in place, so their halos are copied first. That is far less than a second grove.
Outcome Player::play_long_turn(const Plan& plan, Int rounds_before) {
    const Layout layout(plan);
    share(plan, [&](std::size_t i, int /*member*/) {
        for_each_window(plan.pieces[i], workspace_.data() + layout.starts[i],
                        [&](const Window& halo) { bits_.read(halo, halo.box); });
    });
    share(plan, [&](std::size_t i, int member) {
        const Piece& piece = plan.pieces[i];
        Sheet sheet(piece, plan, resources_.kernel, workspace_.data() + member * layout.sheet_words);
        sheet.pack([&](const Window& lane, Box part) {
            bits_.read(lane, part & piece.own);
            if (piece.own.contains(part)) return;
            for_each_window(piece, workspace_.data() + layout.starts[i],
                            [&](const Window& halo) { copy(halo, lane, part); });
        });
        if (plan.finds_changes) sheet.remember();
        findings_[i].last_move = sheet.play(rounds_before, plan.turn);
        if (plan.finds_changes) {
            sheet.find_changes();
            sheet.report(findings_[i].changes);
        }
        if (!plan.jams_sleep) {
            sheet.find_pairs();
            sheet.report(findings_[i].pairs);
        }
        sheet.unpack([&](const Window& lane, Box part) { bits_.write(lane, part); });
    });
    const Int rounds = plan.jams_sleep ? plan.turn : last_move();
    return {rounds, rounds < plan.turn};
}

Unrest Player::unrest(const Plan& plan) const {
    Unrest unrest;
    for (std::size_t i = 0; i < plan.pieces.size(); ++i) {
        add_boxes(findings_[i].pairs, plan.pieces[i], 2, unrest.pairs);
        add_boxes(findings_[i].changes, plan.pieces[i], 1, unrest.changes);
    }
    return unrest;
}

Int Player::last_move() const {
    Int last = 0;
    for (const Findings& findings : findings_) last = std::max(last, findings.last_move);
    return last;
}

}  // namespace grove::detail
