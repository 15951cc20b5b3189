// The engine plays a grove in turns of several rounds. Each turn surveys the ground that the last one
// stirred, plans pieces around what is busy, and plays them on all threads. A small or wholly busy grove is a
// single piece that plays on until an elf reaches its rim.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "engine/piece.hpp"
#include "engine/tuning.hpp"
#include "grove/play.hpp"
#include "system/memory.hpp"
#include "system/team.hpp"

namespace grove::detail {

class Engine {
public:
    // `last_round` is where the whole job ends, if known. Nothing else may change `grove` meanwhile.
    Engine(Grove& grove, const Options& options, std::optional<Int> last_round, Tuning tuning = {});

    // Plays until `round` has been played, or until the grove has settled.
    void play_to(std::optional<Int> round);

    [[nodiscard]] bool settled() const { return report_.settled_at.has_value(); }
    [[nodiscard]] const Report& report() const { return report_; }

    // Counts memory that the caller is about to take for the same job.
    void set_aside(Int bytes);

private:
    using Clock = std::chrono::steady_clock;

    void take_turn(Int rounds_left);
    std::vector<Box> survey();
    void play_whole(Int rounds_left);
    void play_busy_ground(const std::vector<Box>& busy, Int rounds_left, int threads);
    void play(const std::vector<Piece>& pieces, Int rounds, int threads, bool stop_at_rim);
    [[nodiscard]] int threads_for(Int tiles);
    [[nodiscard]] Int turn_length(Int tiles, Int rounds_left, int threads) const;
    void publish_bounds();
    void show_progress();

    State& state_;
    const Options& options_;
    const simd::Kernel& kernel_;
    std::optional<Int> last_round_;
    Tuning tuning_;
    MemoryLimit memory_;
    Team team_;
    Report report_;

    Box extent_;                // holds every elf once `stirred_` is taken in; may be a little too large
    std::vector<Box> stirred_;  // holds every elf that has a neighbour
    Int thickness_ = 0;         // of the last turn's pieces: their area over half their perimeter
    std::vector<Buffer> workspaces_;
    Buffer stash_;
    Int set_aside_ = 0;
    Clock::time_point last_progress_ = Clock::now();
};

}  // namespace grove::detail
