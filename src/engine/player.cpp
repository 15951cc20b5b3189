#include "engine/player.hpp"

#include <utility>

namespace grove::detail {
namespace {

std::array<Box, 4> halo_of(const Piece& piece) { return frame_between(piece.ground, piece.own); }

Int words_in(Box box) { return words_for(box.width()) * box.height(); }

// A workspace has every sheet of the chains, or one for each thread and then a copy of every halo.
struct Layout {
    explicit Layout(const Plan& plan) {
        const bool packed = plan.kind == Plan::Kind::Chains;
        if (!packed) {
            for (const Piece& piece : plan.pieces)
                sheet_words = std::max(sheet_words, Sheet::words_needed(piece, plan));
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
    own_ground_.clear();
    for (const Piece& piece : plan.pieces) piece.for_own_ground([&](Box own) { own_ground_.push_back(own); });
    const auto trim = [&] {
        for (const Box own : own_ground_) bits_.trim(own);
    };
    try {
        make_room(plan);
    } catch (...) {
        trim();
        throw;
    }
    const auto start = resources_.team->now();
    timing_ = {};
    Outcome outcome = plan.kind == Plan::Kind::Chains ? play_chains(plan, rounds_before)
                                                      : play_long_turn(plan, rounds_before);
    timing_.seconds = Seconds(resources_.team->now() - start).count();
    trim();
    return outcome;
}

void Player::make_room(const Plan& plan) {
    Budget& budget = resources_.budget;
    if (Int bytes = workspace_bytes(plan); bytes > workspace_.bytes()) {
        // A spreading grove asks for a little more with every plan. Fresh pages are slow, and a huge one
        // costs less than an eighth of it in small ones.
        const Int wanted = bytes < kHugePageBytes / 8 ? bytes + bytes / 2
                                                      : std::max(bytes + kHugePageBytes / 8, kHugePageBytes);
        const Int spare = wanted - bytes;
        charge_.refund(std::exchange(workspace_, {}).bytes());
        if (budget.allows(bytes + 4 * spare)) bytes += spare / kWordBytes * kWordBytes;
        charge_.add(bytes, "playing the grove");
        workspace_ = Buffer(bytes / kWordBytes);
    }

    bits_.cover(own_ground_);

    tallies_.resize(plan.pieces.size());
    for (auto piece = plan.pieces.begin(); Tally & tally : tallies_) {
        const auto most = to_size(Sheet::most_sightings(*piece++));
        tally.playing = {};
        tally.pairs.clear();
        tally.changes.clear();
        if (plan.finds_pairs) tally.pairs.reserve(most);
        if (plan.finds_changes) tally.changes.reserve(most);
    }
}

Outcome Player::play_chains(const Plan& plan, Int rounds_before) {
    constexpr Seconds kLongestStall{0.012};  // the planner may then prefer fewer threads
    assert(plan.finds_pairs && !plan.finds_changes);
    const Layout layout(plan);
    std::vector<Sheet> sheets;
    sheets.reserve(plan.pieces.size());
    for (std::size_t i = 0; i < plan.pieces.size(); ++i)
        sheets.emplace_back(plan.pieces[i], plan, resources_.kernel, workspace_.data() + layout.starts[i]);

    Outcome outcome;
    auto last_turn_end = resources_.team->now();
    Seconds fastest_turn = Seconds::max();
    for (Int turn = 0; !outcome.settled && outcome.rounds < plan.most_rounds; ++turn) {
        const Int rounds = std::min(plan.turn, plan.most_rounds - outcome.rounds);
        share(plan, [&](std::size_t i, int /*member*/) {
            Sheet& sheet = sheets[i];
            if (turn == 0) {
                sheet.pack([&](const Window& lane, Box part) { bits_.read(lane, part); });
            } else {
                if (plan.pieces[i].joins_west) sheet.take_border(sheets[i - 1], turn - 1);
                if (plan.pieces[i].joins_east) sheet.take_border(sheets[i + 1], turn - 1);
            }
            const auto start = plan.threads > 1 ? Clock::now() : Clock::time_point{};
            const Int last_move = sheet.play(rounds_before + outcome.rounds, rounds);
            if (sheets.size() > 1) sheet.offer_borders(turn);
            tallies_[i].near_rim = sheet.pair_in_rim();
            tallies_[i].last_move = last_move;
            if (plan.threads > 1) tallies_[i].playing += Clock::now() - start;
        });
        if (plan.threads > 1) {
            const auto now = resources_.team->now();
            const Seconds taken = now - std::exchange(last_turn_end, now);
            fastest_turn = std::min(fastest_turn, taken);
            if (taken > 2 * fastest_turn + kTimeSlice) timing_.stalled += taken.count();
        }
        outcome.rounds += last_move();
        outcome.settled = last_move() < rounds;
        if (std::ranges::any_of(tallies_, &Tally::near_rim) || resources_.options.stop.stop_requested())
            break;
        if (Seconds(timing_.stalled) > kLongestStall) break;
    }

    write_back(plan, sheets);
    return outcome;
}

// The word in which a piece begins may be the one in which another ends, so those words come second.
void Player::write_back(const Plan& plan, std::vector<Sheet>& sheets) {
    const auto first_whole_word = [&](std::size_t i) {
        return sheets.size() > 1 ? word_ceil(plan.pieces[i].own.left) : kEverywhere.left;
    };
    const auto fits_in_one_word = [&](std::size_t i) {
        return plan.pieces[i].own.right < first_whole_word(i);
    };
    share(plan, [&](std::size_t i, int /*member*/) {
        sheets[i].find_pairs();
        sheets[i].report(tallies_[i].pairs);
        sheets[i].unpack();
        sheets[i].write_to(bits_, first_whole_word(i));
    });
    share(plan, [&](std::size_t i, int /*member*/) {
        if (!fits_in_one_word(i)) sheets[i].write_to(bits_, kEverywhere.left, first_whole_word(i));
    });
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        if (fits_in_one_word(i)) sheets[i].write_to(bits_);
    }
}

// Pieces are written back in place, so their halos are copied first. That is far less than a second grove.
Outcome Player::play_long_turn(const Plan& plan, Int rounds_before) {
    const Layout layout(plan);
    share(plan, [&](std::size_t i, int /*member*/) {
        for_each_window(plan.pieces[i], workspace_.data() + layout.starts[i], [&](const Window& halo) {
            // Reading a fresh page before writing it would stop every other thread for a moment.
            std::fill_n(halo.words, words_in(halo.box), 0);
            bits_.read(halo, halo.box);
        });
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
        tallies_[i].last_move = sheet.play(rounds_before, plan.turn);
        if (plan.finds_changes) {
            sheet.find_changes();
            sheet.report(tallies_[i].changes);
        }
        if (plan.finds_pairs) {
            sheet.find_pairs();
            sheet.report(tallies_[i].pairs);
        }
        sheet.unpack();
        sheet.write_to(bits_);
    });
    const Int rounds = plan.jams_sleep ? plan.turn : last_move();
    return {rounds, rounds < plan.turn};
}

Findings Player::findings(const Plan& plan) const {
    Findings findings{{}, {}, timing_};
    for (std::size_t i = 0; i < plan.pieces.size(); ++i) {
        add_boxes(tallies_[i].pairs, plan.pieces[i], 2, findings.pairs);
        add_boxes(tallies_[i].changes, plan.pieces[i], 1, findings.changes);
        findings.timing.of_pieces.push_back(tallies_[i].playing.count());
    }
    return findings;
}

Int Player::last_move() const {
    Int last = 0;
    for (const Tally& tally : tallies_) last = std::max(last, tally.last_move);
    return last;
}

}  // namespace grove::detail
