#pragma once

#include <exception>

#include "grove/output.hpp"
#include "grove/painter.hpp"

struct GifFileType;

namespace grove::pictures {

// Streams an endlessly repeating GIF. All frames have the size and the palette of the first.
class GifWriter {
public:
    explicit GifWriter(Output& output);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    void add(const Picture& frame, int centiseconds);
    void finish();

private:
    static int write_bytes(GifFileType* gif, const unsigned char* bytes, int count) noexcept;
    void begin(const Picture& first);
    void check(int status) const;

    Output* output_;  // null once the file is given up
    GifFileType* gif_;
    std::exception_ptr write_error_;
    std::vector<std::uint8_t> shown_;
};

}  // namespace grove::pictures
