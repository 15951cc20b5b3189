#include "engine/engine.hpp"

#include "base/limits.hpp"
#include "grove/errors.hpp"

namespace grove::detail {

Engine::Engine(Grove& grove, const Options& options, std::optional<Int> last_round, Tuning tuning)
    : grove_(grove),
      state_(State::of(grove)),
      round_(grove.round()),
      box_(grove.bounds()),
      last_round_(last_round),
      tuning_(tuning),
      resources_(options),
      books_(state_.bits_to_play(), resources_.budget),
      planner_(state_.bits(), grove.bounds(),
               last_round ? std::optional(*last_round - grove.round()) : std::nullopt, resources_, tuning_),
      player_(state_.bits_to_play(), resources_) {
    if (last_round && *last_round < round_) {
        throw UsageError("the grove is at round " + std::to_string(round_) + ", already past round " +
                         std::to_string(*last_round));
    }
    report_.kernel = resources_.kernel.name;
}

void Engine::play_to(std::optional<Int> round) {
    const Int limit = std::min(resources_.options.max_rounds.value_or(kMaxRound), kMaxRound);
    const Int goal = std::min(round.value_or(limit), limit);
    const auto start = Clock::now();
    try {
        while (!settled() && round_ < goal) {
            show_progress();
            throw_if_stopped(resources_.options.stop);
            play_plan(goal - round_);
        }
    } catch (...) {
        state_.publish(round_);
        throw;
    }
    if (round_ != grove_.round()) state_.publish(round_);
    report_.seconds += std::chrono::duration<double>(Clock::now() - start).count();

    if (!settled() && (!round || round_ < *round)) {
        throw LimitError(Limit::Rounds, "reached the limit of " + std::to_string(limit) + " rounds");
    }
}

void Engine::play_plan(Int rounds_left) {
    const std::optional<Plan> plan = planner_.next_plan(rounds_left);
    if (!plan) {
        report_.settled_at = round_ + 1;
        return;
    }
    Box reach = planner_.extent();
    for (const Piece& piece : plan->pieces) reach = reach | piece.own;
    check_size(reach);

    const Outcome outcome = player_.play(*plan, round_);
    round_ += outcome.rounds;
    if (outcome.settled) report_.settled_at = round_ + 1;
    Findings findings = player_.findings(*plan);
    count(*plan, outcome.rounds, findings);
    planner_.learn(*plan, outcome.rounds, std::move(findings));
}

void Engine::count(const Plan& plan, Int rounds, const Findings& findings) {
    for (const Box unrest : plan.jams_sleep ? findings.changes : findings.pairs) box_ = box_ | unrest;
    Int awake = 0, played = 0;
    for (const Piece& piece : plan.pieces) {
        piece.for_own_ground([&](Box own) { awake += (own & box_).area(); });
        played += piece.lanes * piece.frame(0).area();
    }
    const auto in_all = [&](Int tiles) { return static_cast<double>(tiles) * static_cast<double>(rounds); };
    report_.box_tiles += in_all(box_.area());
    report_.skipped_tiles += in_all(box_.area() - awake);
    report_.threads =
        std::max(report_.threads, static_cast<int>(std::min<Int>(plan.threads, std::ssize(plan.pieces))));
    tiles_played_ += in_all(played);
}

void Engine::show_progress() {
    constexpr std::chrono::milliseconds kInterval{10};
    const auto& progress = resources_.options.progress;
    if (!progress || Clock::now() - last_progress_ < kInterval) return;
    state_.publish(round_);
    progress({round_, last_round_, grove_.bounds()});
    last_progress_ = Clock::now();
}

}  // namespace grove::detail
