#include <gif_lib.h>

#include <array>
#include <utility>

#include "encoders.hpp"

namespace grove::pictures {
namespace {

// Never empty, since a frame needs a pixel.
Box changed_pixels(const Picture& frame, const std::vector<std::uint8_t>& shown) {
    Box changed;
    for (Int y = 0; y < frame.height; ++y) {
        const auto row = frame.pixels.begin() + y * frame.width, end = row + frame.width;
        const auto old_row = shown.begin() + y * frame.width;
        const auto first = std::mismatch(row, end, old_row).first;
        if (first == end) continue;
        const auto last = std::mismatch(std::reverse_iterator(end), std::reverse_iterator(first),
                                        std::reverse_iterator(old_row + frame.width))
                              .first;
        changed = changed | Box{first - row, y, last.base() - row, y + 1};
    }
    return changed.empty() ? Box::of({}) : changed;
}

// A GIF of one frame, in memory.
// A frame's bytes do not depend on those before it, so each can be made by itself.
class Encoder {
public:
    explicit Encoder(const Picture& frame) : gif_(EGifOpen(this, keep_bytes, nullptr)) {
        if (!gif_) throw std::bad_alloc();
        // One more entry, after the palette's own, is the transparent one.
        const int bits = GifBitSize(static_cast<int>(frame.palette.size()) + 1);
        std::vector<GifColorType> colours;
        for (const Colour colour : frame.palette) colours.push_back({colour.red, colour.green, colour.blue});
        colours.resize(std::size_t{1} << bits);
        const ColorMapObject map{1 << bits, bits, false, colours.data()};
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), frame.width, frame.height, 8, 0, &map));

        constexpr std::string_view kLoopTag = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), kLoopTag.size(), kLoopTag.data()));
        check(EGifPutExtensionBlock(gif_.get(), kForEver.size(), kForEver.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    // Only what differs from the frame `shown` before is drawn.
    // The first has none, and brings the file's header.
    std::string encode(const Picture& frame, const Picture* shown, int centiseconds) {
        if (shown != nullptr) bytes_.clear();
        const auto transparent = static_cast<std::uint8_t>(frame.palette.size());
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, transparent};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

        const Box box =
            shown != nullptr ? changed_pixels(frame, shown->pixels) : Box{0, 0, frame.width, frame.height};
        const int width = static_cast<int>(box.width());
        check(EGifPutImageDesc(gif_.get(), static_cast<int>(box.left), static_cast<int>(box.top), width,
                               static_cast<int>(box.height()), false, nullptr));
        std::vector<GifPixelType> line(static_cast<std::size_t>(width));
        for (Int first = box.top * frame.width + box.left; first < box.bottom * frame.width;
             first += frame.width) {
            std::copy_n(frame.pixels.begin() + first, width, line.begin());
            if (shown != nullptr) {
                std::transform(
                    line.begin(), line.end(), shown->pixels.begin() + first, line.begin(),
                    [=](std::uint8_t now, std::uint8_t before) { return now == before ? transparent : now; });
            }
            check(EGifPutLine(gif_.get(), line.data(), width));
        }
        return std::move(bytes_);
    }

private:
    // An exception must not pass through giflib.
    static int keep_bytes(GifFileType* gif, const unsigned char* bytes, int count) noexcept try {
        static_cast<Encoder*>(gif->UserData)
            ->bytes_.append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count));
        return count;
    } catch (const std::bad_alloc&) {
        return 0;
    }

    // Nothing else can go wrong.
    static void check(int status) {
        if (status != GIF_OK) throw std::bad_alloc();
    }

    struct Close {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    std::string bytes_;
    std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

void GifWriter::add(Picture frame, int centiseconds) {
    auto next = std::make_shared<const Picture>(std::move(frame));
    const auto encode = [next, shown = std::exchange(shown_, next), centiseconds] {
        return Encoder(*next).encode(*next, shown.get(), centiseconds);
    };
    waiting_.push_back(std::async(
        frames_at_once_ > 0 ? std::launch::async | std::launch::deferred : std::launch::deferred, encode));
    write_all_but(frames_at_once_);
}

void GifWriter::write_all_but(int frames) {
    for (; std::ssize(waiting_) > frames; waiting_.pop_front()) output_.write(waiting_.front().get());
}

void GifWriter::finish() {
    write_all_but(0);
    output_.write(";");
}

}  // namespace grove::pictures
