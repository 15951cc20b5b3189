// What a file format provides: a reader and a writer. The table of formats is in files.cpp.
#pragma once

#include <functional>
#include <string_view>

#include "formats/draft.hpp"
#include "grove/files.hpp"

namespace grove::detail {

// A rectangle to be written, whether it is in memory or made up on the way.
struct Raster {
    Box box;
    Int round;

    // Fills `words_for(box.width())` words with row y, from `box.left` on. Unused bits are zero.
    std::function<void(Int y, Word* row)> read_row;
};

using Sink = std::function<void(std::string_view)>;

// A reader returns the number of elves.
Int read_text(Source& source, Draft& draft);
Int read_rle(Source& source, Draft& draft);
Int read_pbm(Source& source, Draft& draft);

void write_text(const Raster& raster, const Sink& sink);
void write_rle(const Raster& raster, const Sink& sink);
void write_pbm(const Raster& raster, const Sink& sink);

void write_raster(Raster raster, const Sink& sink, Format format, const Options& options);

}  // namespace grove::detail
