#include "system/gzip.hpp"

#include "base/text.hpp"
#include "grove/errors.hpp"

#if GROVE_GZIP
#define ZLIB_CONST
#include <zlib.h>
#endif

namespace grove::detail {

bool is_gzip(const std::filesystem::path& path) { return lower_case(path.extension().string()) == ".gz"; }

#if GROVE_GZIP

Gzip::Gzip(Way way) : way_(way), stream_(std::make_shared<z_stream>()) {
    constexpr int kGzipWindow = 16 + MAX_WBITS, kUsualMemory = 8;
    const int status = way == Way::Expand ? inflateInit2(stream_.get(), kGzipWindow)
                                          : deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, kGzipWindow,
                                                         kUsualMemory, Z_DEFAULT_STRATEGY);
    if (status != Z_OK) throw std::bad_alloc();
}

Gzip::~Gzip() { (way_ == Way::Expand ? inflateEnd : deflateEnd)(stream_.get()); }

std::optional<std::size_t> Gzip::convert(std::string_view& bytes, char* into, std::size_t room, bool last) {
    constexpr std::size_t kMostAtOnce = 1 << 30;
    z_stream& stream = *stream_;
    if (at_end_) (way_ == Way::Expand ? inflateReset : deflateReset)(&stream);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(std::min(bytes.size(), kMostAtOnce));
    stream.next_out = reinterpret_cast<Bytef*>(into);
    stream.avail_out = static_cast<uInt>(std::min(room, kMostAtOnce));
    const int status =
        way_ == Way::Expand ? inflate(&stream, Z_NO_FLUSH) : deflate(&stream, last ? Z_FINISH : Z_NO_FLUSH);
    at_end_ = status == Z_STREAM_END;
    if (status != Z_OK && !at_end_) return std::nullopt;
    bytes.remove_prefix(
        static_cast<std::size_t>(reinterpret_cast<const char*>(stream.next_in) - bytes.data()));
    return static_cast<std::size_t>(reinterpret_cast<char*>(stream.next_out) - into);
}

#else

Gzip::Gzip(Way way) : way_(way) { throw UsageError("this build of grove has no zlib, and so no gzip"); }
Gzip::~Gzip() = default;
std::optional<std::size_t> Gzip::convert(std::string_view& /*bytes*/, char* /*into*/, std::size_t /*room*/,
                                         bool /*last*/) {
    return std::nullopt;
}

#endif

}  // namespace grove::detail
