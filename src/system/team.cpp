#include "system/team.hpp"

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <system_error>
#include <thread>
#include <utility>

#include "system/machine.hpp"

namespace grove::detail {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr Clock::duration kShortestSpin = 3us, kLongestSpin = 100us;

// A thread, and the one cache line through which the leader talks to it.
class Team::Helper {
public:
    Helper(Team& team, int member) : thread_([this, &team, member] { serve(team, member); }) {}
    Helper(const Helper&) = delete;
    Helper& operator=(const Helper&) = delete;
    ~Helper() { set(Phase::Dismissed); }

    void invite() { set(Phase::Invited); }

    // Fails if the helper has accepted.
    bool withdraw_invitation() {
        return phase_.load(std::memory_order_relaxed) == Phase::Invited && answer(Phase::Idle);
    }

    void wait_until_idle() { wait_while(Phase::Working, leaders_spin_); }

private:
    enum class Phase { Idle, Invited, Working, Dismissed };

    void serve(Team& team, int member) {
        for (Clock::duration spin = kLongestSpin; wait_while(Phase::Idle, spin) != Phase::Dismissed;) {
            if (!answer(Phase::Working)) continue;
            team.helpers_at_work_.fetch_add(1, std::memory_order_relaxed);
            team.work_from(member, member);
            set(Phase::Idle);
        }
    }

    bool answer(Phase phase) {
        Phase invited = Phase::Invited;
        return phase_.compare_exchange_strong(invited, phase);
    }

    void set(Phase phase) {
        phase_ = phase;
        if (sleepers_ == 0) return;
        const std::lock_guard lock(mutex_);
        changed_.notify_all();
    }

    // A turn takes microseconds, and so does waking a thread, so it pays to spin. But a long sleep shows that
    // the machine is busy, and then spinning uses up the time that this thread would need later.
    Phase wait_while(Phase phase, Clock::duration& spin) {
        Phase now = phase_;
        if (now != phase) return now;
        const auto start = Clock::now();
        while ((now = phase_) == phase && Clock::now() - start < spin) {
        }
        if (now != phase) return now;

        std::unique_lock lock(mutex_);
        ++sleepers_;
        changed_.wait(lock, [&] { return (now = phase_) != phase; });
        --sleepers_;
        spin = Clock::now() - start > kTimeSlice ? kShortestSpin : std::min(2 * spin, kLongestSpin);
        return now;
    }

    Clock::duration leaders_spin_ = kLongestSpin;
    alignas(128) std::atomic<Phase> phase_ = Phase::Idle;
    std::atomic<int> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::jthread thread_;
};

Team::Team(int most_threads) : most_threads_(most_threads) {}

Team::~Team() = default;

int Team::most_members(Int wanted) {
    if (wanted <= 1) return 1;
    if (most_threads_ == 0) most_threads_ = usable_cores();
    return static_cast<int>(std::min<Int>(wanted, most_threads_));
}

int Team::gather(Int wanted) {
    const int members = most_members(wanted);
    try {
        while (std::ssize(helpers_) + 1 < members)
            helpers_.push_back(std::make_unique<Helper>(*this, static_cast<int>(helpers_.size()) + 1));
    } catch (const std::system_error&) {
        // If their stacks have used up the address space, the job needs some of it back.
        helpers_.resize(helpers_.size() / 4);
        most_threads_ = static_cast<int>(helpers_.size()) + 1;
    }
    return most_members(wanted);
}

void Team::share(Int items, int members, const Work& work) {
    const auto helpers = static_cast<std::size_t>(std::max<Int>(std::min<Int>(members, items) - 1, 0));
    assert(helpers <= helpers_.size());
    if (helpers == 0) {
        for (Int item = 0; item < items; ++item) work(item, 0);
        return;
    }

    work_ = &work;
    items_ = items;
    next_item_.store(static_cast<Int>(helpers) + 1, std::memory_order_relaxed);
    for (std::size_t i = 0; i < helpers; ++i) helpers_[i]->invite();
    work_from(0, 0);
    for (std::size_t i = 0; i < helpers; ++i) {
        if (helpers_[i]->withdraw_invitation()) work_from(static_cast<Int>(i) + 1, 0);
    }
    for (std::size_t i = 0; i < helpers; ++i) helpers_[i]->wait_until_idle();
    most_at_work_ = std::max(most_at_work_, 1 + helpers_at_work_.exchange(0, std::memory_order_relaxed));
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void Team::work_from(Int item, int member) noexcept {
    try {
        for (; item < items_; item = next_item_ < items_ ? next_item_++ : items_) (*work_)(item, member);
    } catch (...) {
        next_item_ = items_;
        const std::lock_guard lock(error_mutex_);
        if (!error_) error_ = std::current_exception();
    }
}

}  // namespace grove::detail
