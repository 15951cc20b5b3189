#include "engine/engine.hpp"

namespace grove::detail {

Engine::Engine(Grove& grove, const Options& options, std::optional<Int> last_round, Tuning tuning)
    : grove_(grove),
      state_(State::of(grove)),
      round_(grove.round()),
      first_round_(round_),
      last_round_(last_round),
      box_(grove.bounds()),
      tuning_(tuning),
      resources_(options),
      books_(state_.bits_to_play(), resources_.budget),
      shop_(state_.bits_to_play(), resources_),
      planner_(grove.bounds(), state_.pairs(), shop_, tuning_),
      own_ground_(resources_.budget) {
    if (last_round && *last_round < round_) {
        throw UsageError("the grove is at round " + std::to_string(round_) + ", already past round " +
                         std::to_string(*last_round));
    }
    report_.kernel = resources_.kernel.name;
}

Engine::~Engine() {
    if (round_ > first_round_ && round_ == last_round_ && is_a_step()) state_.note_pairs(planner_.pairs());
}

Report Engine::run(const std::function<void()>& job) {
    const auto timed_report = [&] {
        report_.seconds = Seconds(Clock::now() - start_).count();
        return report_;
    };
    try {
        try {
            job();
        } catch (const std::bad_alloc&) {
            throw LimitError(Limit::Memory, "the system refused more memory");
        }
    } catch (Unfinished& error) {
        error.report = timed_report();
        throw;
    }
    return timed_report();
}

void Engine::call_out(const std::function<void()>& function) {
    const auto before = Clock::now();
    function();
    start_ += Clock::now() - before;
}

void Engine::play_to(std::optional<Int> round) {
    const Int limit = std::min(resources_.options.max_rounds.value_or(kMaxRound), kMaxRound);
    const Int goal = std::min(round.value_or(limit), limit);
    try {
        while (!settled() && round_ < goal) {
            show_progress();
            throw_if_stopped(resources_.options.stop);
            const Int last_quiet = schedule_ != nullptr ? schedule_->next_after(round_) - 1 : goal;
            if (std::optional<Plan> plan = planner_.next_plan({goal - round_, last_quiet - round_})) {
                std::visit([&](auto& kind) { carry_out(kind); }, *plan);
            } else {
                report_.settled_at = round_ + 1;
            }
        }
    } catch (...) {
        publish();
        throw;
    }
    publish();
    if (!settled() && (!round || round_ < *round))
        throw LimitError(Limit::Rounds, "reached the limit of " + std::to_string(limit) + " rounds");
}

const Grove& Engine::play_and_see_who_moves() {
    if (!books_of_moved_) books_of_moved_.emplace(State::of(moved_).bits_to_play(), resources_.budget);
    sees_who_moves_ = true;
    play_to(round_ + 1);
    sees_who_moves_ = false;
    if (!settled()) State::of(moved_).become_arrivals(state_);
    return moved_;
}

// Whatever can fail comes before the first tile changes, or after the round has been counted.
template <class Kind>
void Engine::carry_out(Kind& plan) {
    Counted<Tally>& tallies = shop_.findings().tallies;
    tallies.clear();
    for (Int round = round_; schedule_ != nullptr && round != schedule_->to_round &&
                             (round = schedule_->next_after(round)) <= round_ + plan.rounds;)
        tallies.push_back({round});
    const bool finds_pairs = round_ + plan.rounds != last_round_ || is_a_step();
    shop_.prepare(plan.threads, plan.workspace_words(!tallies.empty()), finds_pairs);
    find_own_ground(plan);
    planner_.extend_to(hull_of(own_ground_));

    Bitset& bits = shop_.bits;
    const auto trim = [&] {
        for (const Box own : own_ground_) bits.trim(own);
    };
    Outcome outcome;
    try {
        bits.cover(own_ground_, resources_.options.stop);
        if (sees_who_moves_) State::of(moved_).bits_to_play().mirror(bits, own_ground_);
        outcome = play_plan(plan);
    } catch (...) {
        trim();
        throw;
    }
    trim();
    round_ += outcome.rounds;
    if (outcome.settled) report_.settled_at = round_ + 1;

    shop_.collect();
    count(outcome.rounds, plan.tiles);
    planner_.learn(plan, outcome.rounds);
    show_figures();
}

void Engine::find_own_ground(Chains& plan) {
    own_ground_.clear();
    for (const Link& link : plan.links)
        link.for_each_box_of(link.piece.own, [&](Box own) { own_ground_.push_back(own); });
}

void Engine::find_own_ground(LongTurn& plan) {
    trim_to_the_elves(plan, shop_);
    own_ground_.resize(plan.pieces.size());
    std::ranges::transform(plan.pieces, own_ground_.begin(), &Piece::own);
}

Outcome Engine::play_plan(const Chains& plan) {
    ++activity_.chains;
    activity_.tapes +=
        std::ranges::count_if(plan.links, [](const Link& link) { return !link.shape.is_level; });
    activity_.joined_links += std::ranges::count_if(plan.links, &Link::joins_west);
    return play(plan, round_, shop_, planner_.pace());
}

Outcome Engine::play_plan(const LongTurn& plan) {
    ++(plan.jams_sleep() ? activity_.turns_around_jams : activity_.long_turns);
    const Stopwatch watch = planner_.pace().start(1, *resources_.team);
    const Outcome outcome = play(plan, round_, shop_);
    planner_.pace().learn(1, watch.timing());  // its threads wait for nobody, so only the time counts
    return outcome;
}

void Engine::count(Int rounds, Int tiles) {
    box_ = box_ | hull_of(shop_.findings().pairs.boxes()) | hull_of(shop_.findings().changes.boxes());
    Int awake = 0;
    for (const Box own : own_ground_) awake += (own & box_).area();
    const auto in_all = [&](Int each) { return static_cast<double>(each) * static_cast<double>(rounds); };
    report_.box_tiles += in_all(box_.area());
    report_.skipped_tiles += in_all(box_.area() - awake);
    report_.threads = std::max(report_.threads, resources_.team->take_most_at_work());
    activity_.tiles_played += in_all(tiles);
}

void Engine::show_figures() {
    Counted<Tally>& tallies = shop_.findings().tallies;
    std::erase_if(tallies, [&](const Tally& tally) { return tally.round > round_; });
    if (tallies.empty()) return;
    add_still_elves(tallies, shop_.bits, own_ground_);

    std::array<Figures, 128> some;  // on the stack, since the rounds have been played and must not be lost
    for (std::span<const Tally> rest = tallies; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), some.size());
        std::ranges::transform(rest.first(count), some.begin(), [&](const Tally& tally) {
            return Figures{tally.round, tally.moved, tally.bounds, tally.bounds.area() - grove_.elves()};
        });
        const std::span<const Figures> batch = std::span(some).first(count);
        call_out([&] { (*show_figures_)(batch); });
        rest = rest.subspan(count);
    }
}

void Engine::show_progress() {
    constexpr std::chrono::milliseconds kInterval{10};
    const auto& progress = resources_.options.progress;
    if (!progress || Clock::now() - last_progress_ < kInterval) return;
    publish();
    call_out([&] { progress({round_, last_round_, grove_.bounds()}); });
    last_progress_ = Clock::now();
}

}  // namespace grove::detail
