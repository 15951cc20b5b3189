#pragma once

#include <deque>
#include <future>

#include "grove/output.hpp"
#include "grove/painter.hpp"

namespace grove::pictures {

// Streams an endlessly repeating GIF. All frames have the size and the palette of the first.
class GifWriter {
public:
    // So many frames are compressed on other threads while the next is made.
    GifWriter(Output& output, int frames_at_once) : output_(output), frames_at_once_(frames_at_once) {}

    void add(Picture frame, int centiseconds);
    void finish();

private:
    void write_all_but(int frames);

    Output& output_;
    int frames_at_once_;
    std::shared_ptr<const Picture> shown_;
    std::deque<std::future<std::string>> waiting_;
};

}  // namespace grove::pictures
