#include "jobs/sweep.hpp"

#include <deque>
#include <mutex>
#include <thread>

namespace grove::cli {
namespace {

// A batch is printed when it is done, so it is kept short. That also bounds the memory for results.
constexpr double kBatchSeconds = 0.2;
constexpr std::size_t kMostInBatch = 1024;

// A map that needs more is not small after all.
constexpr Int kSmallMapBytes = Int{8} << 20;

class Sweep {
public:
    Sweep(const Arguments& arguments, Console& console, const MapWork& work)
        : arguments_(arguments), console_(console), work_(work), count_(arguments.inputs.count()) {}

    int run() {
        const int threads = count_ > 1 ? thread_count(arguments_.options) : 1;
        console_.progress().count(0, count_, "maps");
        while (next_ < count_ && worst_ < kSignalled && !console_.stop().stop_requested()) {
            if (count_ > 1 && arguments_.inputs[next_].is_small()) {
                run_batch(threads);
            } else {
                run_alone(next_++);
            }
            console_.progress().count(next_, count_, "maps");
        }
        return worst_;
    }

private:
    struct Result {
        Int index;
        Console transcript;
        int status = kDone;
    };

    int attempt(Int index, const Options& options, Console& console) const {
        try {
            return work_(arguments_.inputs[index], options, console);
        } catch (...) {
            return console.report_failure();
        }
    }

    void run_alone(Int index) { worst_ = std::max(worst_, attempt(index, arguments_.options, console_)); }

    void run_batch(int threads) {
        Options options = arguments_.options;
        options.threads = 1;
        options.max_memory = std::min(memory_limit_ / threads, kSmallMapBytes);

        const Int maps_left = count_ - next_;
        std::deque<Result> results;
        std::mutex mutex;
        const auto start = Clock::now();
        const auto take_next = [&]() -> Result* {
            const std::lock_guard lock(mutex);
            const bool full = results.size() == kMostInBatch || seconds_since(start) > kBatchSeconds;
            if (next_ == count_ || (full && !results.empty()) || !arguments_.inputs[next_].is_small())
                return nullptr;
            return &results.emplace_back(
                Result{next_++, Console(console_.stop(), Console::Mode::Transcript)});
        };
        const auto work = [&] {
            while (Result* result = take_next())
                result->status = attempt(result->index, options, result->transcript);
        };
        {
            std::vector<std::jthread> helpers;
            try {
                while (std::ssize(helpers) + 1 < std::min<Int>(threads, maps_left))
                    helpers.emplace_back(work);
            } catch (const std::system_error&) {  // fewer will do
            }
            work();
        }

        for (const Result& result : results) {
            if (worst_ >= kSignalled) break;
            if (result.transcript.ran_out_of_memory()) {
                run_alone(result.index);
            } else {
                console_.replay(result.transcript);
                worst_ = std::max(worst_, result.status);
            }
        }
        console_.flush();
    }

    const Arguments& arguments_;
    Console& console_;
    const MapWork& work_;
    Int count_, next_ = 0;
    Int memory_limit_ = count_ > 1 ? memory_limit(arguments_.options) : 0;
    int worst_ = kDone;
};

}  // namespace

int sweep(const Arguments& arguments, Console& console, const MapWork& work) {
    return Sweep(arguments, console, work).run();
}

}  // namespace grove::cli
