// What the files of the Python module share.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <chrono>
#include <future>

#include "grove/grove.hpp"

namespace grove::python {

namespace py = pybind11;

// Makes the library's errors arrive as those of `grove.errors`.
void translate_errors();

Grove from_tiles(const py::array& tiles, Point corner, const Options& options);
Grove from_points(const py::array& points, const Options& options);
py::array to_tiles(const Grove& grove, const Options& options);
py::str to_text(const Grove& grove, const Options& options);
py::array to_points(const Grove& grove, const Options& options);

// Returns `work(options)`, without the GIL. Python handles signals only when it is asked to, so unless the
// work `is_brief` another thread does it while this one asks.
template <class Work>
auto patiently(Options options, bool is_brief, const Work& work) {
    constexpr std::chrono::milliseconds kBetweenAsking{30};
    const py::gil_scoped_release release;
    if (is_brief) return work(options);

    std::stop_source stop;
    options.stop = stop.get_token();
    auto result = std::async(std::launch::async, [&] { return work(options); });
    while (result.wait_for(kBetweenAsking) != std::future_status::ready) {
        const py::gil_scoped_acquire acquire;
        if (PyErr_CheckSignals() == 0) continue;
        stop.request_stop();
        throw py::error_already_set();  // and `result` waits for the work to end
    }
    return result.get();
}

}  // namespace grove::python
