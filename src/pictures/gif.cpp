#include <gif_lib.h>

#include <array>
#include <utility>

#include "encoders.hpp"
#include "grove/errors.hpp"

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

}  // namespace

GifWriter::GifWriter(Output& output) : output_(&output), gif_(EGifOpen(this, write_bytes, nullptr)) {
    if (gif_ == nullptr) throw std::bad_alloc();
}

GifWriter::~GifWriter() {
    output_ = nullptr;
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

// An exception must not pass through giflib, so it waits for `check`.
int GifWriter::write_bytes(GifFileType* gif, const unsigned char* bytes, int count) noexcept {
    auto& writer = *static_cast<GifWriter*>(gif->UserData);
    if (writer.output_ == nullptr || writer.write_error_) return 0;
    try {
        writer.output_->write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
        return count;
    } catch (...) {
        writer.write_error_ = std::current_exception();
        return 0;
    }
}

void GifWriter::check(int status) const {
    if (write_error_) std::rethrow_exception(write_error_);
    if (status != GIF_OK) throw Error("cannot encode the GIF");
}

void GifWriter::begin(const Picture& first) {
    // One more entry, after the palette's own, is the transparent one.
    const int bits = GifBitSize(static_cast<int>(first.palette.size()) + 1);
    std::vector<GifColorType> colours;
    for (const Colour colour : first.palette) colours.push_back({colour.red, colour.green, colour.blue});
    colours.resize(std::size_t{1} << bits);
    const ColorMapObject map{1 << bits, bits, false, colours.data()};
    EGifSetGifVersion(gif_, true);
    check(EGifPutScreenDesc(gif_, first.width, first.height, 8, 0, &map));

    constexpr std::string_view kLoopTag = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
    check(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_, kLoopTag.size(), kLoopTag.data()));
    check(EGifPutExtensionBlock(gif_, kForEver.size(), kForEver.data()));
    check(EGifPutExtensionTrailer(gif_));
    shown_.assign(first.pixels.size(), static_cast<std::uint8_t>(first.palette.size()));
}

// Only what has changed is drawn, so still ground costs nothing.
void GifWriter::add(const Picture& frame, int centiseconds) {
    if (shown_.empty()) begin(frame);
    const auto transparent = static_cast<std::uint8_t>(frame.palette.size());
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, transparent};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    const Box box = changed_pixels(frame, shown_);
    const int width = static_cast<int>(box.width());
    check(EGifPutImageDesc(gif_, static_cast<int>(box.left), static_cast<int>(box.top), width,
                           static_cast<int>(box.height()), false, nullptr));
    std::vector<GifPixelType> line(static_cast<std::size_t>(width));
    for (Int y = box.top; y < box.bottom; ++y) {
        const auto pixels = frame.pixels.begin() + y * frame.width + box.left;
        std::transform(
            pixels, pixels + width, shown_.begin() + y * frame.width + box.left, line.begin(),
            [&](std::uint8_t now, std::uint8_t before) { return now == before ? transparent : now; });
        check(EGifPutLine(gif_, line.data(), width));
    }
    shown_ = frame.pixels;
}

void GifWriter::finish() { check(EGifCloseFile(std::exchange(gif_, nullptr), nullptr)); }

}  // namespace grove::pictures
