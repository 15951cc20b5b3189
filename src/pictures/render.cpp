#include <strings.h>

#include <cmath>

#include "encoders.hpp"
#include "grove/pictures.hpp"
#include "painter.hpp"

namespace grove {
namespace {

using namespace pictures;

constexpr Int kGifSize = 640, kPngSize = 1024;
constexpr Int kMostFrames = 200;
constexpr double kSeconds = 6, kSlowestFps = 2, kFastestFps = 25;
constexpr int kLastFrameCentiseconds = 250;

bool is_last(const Snapshot& snapshot, std::optional<Int> to_round) {
    return snapshot.round == to_round || snapshot.round > snapshot.grove.round();
}

void require_memory(Int bytes, const Options& options) {
    if (bytes <= options.max_memory.value_or(bytes)) return;
    throw LimitError(Limit::Memory,
                     "the picture needs at least " + std::to_string((bytes >> 10) + 1) + " KiB of memory");
}

// The options for a job that has to leave room for `bytes` of ours.
Options leaving_room(Options options, Int bytes, const Grove& grove) {
    require_memory(bytes + 2 * grove.bytes(), options);
    if (options.max_memory) *options.max_memory -= bytes;
    return options;
}

struct Storyboard {
    Box subject;  // holds every frame
    Int every;
    Int last_round;
};

// A GIF fixes its view before the first frame, so the run is played once in advance. The step between frames
// doubles until the run fits; every round that is a frame at the end has been looked at on the way.
Storyboard rehearse(const Grove& start, const Rendering& rendering, const Options& options) {
    Options rehearsal = leaving_room(options, start.bytes(), start);
    if (options.progress) {
        rehearsal.progress = [&](Progress progress) {
            progress.last_round = rendering.to_round;
            options.progress(progress);
        };
    }

    Grove grove = start;
    for (Storyboard board{{}, rendering.every.value_or(1), 0};; board.every *= 2) {
        Schedule schedule{board.every, rendering.to_round};
        if (!rendering.every) {
            const Int end = (start.round() / board.every + kMostFrames) * board.every;
            schedule.to_round = std::min(end, rendering.to_round.value_or(end));
        }
        const auto note = [&](const Snapshot& snapshot) {
            board.subject = board.subject | snapshot.grove.bounds();
            board.last_round = snapshot.round;
        };
        if (watch(grove, schedule, note, rehearsal).settled_at || board.last_round == rendering.to_round)
            return board;
    }
}

Report animate(Grove& grove, Output& output, const Rendering& rendering, const Options& options) {
    const Storyboard board = rehearse(grove, rendering, options);
    const Int frames = 1 + (board.last_round - grove.round()) / board.every;
    const double fps =
        rendering.fps.value_or(std::clamp(static_cast<double>(frames) / kSeconds, kSlowestFps, kFastestFps));
    const auto centiseconds = static_cast<int>(std::lround(100 / fps));

    const Int size = rendering.size.value_or(kGifSize);
    const Options playing = leaving_room(options, Painter::bytes_needed(board.subject, size), grove);
    Painter painter(board.subject, size, options.stop);
    GifWriter gif(output);
    const auto draw = [&](const Snapshot& snapshot) {
        gif.add(painter.paint(snapshot),
                centiseconds + (snapshot.round == board.last_round ? kLastFrameCentiseconds : 0));
    };
    Report report = watch(grove, {board.every, board.last_round}, draw, playing);
    gif.finish();
    return report;
}

Report draw_end(Grove& grove, Output& output, const Rendering& rendering, const Options& options) {
    const Int size = rendering.size.value_or(kPngSize);
    const auto draw = [&](const Snapshot& snapshot) {
        if (!is_last(snapshot, rendering.to_round)) return;
        require_memory(grove.bytes() + snapshot.moved.bytes() + Painter::bytes_needed(grove.bounds(), size),
                       options);
        write_png(Painter(grove.bounds(), size, options.stop).paint(snapshot), output);
    };
    return watch(grove, {kMaxRound + 1, rendering.to_round}, draw, options);
}

}  // namespace

PictureFormat picture_format(const std::filesystem::path& path) {
    if (strcasecmp(path.extension().c_str(), ".gif") == 0) return PictureFormat::Gif;
    if (strcasecmp(path.extension().c_str(), ".png") == 0) return PictureFormat::Png;
    throw UsageError(path.string() + ": a picture is a .gif or a .png");
}

Report render(Grove& grove, Output& output, const Rendering& rendering, const Options& options) {
    const Int size = rendering.size.value_or(kGifSize);
    const double fps = rendering.fps.value_or(kMaxFps);
    if (size < kMinPictureSize || size > kMaxPictureSize || !(fps >= kMinFps && fps <= kMaxFps)) {
        throw UsageError("the size or the frame rate of the picture is out of range");
    }
    if (grove.elves() == 0) throw UsageError("a grove with no elf has nothing to draw");
    return (rendering.format == PictureFormat::Gif ? animate : draw_end)(grove, output, rendering, options);
}

}  // namespace grove
