// Reading and writing groves as text, RLE, PBM and points.
// A name that ends in `.gz` adds gzip to any of them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "grove/options.hpp"
#include "grove/output.hpp"
#include "grove/state.hpp"

namespace grove {

enum class Format { Text, Rle, Pbm, Points };

/// The format called `text`, `rle`, `pbm` or `points`. Throws `UsageError` for any other name.
Format format_named(std::string_view name);

/// By extension, in any letter case; text if it is unknown.
Format input_format(const std::filesystem::path& path);

/// By extension; text for `.txt` or none. Throws `UsageError` for any other, since text would drop the round.
Format output_format(const std::filesystem::path& path);

/// Whether the format always keeps the round and the position. Text keeps them only until the grove is still.
bool keeps_round(Format format);

struct Reading {
    std::optional<Format> format{};    ///< by default from the name
    std::optional<Int> start_round{};  ///< the rounds already played, for a file that does not say
};

/// Streams a file, or standard input for `-`.
Grove load(const std::filesystem::path& path, const Reading& reading = {}, const Options& options = {});

/// Reads bytes in memory. `name` appears in errors and sets the default format.
Grove parse(std::string_view bytes, const Reading& reading = {}, const Options& options = {},
            const std::string& name = "map");

struct PrintedMap {
    Grove grove;                       ///< at round 0, unless its file is a saved grove; may have no elf
    std::optional<Int> round{};        ///< as named above it, or in its points' round column
    Int line = 0;                      ///< where it begins
    std::optional<Int> round_below{};  ///< as named in the first line after it that names one
    std::optional<Box> board{};        ///< the tiles that were drawn, if it is a grid
};

/// Streams the maps that a solver has printed, until `visit` returns false. In text they are grids of any two
/// kinds of tile, among any other lines. Points are grouped by their round, and a file of another format is
/// one map. Given the `start` of the solver's run, it also finds lists of points, and parts grids that touch.
void for_each_map(const std::filesystem::path& path, std::optional<Format> format, const Options& options,
                  const std::function<bool(PrintedMap&)>& visit, const Grove& start = {});

/// A whole file's bytes, for timing `parse` without the disk.
std::string read_bytes(const std::filesystem::path& path, const Options& options = {});

/// Writes the bounding box, and leaves `output` to be committed.
/// As text, a grove that is past round 0 and not yet still gets a `heading`.
void write(const Grove& grove, Output& output, Format format, const Options& options = {});

/// The same as text, for a caller that has played the grove and so knows more for its heading.
void write_text(const Grove& grove, Output& output, bool has_settled, std::optional<Int> moved,
                const Options& options = {});

/// The rows of a text map and nothing else.
void write_bare(const Grove& grove, Output& output, const Options& options = {});

/// Gives `sink` the same bytes as `to_string`, a few at a time.
void stream(const Grove& grove, Format format, const std::function<void(std::string_view)>& sink,
            const Options& options = {});

/// Text and PBM spell out empty ground. Throws `UsageError` if that would make `output` a file of over a GiB
/// and a thousand times the grove's memory. Pipes and devices take any size.
void refuse_vast_file(const Grove& grove, const Output& output, Format format);

/// The line above a text map that holds its round, position and size:
/// `== Round 3: 13 moved, top left at (-2, -1), size 11x10 ==`.
std::string heading(Int round, std::optional<Int> moved, Box bounds);

/// Writes and commits, in the format of the extension or in the one given. Refuses a vast file.
void save(const Grove& grove, const std::filesystem::path& path, const Options& options = {});
void save(const Grove& grove, const std::filesystem::path& path, Format format, const Options& options = {});

/// Text is bare.
std::string to_string(const Grove& grove, Format format = Format::Text, const Options& options = {});

}  // namespace grove
