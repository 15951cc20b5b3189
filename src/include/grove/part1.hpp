// Part 1 alone, from the border of a map.
//
// The bounding box after round 10 depends only on the elves near the sides of the first one. So the inside is
// checked and counted as it streams by, but never kept or played, and memory follows the perimeter.
#pragma once

#include "grove/generate.hpp"
#include "grove/play.hpp"

namespace grove {

struct Part1 {
    Int empty_tiles = 0;
    Int elves = 0;
    Report report;  ///< of the rounds on the border, which says nothing of whether the whole has settled
};

/// As `load`, `parse` and `generate` would give the map.
/// They throw `UsageError` for one that is past round 10.
Part1 load_part1(const std::filesystem::path& path, const Reading& reading = {}, const Options& options = {});
Part1 parse_part1(std::string_view bytes, const Reading& reading = {}, const Options& options = {},
                  const std::string& name = "map");
Part1 generate_part1(const RandomMap& map, const Options& options = {});

}  // namespace grove
