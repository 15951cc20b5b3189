// The two ways in which a map reaches a builder.
#pragma once

#include "bitset/builder.hpp"
#include "formats/scanner.hpp"
#include "grove/generate.hpp"

namespace grove::detail {

// Returns the builder's grove.
Grove read_into(Builder& builder, std::unique_ptr<Source> source, const Reading& reading,
                Resources& resources, Paths paths = Paths::Both);

void generate_into(Builder& builder, const RandomMap& map, Resources& resources);

}  // namespace grove::detail
