// What a file format provides: a reader and a writer. The table of formats is in files.cpp.
#pragma once

#include <functional>
#include <string_view>

#include "formats/input.hpp"
#include "grove/files.hpp"

namespace grove::detail {

// A rectangle to be written, whether it is in memory or made up on the way.
struct Raster {
    Box box;
    Int round;

    // Fills `rows`, whose box is as wide as the whole or is a part of one that `occupied` gave.
    std::function<void(Rows& rows)> read;

    // As `Grove::occupied`.
    std::function<std::vector<Box>()> occupied;

    // Calls `visit(row)` for each whole row, which it may change.
    void for_each_row(const std::function<void(std::span<Word> row)>& visit) const;

    // Calls `visit(first, words)` for stretches of rows that hold every elf, in reading order.
    void for_each_stretch(const std::function<void(Point first, std::span<const Word> words)>& visit) const;
};

using Sink = std::function<void(std::string_view)>;

void read_text(Input& input);
void read_rle(Input& input);
void read_pbm(Input& input);
void read_points(Input& input);

void write_text(const Raster& raster, const Sink& sink);
void write_rle(const Raster& raster, const Sink& sink);
void write_pbm(const Raster& raster, const Sink& sink);
void write_points(const Raster& raster, const Sink& sink);

void write_raster(Raster raster, const Sink& sink, Format format, const Options& options);

}  // namespace grove::detail
