#include <strings.h>

#include <cmath>

#include "caption.hpp"
#include "encoders.hpp"
#include "grove/pictures.hpp"

namespace grove {
namespace {

using namespace pictures;

constexpr Int kGifSize = 640, kPngSize = 1024;
constexpr Int kMostFrames = 200;
constexpr double kSeconds = 6, kSlowestFps = 2, kFastestFps = 25;
constexpr int kLastFrameCentiseconds = 250;

// The options for a job that has to leave room for `bytes` of ours.
Options leaving_room(const Options& options, Int bytes, const Grove& grove) {
    require_memory(bytes + grove.bytes(), "the picture", options);
    return options.beside(bytes);
}

// Draws frames of one size.
class Camera {
public:
    Camera(const Grove& grove, Box subject, Int last_round, Int size, const Rendering& rendering,
           const Options& options)
        : caption_(rendering.caption ? size : 0, last_round),
          width_(size),
          height_(size - caption_.height()) {
        // The margin gives way where it alone would force a reduction.
        const Int margin = 1 + std::max(subject.width(), subject.height()) / 64;
        const Int room = std::min(width_ - subject.width(), height_ - subject.height());
        view_ = rendering.crop.value_or(subject.grown(room >= 0 ? std::min(margin, room / 2) : margin));

        // Further threads get a quarter of what is left beside a frame, the grove and the elves that moved.
        const Int spare = (memory_limit(options) - options.memory_in_use - bytes() - 2 * grove.bytes()) / 4;
        threads_ =
            static_cast<int>(std::clamp<Int>(1 + spare / bytes_of_a_thread(), 1, thread_count(options)));
    }

    [[nodiscard]] Int bytes() const { return bytes_of_a_frame() + threads_ * bytes_of_a_thread(); }

    // Roughly, with what its encoder holds.
    [[nodiscard]] Int bytes_of_a_frame() const {
        const auto [shorter, longer] = std::minmax({view_.width(), view_.height()});
        return 4 * width_ * (1 + caption_.height() + width_ * shorter / longer);
    }

    [[nodiscard]] Picture shoot(const Snapshot& snapshot, const Options& options) const {
        return caption_.under(paint(snapshot, view_, width_, height_, options.stop, threads_),
                              snapshot.round);
    }

private:
    // A `Reducer` keeps up to 26 rows of bins, with four bins to a pixel, and a few rows of tiles.
    [[nodiscard]] Int bytes_of_a_thread() const {
        return 192 * std::min(8 * width_, view_.width()) + (256 << 10);
    }

    Caption caption_;
    Int width_, height_;
    int threads_ = 1;
    Box view_;
};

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
        Schedule schedule{board.every, rendering.to_round, rendering.from_round};
        if (!rendering.every) {
            const Int end =
                (std::max(start.round(), rendering.from_round) / board.every + kMostFrames) * board.every;
            schedule.to_round = std::min(end, rendering.to_round.value_or(end));
        }
        const auto note = [&](std::span<const Figures> rounds) {
            for (const Figures& figures : rounds) board.subject = board.subject | figures.bounds;
            board.last_round = rounds.back().round;
        };
        if (history(grove, schedule, note, rehearsal).settled_at || board.last_round == rendering.to_round)
            return board;
    }
}

Report animate(Grove& grove, Output& output, const Rendering& rendering, const Options& options) {
    const Report lead_in = play_to(grove, std::max(rendering.from_round - 1, grove.round()), options);
    const Storyboard board = rehearse(grove, rendering, options);
    const Int frames = 1 + (board.last_round - grove.round()) / board.every;
    const double fps =
        rendering.fps.value_or(std::clamp(static_cast<double>(frames) / kSeconds, kSlowestFps, kFastestFps));
    const auto centiseconds = static_cast<int>(std::lround(100 / fps));

    const Camera camera(grove, board.subject, board.last_round, rendering.size.value_or(kGifSize), rendering,
                        options);
    constexpr Int kMostFramesAtOnce = 4, kPartOfTheMemory = 16;
    const Int frames_at_once =
        std::min({Int{thread_count(options) > 1 ? thread_count(options) : 0}, kMostFramesAtOnce,
                  memory_limit(options) / kPartOfTheMemory / camera.bytes_of_a_frame()});
    const Options playing =
        leaving_room(options, camera.bytes() + frames_at_once * camera.bytes_of_a_frame(), grove);
    GifWriter gif(output, static_cast<int>(frames_at_once));
    const auto draw = [&](const Snapshot& snapshot) {
        gif.add(camera.shoot(snapshot, options),
                centiseconds + (snapshot.round == board.last_round ? kLastFrameCentiseconds : 0));
    };
    Report report =
        watch(grove, {board.every, board.last_round, std::min(rendering.from_round, board.last_round)}, draw,
              playing);
    gif.finish();
    report.seconds += lead_in.seconds;
    return report;
}

// The job's own memory is still held while it draws, so it leaves room for a picture of the start.
Report draw_end(Grove& grove, Output& output, const Rendering& rendering, const Options& options) {
    const auto camera_at = [&](Int round) {
        return Camera(grove, grove.bounds(), round, rendering.size.value_or(kPngSize), rendering, options);
    };
    const auto draw = [&](const Snapshot& snapshot) {
        if (snapshot.round != rendering.to_round && snapshot.round <= grove.round())
            return;  // only the start
        const Camera camera = camera_at(snapshot.round);
        require_memory(grove.bytes() + snapshot.moved.bytes() + camera.bytes(), "the picture", options);
        output.write(to_png(camera.shoot(snapshot, options), options.stop));
    };
    return watch(grove, {kMaxRound + 1, rendering.to_round}, draw,
                 leaving_room(options, camera_at(0).bytes(), grove));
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
    if (const auto crop = rendering.crop;
        crop && (crop->empty() || !Box{}.grown(kMaxCoordinate + 1).contains(*crop) ||
                 std::max(crop->width(), crop->height()) > kMaxSide)) {
        throw UsageError("the region of a picture is from 1 to " + std::to_string(kMaxSide) +
                         " tiles a side");
    }
    if (rendering.to_round && rendering.from_round > rendering.to_round)
        throw UsageError("the first round to show is after the last");
    if (grove.elves() == 0) throw UsageError("a grove with no elf has nothing to draw");
    return (rendering.format == PictureFormat::Gif ? animate : draw_end)(grove, output, rendering, options);
}

}  // namespace grove
