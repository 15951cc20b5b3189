// Jobs in which plans, and not rounds, could take the time:
// looking at every round, and groves that are tiny, thin or scattered.
#include "harness.hpp"

namespace grove::benchmarks {
namespace {

// Each way to go through the rounds must end where `settle` does.
void add_stepping(const std::string& name, Int side, const std::function<void(Grove&)>& play_through) {
    add("step/" + name + label("side", side), [=](State& state) {
        const Grove start = generate({side, side});
        Grove grove, settled = start;
        while (state.KeepRunning()) play_through(grove = start);
        settle(settled);
        state.SetItemsProcessed(state.iterations() * settled.round());
        check(state, grove == settled);
    });
}

void add_ways_to_step(Int side) {
    add_stepping("settle", side, [](Grove& grove) { settle(grove); });
    add_stepping("history", side, [](Grove& grove) { benchmark::DoNotOptimize(history(grove)); });
    add_stepping("watch", side, [](Grove& grove) { watch(grove, {}, [](const Snapshot&) {}); });
    add_stepping("play_one", side, [](Grove& grove) {
        while (!play(grove, 1).settled_at) {
        }
    });
    add_stepping("trace", side, [](Grove& grove) {
        Output nowhere("/dev/null");
        watch(grove, {}, [&](const Snapshot& snapshot) { write_bare(snapshot.grove, nowhere); });
    });
}

void add_scattered_pairs(Int across) {
    add("shape/scattered" + label("side", across), [=](State& state) {
        constexpr Int kApart = 1000;
        std::vector<Point> elves;
        for (Int i = 0; i < 2 * across * across; ++i)
            elves.push_back({i / 2 % across * kApart + i % 2, i / 2 / across * kApart});
        const Grove start(elves);
        Report report;
        while (state.KeepRunning()) {
            Grove grove = start;
            report = settle(grove);
        }
        state.SetItemsProcessed(state.iterations() * across * across);
        check(state, report.settled_at == 4);
    });
}

void add_thin(const std::string& name, RandomMap map) {
    add("shape/" + name + label("side", std::max(map.width, map.height)), [=](State& state) {
        const Grove start = generate(map);
        Grove grove, by_steps = start;
        while (state.KeepRunning()) settle(grove = start);
        while (!play(by_steps, 7, {.threads = 1}).settled_at) {
        }
        check(state, grove == by_steps);
    });
}

void add_sweep(Int side) {
    add("sweep" + label("side", side), [=](State& state) {
        Grove grove;
        for (std::uint64_t seed = 1; state.KeepRunning(); ++seed)
            solve(grove = generate({side, side, 0.5, seed}));
        state.SetItemsProcessed(state.iterations());
        check(state, grove.elves() > 0 && grove.is_still());
    });
}

}  // namespace

void add_feature_benchmarks() {
    for (const Int side : {72, 1024}) add_ways_to_step(side);
    for (const Int across : {30, 300}) add_scattered_pairs(across);
    for (const Int length : {900, 200'000}) {
        add_thin("wide", {length, 30});
        add_thin("tall", {30, length});
    }
    for (const Int side : {8, 72}) add_sweep(side);
}

}  // namespace grove::benchmarks
