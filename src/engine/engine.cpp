#include "engine/engine.hpp"

#include <cmath>
#include <numeric>

#include "bitset/access.hpp"
#include "bitset/growth.hpp"
#include "engine/plan.hpp"
#include "engine/survey.hpp"
#include "grove/errors.hpp"
#include "system/kernels.hpp"

namespace grove::detail {
namespace {

Int total_area(const std::vector<Box>& boxes) {
    return std::transform_reduce(boxes.begin(), boxes.end(), Int{0}, std::plus{},
                                 [](Box box) { return box.area(); });
}

}  // namespace

Engine::Engine(Grove& grove, const Options& options, std::optional<Int> last_round, Tuning tuning)
    : state_(Access::state(grove)),
      options_(options),
      kernel_(choose_kernel(options)),
      last_round_(last_round),
      tuning_(tuning),
      memory_(options.max_memory, state_.bits.bytes()),
      team_(options.threads),
      extent_(state_.bounds) {
    if (last_round && *last_round < state_.round) {
        throw UsageError("the grove is at round " + std::to_string(state_.round) + ", already past round " +
                         std::to_string(*last_round));
    }
    report_.kernel = kernel_.name;
    report_.threads = std::max(options.threads, 1);

    // In slices, so that all threads can share the first survey.
    const Int slice =
        std::max(tuning_.strip_height, tuning_.largest_piece / std::max<Int>(extent_.width(), 1));
    for (Int top = extent_.top; top < extent_.bottom; top += slice) {
        stirred_.push_back(Box{extent_.left, top, extent_.right, top + slice} & extent_);
    }
}

void Engine::play_to(std::optional<Int> round) {
    const Int limit = std::min(options_.max_rounds.value_or(kMaxRound), kMaxRound);
    const Int goal = std::min(round.value_or(limit), limit);
    const auto unfinished = [&] { return !settled() && state_.round < goal; };
    const auto start = Clock::now();
    try {
        while (unfinished() && threads_for(extent_.area()) == 1) take_turn(goal - state_.round);
        if (unfinished()) {
            report_.threads = team_.size();
            team_.gather([&] {
                while (unfinished()) take_turn(goal - state_.round);
            });
        }
    } catch (...) {
        publish_bounds();
        throw;
    }
    publish_bounds();
    report_.seconds += std::chrono::duration<double>(Clock::now() - start).count();

    if (!settled() && (!round || state_.round < *round)) {
        throw LimitError(Limit::Rounds, "reached the limit of " + std::to_string(limit) + " rounds");
    }
}

void Engine::set_aside(Int bytes) {
    memory_.require(state_.bits.bytes() + bytes, "showing who moved");
    set_aside_ = bytes;
}

void Engine::take_turn(Int rounds_left) {
    show_progress();
    if (options_.stop.stop_requested()) throw Stopped();
    if (extent_.area() <= tuning_.small_grove) return play_whole(rounds_left);

    const std::vector<Box> busy = survey();
    if (busy.empty()) {
        report_.settled_at = state_.round + 1;
        return;
    }
    const Int busy_tiles = total_area(busy);
    const int threads = threads_for(busy_tiles);
    const bool little_sleeps =
        static_cast<double>(busy_tiles) > tuning_.mostly_busy * static_cast<double>(extent_.area());
    if (threads == 1 && little_sleeps && extent_.area() <= tuning_.largest_piece)
        return play_whole(rounds_left);
    play_busy_ground(busy, rounds_left, threads);
}

std::vector<Box> Engine::survey() {
    std::vector<std::vector<Box>> found(stirred_.size());
    team_.share(std::ssize(stirred_), threads_for(total_area(stirred_)), [&](Int item, int /*member*/) {
        const auto i = static_cast<std::size_t>(item);
        found[i] = find_busy_ground(state_.bits, stirred_[i], kernel_, tuning_.strip_height);
    });
    std::vector<Box> busy;
    for (const auto& boxes : found) busy.insert(busy.end(), boxes.begin(), boxes.end());
    return busy;
}

void Engine::play_whole(Int rounds_left) {
    if (state_.elves == 0) {
        report_.settled_at = state_.round + 1;
        return;
    }
    // More margin means fewer repackings and more empty ground in every round. What the sheet has to spare
    // goes mostly south and east, which is where the rule lets a grove spread.
    Box least = extent_.grown(2 + std::min(extent_.width(), extent_.height()) / 128);
    least.right += 4;
    const Box sheet = sheet_around(least, kernel_);
    const Int west = (sheet.width() - least.width()) / 3, north = (sheet.height() - least.height()) / 3;
    const Box window{sheet.left - west, sheet.top - north, sheet.right - west, sheet.bottom - north};

    constexpr Int kTilesBetweenSurveys = Int{1} << 29;  // a few milliseconds
    const Int rounds =
        std::min(rounds_left, std::max(2 * tuning_.longest_turn, kTilesBetweenSurveys / window.area()));
    play({{window, window, whole_words(window)}}, rounds, 1, true);
}

void Engine::play_busy_ground(const std::vector<Box>& busy, Int rounds_left, int threads) {
    if (thickness_ == 0) thickness_ = std::min(extent_.width(), extent_.height()) / 2;
    const Int rounds = turn_length(total_area(busy), rounds_left, threads);
    std::vector<Piece> pieces = plan_pieces(busy, extent_, rounds, threads, kernel_, tuning_);

    Int area = 0, half_perimeter = 0;
    for (const Piece& piece : pieces) {
        area += piece.window.area();
        half_perimeter += piece.window.width() + piece.window.height();
    }
    thickness_ = area / half_perimeter;
    play(pieces, rounds, threads, false);
}

// Packing costs the same for a turn of any length, while margins grow with it. The two balance at a length
// that goes with the square root of the pieces' thickness.
Int Engine::turn_length(Int tiles, Int rounds_left, int threads) const {
    constexpr Int kVectorsBetweenStops = Int{1} << 27;  // on each thread: under half a second
    const auto balanced = static_cast<Int>(std::sqrt(tuning_.turn_balance * static_cast<double>(thickness_)));
    const Int prompt = kVectorsBetweenStops * threads * kernel_.lanes * kWordBits / tiles;
    const Int longest =
        std::min(std::clamp(balanced, tuning_.shortest_turn, tuning_.longest_turn), 1 + prompt);
    const Int turns = (rounds_left + longest - 1) / longest;
    return (rounds_left + turns - 1) / turns;
}

void Engine::play(const std::vector<Piece>& pieces, Int rounds, int threads, bool stop_at_rim) {
    threads = static_cast<int>(std::min<Int>(threads, std::ssize(pieces)));
    Box needed = extent_;
    Int workspace = 0;
    std::vector<Int> stash_offsets{0};
    for (const Piece& piece : pieces) {
        needed = needed | piece.window;
        workspace = std::max(workspace, workspace_words(piece.window, kernel_));
        stash_offsets.push_back(stash_offsets.back() + piece.stash_words());
    }

    // Everything that can fail comes before the first tile changes.
    const Int working_bytes = (threads * workspace + stash_offsets.back()) * Int{sizeof(Word)};
    make_room(state_.bits, needed, memory_, working_bytes + set_aside_);
    workspaces_.resize(static_cast<std::size_t>(threads));
    for (Buffer& buffer : workspaces_) buffer.ensure(workspace);
    stash_.ensure(stash_offsets.back());
    std::vector<simd::Outcome> outcomes(pieces.size());
    std::vector<Box> occupied(pieces.size());
    stirred_.resize(pieces.size());

    team_.share(std::ssize(pieces), threads, [&](Int item, int member) {
        const auto i = static_cast<std::size_t>(item);
        const PieceJob job{state_.round, rounds, stop_at_rim,
                           workspaces_[static_cast<std::size_t>(member)].data(),
                           stash_.data() + stash_offsets[i]};
        outcomes[i] = play_piece(state_.bits, pieces[i], kernel_, job);
    });
    team_.share(std::ssize(pieces), threads, [&](Int item, int /*member*/) {
        const auto i = static_cast<std::size_t>(item);
        write_borders(state_.bits, pieces[i], stash_.data() + stash_offsets[i]);
        if (!extent_.contains(pieces[i].target)) occupied[i] = state_.bits.bounds_within(pieces[i].target);
    });

    Int last_move = 0, awake = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        last_move = std::max(last_move, outcomes[i].last_move);
        extent_ = extent_ | occupied[i];
        stirred_[i] = pieces[i].target;
    }
    for (const Box target : stirred_) awake += (target & extent_).area();
    report_.box_tiles += static_cast<double>(extent_.area()) * static_cast<double>(last_move);
    report_.skipped_tiles += static_cast<double>(extent_.area() - awake) * static_cast<double>(last_move);
    state_.round += last_move;
    if (last_move < rounds && !outcomes.front().reached_rim) report_.settled_at = state_.round + 1;
}

int Engine::threads_for(Int tiles) {
    const Int shares = tiles / tuning_.least_share;
    return shares < 2 ? 1 : static_cast<int>(std::min<Int>(shares, team_.size()));
}

void Engine::publish_bounds() { state_.bounds = extent_ = state_.bits.bounds_within(extent_); }

void Engine::show_progress() {
    constexpr std::chrono::milliseconds kInterval{10};
    if (!options_.progress || Clock::now() - last_progress_ < kInterval) return;
    publish_bounds();
    options_.progress({state_.round, last_round_, state_.bounds});
    last_progress_ = Clock::now();
}

}  // namespace grove::detail
