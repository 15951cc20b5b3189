// Pictures of a grove, built on the public API alone.
#pragma once

#include <filesystem>
#include <optional>

#include "grove/grove.hpp"
#include "grove/painter.hpp"

namespace grove {

enum class PictureFormat { Gif, Png };

/// By extension, in any letter case. Throws `UsageError` for any other.
PictureFormat picture_format(const std::filesystem::path& path);

inline constexpr Int kMinPictureSize = 16;
inline constexpr Int kMaxPictureSize = 8192;
inline constexpr double kMinFps = 0.01;
inline constexpr double kMaxFps = 50;  ///< viewers slow down any GIF that asks for more

struct Rendering {
    PictureFormat format = PictureFormat::Gif;
    std::optional<Int> to_round{};  ///< until settled if empty
    std::optional<Int> every{};     ///< rounds from one frame to the next
    std::optional<double> fps{};
    std::optional<Int> size{};  ///< the longer side has at most this many pixels
    Int from_round = 0;         ///< the first frame of a GIF
    std::optional<Box> crop{};  ///< the tiles to show; by default all elves
    bool caption = true;        ///< a line with the round and a legend
};

/// The bytes of a PNG file.
std::string to_png(const Picture& picture, const std::stop_token& stop = {});

/// Plays the grove and draws the run (GIF) or its end (PNG). Leaves `output` to be committed.
Report render(Grove& grove, Output& output, const Rendering& rendering, const Options& options = {});

}  // namespace grove
