#include "system/team.hpp"

#include <array>
#include <atomic>
#include <exception>
#include <mutex>

#include "system/machine.hpp"

namespace grove::detail {
namespace {

// LLVM's OpenMP caches the memory of tasks up to 8 KiB in the helpers, and crashes on it once the thread that
// made them has ended. This makes a task too large for that cache.
using Ballast = std::array<char, 8192>;

// An exception must not leave an OpenMP construct, so the first one is carried out by hand.
class FirstError {
public:
    template <class Work>
    void guard(const Work& work) noexcept {
        try {
            work();
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!error_) error_ = std::current_exception();
        }
    }

    void rethrow() const {
        if (error_) std::rethrow_exception(error_);
    }

private:
    std::mutex mutex_;
    std::exception_ptr error_;
};

}  // namespace

int Team::size() {
    if (threads_ == 0) threads_ = usable_cores();
    return threads_;
}

void Team::gather(const std::function<void()>& lead) {
    if (gathered_ || size() == 1) return lead();
    FirstError error;
    gathered_ = true;
#pragma omp parallel num_threads(threads_) default(none) shared(error, lead)
#pragma omp master
    error.guard(lead);
    gathered_ = false;
    error.rethrow();
}

void Team::share(Int items, int members, const std::function<void(Int, int)>& work) {
    members = static_cast<int>(std::min<Int>(members, items));
    if (members <= 1) {
        for (Int item = 0; item < items; ++item) work(item, 0);
        return;
    }

    FirstError error;
    std::atomic<Int> next = 0;
    const auto take_items = [&](int member) {
        error.guard([&] {
            for (Int item = next++; item < items; item = next++) work(item, member);
        });
    };
    gather([&] {
        const auto* const take = &take_items;
        const Ballast ballast{};
        for (int member = 1; member < members; ++member) {
#pragma omp task default(none) firstprivate(take, member, ballast)
            (*take)(member + ballast.front());
        }
        take_items(0);
#pragma omp taskwait
    });
    error.rethrow();
}

}  // namespace grove::detail
