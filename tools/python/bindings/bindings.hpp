// What the files of the Python module share.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <chrono>
#include <future>
#include <thread>

#include "grove/grove.hpp"

namespace grove::python {

namespace py = pybind11;

// Makes the library's errors arrive as those of `grove.errors`.
void translate_errors();

// From its left, top, width and height.
Box box_from(std::array<Int, 4> sides);

Grove from_tiles(const py::array& tiles, Point corner, const Options& options);
Grove from_points(const py::array& points, const Options& options);
py::array to_tiles(const Grove& grove, std::array<Int, 4> box, const Options& options);
py::str to_text(const Grove& grove, const Options& options);
py::array to_points(const Grove& grove, const Options& options);

// Lets other threads run Python while it lasts.
class WithoutGil {
public:
    WithoutGil() = default;
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() { take_gil(); }

    // Whether a signal's handler has raised an exception.
    bool check_signals() {
        take_gil();
        const bool has_raised = PyErr_CheckSignals() != 0;
        thread_ = PyEval_SaveThread();
        return has_raised;
    }

private:
    // Once the interpreter is exiting, this ends a daemon thread by unwinding it, which would abort the
    // process. So the thread sleeps until the process has gone.
    void take_gil() {
        try {
            PyEval_RestoreThread(thread_);
        } catch (...) {
            for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }

    PyThreadState* thread_ = PyEval_SaveThread();
};

// Returns `work(options)`, without the GIL. Python handles signals only when it is asked to, so unless the
// work `is_brief` another thread does it while this one asks.
template <class Work>
auto patiently(Options options, bool is_brief, const Work& work) {
    constexpr std::chrono::milliseconds kBetweenAsking{30};
    {
        WithoutGil without_gil;
        if (is_brief) return work(options);

        std::stop_source stop;
        options.stop = stop.get_token();
        auto result = std::async(std::launch::async, [&] { return work(options); });
        do {
            if (result.wait_for(kBetweenAsking) == std::future_status::ready) return result.get();
        } while (!without_gil.check_signals());
        stop.request_stop();  // and `result` waits for the work to end
    }
    throw py::error_already_set();
}

}  // namespace grove::python
