// A model, and no measurement, of settling on more cores than this machine has.
//
// The engine plans for that many threads, and one thread plays all pieces. Each time that work is shared, the
// model charges what the busiest thread would have taken, and a hand-over as measured between two real
// threads. The rest counts in full.
// It leaves out memory bandwidth, the cores' own caches, and borders crossing between those.
#include <algorithm>
#include <numeric>
#include <thread>

#include "engine/engine.hpp"
#include "harness.hpp"

namespace grove::benchmarks {
namespace {

template <class Work>
double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double seconds_to_hand_over() {
    constexpr int kTimes = 1000;
    detail::Team team(2);
    const int members = team.gather(2);
    std::vector<double> times(kTimes);
    for (double& time : times) {
        // The leader's item ends when the helper's has begun, so it cannot take that one over.
        std::atomic<bool> begun = members == 1;
        time = seconds_of([&] {
            team.share(2, members, [&](Int item, int /*member*/) {
                if (item == 1) begun = true;
                while (!begun) std::this_thread::yield();
            });
        });
    }
    std::ranges::sort(times);
    return times[kTimes / 2];
}

class ImaginedTeam : public detail::Team {
public:
    ImaginedTeam(int cores, double hand_over, double& seconds_saved)
        : Team(1), cores_(cores), hand_over_(hand_over), seconds_saved_(seconds_saved) {}

    int most_members(Int wanted) override { return static_cast<int>(std::clamp<Int>(wanted, 1, cores_)); }
    int gather(Int wanted) override { return most_members(wanted); }

    void share(Int items, int members, const Work& work) override {
        busy_.assign(static_cast<std::size_t>(members), 0);
        for (Int item = 0; item < items; ++item) {
            const auto idlest = std::ranges::min_element(busy_);
            *idlest += seconds_of([&] { work(item, static_cast<int>(idlest - busy_.begin())); });
        }
        if (std::min<Int>(items, members) > 1)
            seconds_saved_ += std::reduce(busy_.begin(), busy_.end()) - std::ranges::max(busy_) - hand_over_;
    }

    [[nodiscard]] std::chrono::steady_clock::time_point now() const override {
        return Team::now() -
               std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds_saved_));
    }

private:
    int cores_;
    double hand_over_;
    double& seconds_saved_;
    std::vector<double> busy_;
};

void model(State& state, Int side) {
    const Options options{.threads = 1};
    const double hand_over = seconds_to_hand_over();
    state.counters["hand_over_us"] = hand_over * 1e6;  // more than a few show that the machine was busy
    for (auto iteration : state) {
        Grove alone = generate({side, side});
        const Grove start = alone;
        detail::Engine real(alone, options, std::nullopt);
        const double one_core = seconds_of([&] { real.play_to(std::nullopt); });
        state.counters["tile_rounds"] = real.activity().tiles_played;

        for (const int cores : {2, 8, 16, 64}) {
            Grove grove = start;
            double saved = 0;
            detail::Engine engine(grove, options, std::nullopt);
            engine.resources().team = std::make_unique<ImaginedTeam>(cores, hand_over, saved);
            const double seconds = seconds_of([&] { engine.play_to(std::nullopt); });
            state.counters["modelled_gain_" + std::to_string(cores)] = one_core / (seconds - saved);
            state.counters["tile_rounds_" + std::to_string(cores)] = engine.activity().tiles_played;
            check(state, grove == alone);
        }
        benchmark::DoNotOptimize(iteration);
    }
}

}  // namespace

void add_many_cores_model() {
    for (const Int side : {300, 1024, 2048, 4096})
        add("model/settle" + label("side", side), [=](State& state) { model(state, side); });
}

}  // namespace grove::benchmarks
