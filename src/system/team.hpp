// Sharing work between threads.
//
// The calling thread leads, and helpers are started when they are first needed. Nothing waits for a helper
// that has not begun, so one that the system has put aside costs its share and no more. A team lasts for one
// job, and so the library has no threads between calls and survives a `fork`.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "grove/box.hpp"

namespace grove::detail {

// A thread that is late by more than this has been put aside by the system.
inline constexpr std::chrono::microseconds kTimeSlice{500};

class Team {
public:
    using Work = std::function<void(Int item, int member)>;

    // 0 stands for the cores that the process may use.
    explicit Team(int most_threads);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    virtual ~Team();

    // Both return how many members there are for a job that could use `wanted`: at least the leader.
    // The second starts them, and may get fewer.
    virtual int most_members(Int wanted);
    virtual int gather(Int wanted);

    // Calls `work` for every item below `items`, on at most `members` of those gathered.
    // No two calls at the same time have the same `member`.
    // Item m goes to member m if it comes in time, which keeps that item in its cache.
    virtual void share(Int items, int members, const Work& work);

    // The most members that have taken part in one call of `share` since this was last asked.
    int take_most_at_work() { return std::exchange(most_at_work_, 1); }

    // The time by which the team's work is judged.
    [[nodiscard]] virtual std::chrono::steady_clock::time_point now() const {
        return std::chrono::steady_clock::now();
    }

private:
    class Helper;

    void work_from(Int item, int member) noexcept;

    int most_threads_, most_at_work_ = 1;
    std::atomic<int> helpers_at_work_ = 0;
    const Work* work_ = nullptr;
    Int items_ = 0;
    std::atomic<Int> next_item_ = 0;
    std::mutex error_mutex_;
    std::exception_ptr error_;
    std::vector<std::unique_ptr<Helper>> helpers_;
};

}  // namespace grove::detail
