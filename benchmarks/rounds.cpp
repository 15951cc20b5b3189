// Playing rounds: grove, and the two baselines on the same jobs. A job's cell updates are its rounds times
// the area of the map as given, so sleeping counts as speed and growth as cost.
#include <memory>

#include "harness.hpp"
#include "reference.hpp"
#include "two_pass.hpp"

namespace grove::benchmarks {
namespace {

constexpr Int kRounds = 96;
constexpr Int kUntilSettled = kMaxRound;

struct Job {
    RandomMap map;
    Int rounds;
};

// Times `play` on fresh copies of `start`, and returns the last.
template <class Player, class Play>
Player time_copies(State& state, const Player& start, const Play& play) {
    Player player = start;
    for (auto iteration : state) {
        state.PauseTiming();
        player = start;
        state.ResumeTiming();
        play(player);
        benchmark::DoNotOptimize(iteration);
    }
    return player;
}

void count(State& state, Job job, Int rounds_played) {
    count_cell_updates(
        state, static_cast<double>(job.map.width * job.map.height) * static_cast<double>(rounds_played));
}

Grove groves_answer(Job job) {
    Grove grove = generate(job.map);
    play_to(grove, job.rounds);
    return grove;
}

void add_grove(const std::string& name, Job job, const Options& options) {
    // Google Benchmark calls the body several times, and the baseline is slow:
    // it checks the first result, which the later ones then have to equal.
    add(name, [=, checked = std::make_shared<Grove>()](State& state) {
        const Grove start = generate(job.map);
        const Grove end =
            time_copies(state, start, [&](Grove& grove) { play_to(grove, job.rounds, options); });
        count(state, job, end.round());
        if (checked->elves() == 0) {
            TwoPass baseline(start);
            baseline.play_to(job.rounds);
            if (baseline.matches(end)) *checked = end;
        }
        check(state, end == *checked);
    });
}

void add_two_pass(const std::string& name, Job job) {
    add(name, [=](State& state) {
        const TwoPass end =
            time_copies(state, TwoPass(generate(job.map)), [&](TwoPass& rows) { rows.play_to(job.rounds); });
        const Grove expected = groves_answer(job);
        count(state, job, expected.round());
        check(state, end.matches(expected));
    });
}

void add_hash_set(const std::string& name, Job job) {
    add(name, [=](State& state) {
        using testing::Reference;
        const Grove start = generate(job.map);
        const Reference end = time_copies(state, Reference{{start.begin(), start.end()}},
                                          [&](Reference& set) { set.play_to(job.rounds); });
        Grove result(end.elves);
        result.set_round(end.round);
        count(state, job, end.round);
        check(state, result == groves_answer(job));
    });
}

void add_by_size() {
    for (const Int side : {64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384}) {
        const Job job{{side, side}, kRounds};
        for (const KernelInfo& kernel : kernels()) {
            if (kernel.available)
                add_grove("rounds/" + kernel.name + label("side", side), job,
                          {.kernel = kernel.name, .threads = 1});
        }
        add_grove("rounds/all_cores" + label("side", side), job, {});
        add_two_pass("rounds/two_pass" + label("side", side), job);
        if (side <= 256) add_hash_set("rounds/hash_set" + label("side", side), job);
    }
}

void add_settling() {
    for (const Int side : {72, 256, 1024}) {
        const Job job{{side, side}, kUntilSettled};
        add_grove("settle/grove" + label("side", side), job, {.threads = 1});
        add_grove("settle/all_cores" + label("side", side), job, {});
        add_two_pass("settle/two_pass" + label("side", side), job);
        if (side == 72) add_hash_set("settle/hash_set" + label("side", side), job);
    }
}

void add_growth(Int length) {
    add_grove("growth/line_across" + label("side", length), {{length, 1, 1.0}, kUntilSettled},
              {.threads = 1});
    add_grove("growth/line_down" + label("side", length), {{1, length, 1.0}, kUntilSettled}, {.threads = 1});
    add("growth/set_tiles" + label("side", length), [=](State& state) {
        Grove grove;
        while (state.KeepRunning()) {
            grove = {};
            for (Int i = 1; i <= length; ++i) {
                for (const Point tile : {Point{i, 0}, Point{0, i}, Point{-i, 0}, Point{0, -i}})
                    grove.set(tile);
            }
        }
        state.SetBytesProcessed(state.iterations() * grove.bytes());
        check(state, std::ranges::distance(grove) == 4 * length);
    });
}

}  // namespace

void add_round_benchmarks() {
    add_by_size();
    for (const Int side : {512, 4096}) {
        for (const Int percent : {2, 10, 20, 50, 90}) {
            add_grove("density" + label("percent", percent) + label("side", side),
                      {{side, side, static_cast<double>(percent) / 100}, kRounds}, {.threads = 1});
        }
    }
    for (const Int side : {512, 8192}) {
        for (const int threads : {1, 2, 4, 8, 16, 64})
            add_grove("threads" + label("count", threads) + label("side", side), {{side, side}, kRounds},
                      {.threads = threads});
    }
    add_settling();
    for (const Int length : {300, 3000}) add_growth(length);
}

}  // namespace grove::benchmarks
