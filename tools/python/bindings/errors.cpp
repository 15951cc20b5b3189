#include <array>

#include "bindings.hpp"

namespace grove::python {
namespace {

template <class... Arguments>
void raise(const char* name, const Arguments&... arguments) {
    const py::object type = py::module_::import("grove.errors").attr(name);
    PyErr_SetObject(type.ptr(), type(arguments...).ptr());
}

}  // namespace

void translate_errors() {
    // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11's signature
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            if (thrown) std::rethrow_exception(thrown);
        } catch (const InputError& error) {
            const Position& at = error.position();
            raise("InputError", error.what(), printable(at.file), at.line, at.column, error.cause());
        } catch (const IoError& error) {
            const auto file =
                py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(error.file().c_str()));
            PyErr_SetObject(PyExc_OSError,
                            py::make_tuple(error.code().value(), error.code().message(), file).ptr());
        } catch (const LimitError& error) {
            constexpr std::array kNames{"RoundLimitError", "MemoryLimitError", "SizeLimitError"};
            raise(kNames.at(static_cast<std::size_t>(error.limit())), error.what());
        } catch (const UsageError& error) {
            raise("UsageError", error.what());
        }
    });
}

}  // namespace grove::python
