#include <png.h>

#include <csetjmp>

#include "grove/pictures.hpp"

namespace grove {
namespace {

// libpng leaves by `longjmp` on an error, so nothing here may have a destructor.
bool encode(png_structp png, png_infop info, const Picture& picture, const std::stop_token& stop) {
    if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(cert-err52-cpp)
    const auto width = static_cast<png_uint_32>(picture.width),
               height = static_cast<png_uint_32>(picture.height);
    const auto colours = static_cast<int>(picture.palette.size());
    png_set_IHDR(png, info, width, height, colours > 16 ? 8 : 4, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(picture.palette.data()), colours);
    png_write_info(png, info);
    png_set_packing(png);
    for (std::size_t y = 0; y < height; ++y) {
        if (stop.stop_requested()) return false;
        png_write_row(png, &picture.pixels[y * width]);
    }
    png_write_end(png, info);
    return true;
}

}  // namespace

std::string to_png(const Picture& picture, const std::stop_token& stop) {
    std::string bytes;  // with room for more than deflate can make, so that `keep` never throws
    bytes.reserve(2 * (picture.pixels.size() + static_cast<std::size_t>(picture.height)) + 4096);
    const auto keep = [](png_structp png, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
    };
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &bytes, keep, [](png_structp /*png*/) {});
    const bool is_whole = encode(png, info, picture, stop);
    png_destroy_write_struct(&png, &info);
    throw_if_stopped(stop);
    if (!is_whole) throw Error("cannot encode the PNG");
    return bytes;
}

}  // namespace grove
