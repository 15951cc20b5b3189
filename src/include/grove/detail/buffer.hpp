// Not part of the API.
#pragma once

#include <cstdint>
#include <memory>

#include "grove/box.hpp"

namespace grove::detail {

using Word = std::uint64_t;

// Zeroed words, aligned for any vector. A large buffer costs memory only where it is written.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(Int words);

    [[nodiscard]] Word* data() const { return words_.get(); }
    [[nodiscard]] Int bytes() const { return words_ ? words_.get_deleter().bytes : 0; }

    // Makes room for `words`. What the buffer held may be lost.
    void ensure(Int words);

    // Gives the memory before `end` back to the system, if the buffer is large. It must not be read again.
    void discard_before(const Word* end);

private:
    struct Release {
        Int bytes;
        void operator()(Word* words) const;
    };
    std::unique_ptr<Word, Release> words_;
};

}  // namespace grove::detail
