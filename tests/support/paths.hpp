// Reading with and without the quick paths.
#pragma once

#include "formats/input.hpp"
#include "grove/grove.hpp"

namespace grove::testing {

struct Read {
    Grove grove;
    std::string error{};
    bool hit_a_limit = false;
};

inline Read read_by(detail::Paths paths, std::string_view bytes, Format format,
                    Int max_memory = 1 << 30) try {
    const Options options{.threads = 1, .max_memory = max_memory};
    detail::Resources resources(options);
    detail::Builder builder(resources);
    return {detail::read_into(builder, detail::open_memory(bytes, "map", {}), {format}, resources, paths)};
} catch (const Error& error) {
    return {{}, error.what(), dynamic_cast<const LimitError*>(&error) != nullptr};
}

}  // namespace grove::testing
