#include "grove/detail/buffer.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

#include "grove/errors.hpp"
#include "kernel.hpp"
#include "system/memory.hpp"

namespace grove::detail {
namespace {

constexpr Int kHugePage = Int{2} << 20;  // smaller buffers come from the heap, which needs no system call
constexpr std::align_val_t kAlignment{simd::kWidestVectorBytes};

void* allocate(std::size_t bytes) {
    if (bytes < kHugePage) {
        void* memory = operator new(bytes, kAlignment, std::nothrow);
        return memory != nullptr ? std::memset(memory, 0, bytes) : nullptr;
    }
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    madvise(memory, bytes, MADV_HUGEPAGE);  // only a hint: fewer faults and TLB misses
    return memory;
}

}  // namespace

Buffer::Buffer(Int words) {
    const Int bytes = words * Int{sizeof(Word)};
    words_ = {static_cast<Word*>(allocate(static_cast<std::size_t>(bytes))), Release{bytes}};
    if (!words_)
        throw LimitError(Limit::Memory, "the system refused " + describe_bytes(bytes) + " of memory");
}

void Buffer::ensure(Int words) {
    if (bytes() >= words * Int{sizeof(Word)}) return;
    // A spreading grove asks for a little more at every turn, and fresh pages are slow.
    const Int spare = words_ ? std::min(words, kHugePage / 8 / Int{sizeof(Word)}) : 0;
    words_.reset();
    *this = Buffer(words + spare);
}

void Buffer::discard_before(const Word* end) {
    const Int whole_pages = (end - data()) * Int{sizeof(Word)} / kHugePage * kHugePage;
    if (whole_pages > 0) madvise(words_.get(), static_cast<std::size_t>(whole_pages), MADV_DONTNEED);
}

void Buffer::Release::operator()(Word* words) const {
    if (bytes < kHugePage) {
        operator delete(words, kAlignment);
    } else {
        munmap(words, static_cast<std::size_t>(bytes));
    }
}

}  // namespace grove::detail
