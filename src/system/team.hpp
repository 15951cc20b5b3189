// Sharing work between OpenMP threads.
//
// The calling thread leads and the others only help, through tasks. Nothing waits for a helper that has not
// started on an item, so a helper that the system has put aside costs its share and no more. With a barrier
// after every turn, each turn would cost a time slice.
#pragma once

#include <functional>

#include "grove/box.hpp"

namespace grove::detail {

class Team {
public:
    // 0 stands for the cores that the process may use.
    explicit Team(int threads) : threads_(threads) {}

    [[nodiscard]] int size();

    // Keeps the helpers at hand while `lead` runs, which makes `share` cheap.
    void gather(const std::function<void()>& lead);

    // Calls `work(item, member)` for every item below `items`, on at most `members` threads. No two calls at
    // the same time have the same `member`, which is below `members`.
    void share(Int items, int members, const std::function<void(Int item, int member)>& work);

private:
    int threads_;
    bool gathered_ = false;
};

}  // namespace grove::detail
