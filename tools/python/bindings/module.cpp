// The C++ API, nearly as it is. `grove/__init__.py` gives it Python's manners.
#include <pybind11/operators.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "grove/pictures.hpp"

namespace grove::python {
namespace {

using Path = std::filesystem::path;

// Such a grove settles, or is written, in a small part of a second.
bool is_small(const Grove& grove) { return grove.elves() <= 20'000 && grove.bounds().area() <= 1 << 26; }

// A thread that waits for signals would take longer to start than a single step takes.
bool is_brief(const Grove& grove, Int rounds) {
    return is_small(grove) || rounds <= (Int{1} << 25) / (grove.bytes() + 1);
}

Reading reading_of(const std::optional<std::string>& format, std::optional<Int> start_round) {
    return {format ? std::optional(format_named(*format)) : std::nullopt, start_round};
}

void add_grove(py::module_& module) {
    py::class_<Grove>(module, "Grove")
        .def(py::init<>())
        .def(py::init<const Grove&>())
        .def(py::self == py::self)  // NOLINT(misc-redundant-expression)
        .def("at",
             [](const Grove& grove, Int x, Int y) {
                 return grove.at({x, y});
             })
        .def("set",
             [](Grove& grove, Int x, Int y, bool elf) {
                 grove.set({x, y}, elf);
             })
        .def_property("round", &Grove::round, &Grove::set_round)
        .def_property_readonly("elves", &Grove::elves)
        .def_property_readonly("bytes", &Grove::bytes)
        .def_property_readonly("bounds", [](const Grove& grove) {
            const Box box = grove.bounds();
            return std::tuple(box.left, box.top, box.width(), box.height());
        });

    module.def("from_tiles", [](const py::array& tiles, Int left, Int top, const Options& options) {
        return from_tiles(tiles, {left, top}, options);
    });
    module.def("from_points", from_points);
    module.def("to_tiles", to_tiles);
    module.def("to_text", to_text);
    module.def("to_points", to_points);
}

void add_files(py::module_& module) {
    using Name = const std::optional<std::string>&;
    module.def("parse",
               [](std::string_view bytes, Name format, std::optional<Int> round, const Options& options) {
                   return patiently(options, bytes.size() < 1 << 16, [&](const Options& job) {
                       return parse(bytes, reading_of(format, round), job);
                   });
               });
    module.def("load", [](const Path& path, Name format, std::optional<Int> round, const Options& options) {
        return patiently(options, false,
                         [&](const Options& job) { return load(path, reading_of(format, round), job); });
    });
    module.def("load_part1",
               [](const Path& path, Name format, std::optional<Int> round, const Options& options) {
                   return patiently(options, false, [&](const Options& job) {
                       return load_part1(path, reading_of(format, round), job).empty_tiles;
                   });
               });
    module.def("generate",
               [](Int width, Int height, double density, std::uint64_t seed, const Options& options) {
                   return patiently(options, std::max(width, height) <= 4096, [&](const Options& job) {
                       return generate({width, height, density, seed}, job);
                   });
               });
    module.def("generate_part1",
               [](Int width, Int height, double density, std::uint64_t seed, const Options& options) {
                   return patiently(options, false, [&](const Options& job) {
                       return generate_part1({width, height, density, seed}, job).empty_tiles;
                   });
               });
    module.def("save", [](const Grove& grove, const Path& path, Name format, const Options& options) {
        patiently(options, false, [&](const Options& job) {
            save(grove, path, format ? format_named(*format) : output_format(path), job);
        });
    });
    module.def("to_bytes", [](const Grove& grove, const std::string& format, const Options& options) {
        return py::bytes(patiently(options, is_small(grove), [&](const Options& job) {
            return to_string(grove, format_named(format), job);
        }));
    });
}

void add_pictures(py::module_& module) {
    module.def("to_png", [](const Grove& grove, Int size) {
        const Grove nobody;
        return py::bytes(patiently({}, is_small(grove), [&](const Options& job) {
            const Box view = grove.bounds().grown(1);
            return to_png(paint({grove.round(), grove, nobody}, view, size, size, job.stop), job.stop);
        }));
    });
    using Number = std::optional<Int>;
    module.def("render", [](Grove& grove, const Path& path, Number to_round, Int from_round, Number every,
                            std::optional<double> fps, Number size, std::optional<std::array<Int, 4>> crop,
                            bool legend, const Options& options) {
        Rendering rendering{picture_format(path), to_round, every, fps, size, from_round, {}, legend};
        if (crop) rendering.crop = box_from(*crop);
        return patiently(options, false, [&](const Options& job) {
            Output output(path, job.stop);
            const Report report = render(grove, output, rendering, job);
            output.commit();
            return report.settled_at;
        });
    });
}

void add_playing(py::module_& module) {
    module.def("play", [](Grove& grove, Int rounds, const Options& options) {
        return patiently(options, is_brief(grove, rounds),
                         [&](const Options& job) { return play(grove, rounds, job).settled_at; });
    });
    module.def("solve", [](Grove& grove, const Options& options) {
        const Solution solution =
            patiently(options, is_small(grove), [&](const Options& job) { return solve(grove, job); });
        return std::tuple(solution.part1, solution.part2);
    });
    module.def("history", [](Grove& grove, Int every, std::optional<Int> to_round, Int from_round,
                             const Options& options) {
        const std::vector<Figures> rows = patiently(options, is_small(grove), [&](const Options& job) {
            return history(grove, {every, to_round, from_round}, job);
        });
        constexpr Int kColumns = 7;
        py::array_t<Int> table({kColumns, Int{std::ssize(rows)}});
        auto cells = table.mutable_unchecked<2>();
        for (Int row = 0; const auto& [round, moved, box, empty] : rows) {
            for (Int column = 0; const Int value : {round, moved.value_or(-1), box.left, box.top, box.width(),
                                                    box.height(), empty})
                cells(column++, row) = value;
            ++row;
        }
        return table;
    });
    module.def("watch", [](Grove& grove, Int round, const Options& options) {
        return patiently(options, is_brief(grove, std::max<Int>(round, 0) - grove.round()),
                         [&](const Options& job) {
                             std::tuple<Int, Grove> shown;
                             const auto keep = [&](const Snapshot& snapshot) {
                                 shown = {snapshot.round, Grove(snapshot.moved, job)};
                             };
                             watch(grove, {.to_round = round, .from_round = round}, keep, job);
                             return shown;
                         });
    });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
    translate_errors();
    py::class_<Options>(module, "Options")
        .def(py::init([](std::string kernel, int threads, std::optional<Int> max_rounds,
                         std::optional<Int> max_memory) {
            return Options{std::move(kernel), threads, max_rounds, max_memory};
        }));
    module.attr("version") = version();
    module.def("kernels", [] {
        std::vector<std::tuple<std::string, int, bool, bool>> list;
        for (const KernelInfo& kernel : kernels())
            list.emplace_back(kernel.name, kernel.vector_bits, kernel.available, kernel.is_default);
        return list;
    });
    add_grove(module);
    add_files(module);
    add_pictures(module);
    add_playing(module);
}

}  // namespace grove::python
