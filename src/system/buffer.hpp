#pragma once

#include <memory>

#include "base/words.hpp"

namespace grove::detail {

inline constexpr Int kHugePageBytes = Int{2} << 20;

// Words, aligned for any vector.
// A large buffer lies on huge pages, and costs memory only where it is written.
class Buffer {
public:
    enum class Fill { Zeros, Anything };

    Buffer() = default;
    explicit Buffer(Int words, Fill fill = Fill::Zeros);

    [[nodiscard]] Word* data() const { return reinterpret_cast<Word*>(memory_.get() + offset_); }
    [[nodiscard]] Int bytes() const { return memory_ ? bytes_ : 0; }

    // Gives the memory from `first` on back to the system, if the buffer is large. It must not be used again.
    bool discard_from(const Word* first);

private:
    struct Release {
        Int mapped_bytes;  // 0 on the heap
        void operator()(char* memory) const;
    };
    std::unique_ptr<char, Release> memory_;
    Int offset_ = 0, bytes_ = 0;
};

}  // namespace grove::detail
