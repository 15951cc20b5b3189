#include <png.h>

#include <memory>

#include "grove/pictures.hpp"

namespace grove {

std::string to_png(const Picture& picture) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(picture.width);
    image.height = static_cast<png_uint_32>(picture.height);
    image.format = PNG_FORMAT_RGB_COLORMAP;
    image.colormap_entries = static_cast<png_uint_32>(picture.palette.size());

    png_alloc_size_t size =
        2 * (picture.pixels.size() + image.height) + 4096;  // deflate never doubles its input
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&image, bytes.get(), &size, 0, picture.pixels.data(), 0,
                                  picture.palette.data()) == 0) {
        throw Error(std::string("cannot encode the PNG: ") + image.message);
    }
    return {bytes.get(), size};
}

}  // namespace grove
