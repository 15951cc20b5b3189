// Text that is made a few characters at a time, and goes to a sink in large parts.
#pragma once

#include <cstring>
#include <utility>

#include "formats/codec.hpp"

namespace grove::detail {

// Up to `Size` characters. Copying all of them is quicker than copying as many as it has.
template <std::size_t Size>
struct Snippet {
    [[gnu::always_inline]] char* copy_to(char* out) const {
        return static_cast<char*>(std::memcpy(out, text, Size)) + length;
    }

    char text[Size];
    std::uint8_t length;
};

class Spool {
public:
    // What a writer may add between `room` and `filled_to`: enough for the tiles of a word.
    static constexpr std::size_t kRoom = 8 << 10;

    explicit Spool(const Sink& sink) : sink_(sink) {}

    [[nodiscard]] char* room() {
        if (size_ > kPart) flush();
        return text_.get() + size_;
    }
    void filled_to(const char* end) { size_ = to_size(end - text_.get()); }
    void flush() { sink_({text_.get(), std::exchange(size_, 0)}); }

private:
    static constexpr std::size_t kPart = 16 << 10;

    const Sink& sink_;
    std::unique_ptr<char[]> text_ = std::make_unique_for_overwrite<char[]>(kPart + kRoom);
    std::size_t size_ = 0;
};

}  // namespace grove::detail
