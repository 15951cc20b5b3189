#include "system/buffer.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <new>

#include "grove/errors.hpp"
#include "system/budget.hpp"

namespace grove::detail {
namespace {

// The allocator keeps what it is given back, so a job that follows another gets its memory at no cost. Only
// zeros come cheaper from the system, if there are many.
bool belongs_on_heap(Int bytes, Buffer::Fill fill) {
    return bytes < kHugePageBytes || (bytes == kHugePageBytes && fill == Buffer::Fill::Anything);
}

}  // namespace

// It takes more than it needs, to be aligned: only an aligned range gets huge pages.
Buffer::Buffer(Int words, Fill fill) : bytes_(words * kWordBytes) {
    const Int alignment = bytes_ < kHugePageBytes ? kCacheLineWords * kWordBytes : kHugePageBytes;
    const Int size = divide_up(bytes_, alignment) * alignment + alignment;
    const bool on_heap = belongs_on_heap(bytes_, fill);
    void* const memory =
        on_heap ? operator new(to_size(size), std::nothrow)
                : mmap(nullptr, to_size(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == nullptr || memory == MAP_FAILED)
        throw LimitError(Limit::Memory, "the system refused " + describe_bytes(bytes_) + " of memory");
    memory_ = {static_cast<char*>(memory), Release{on_heap ? 0 : size}};
    offset_ = -reinterpret_cast<Int>(memory) & (alignment - 1);

    if (alignment == kHugePageBytes) madvise(data(), to_size(bytes_), MADV_HUGEPAGE);  // fewer TLB misses
    if (on_heap && fill == Fill::Zeros) std::memset(data(), 0, to_size(bytes_));
}

bool Buffer::discard_from(const Word* first) {
    if (bytes() < kHugePageBytes) return false;
    const Int page = sysconf(_SC_PAGESIZE),
              kept = std::min(divide_up((first - data()) * kWordBytes, page) * page, bytes());
    return madvise(data() + kept / kWordBytes, to_size(bytes() - kept), MADV_DONTNEED) == 0;
}

void Buffer::Release::operator()(char* memory) const {
    if (mapped_bytes == 0) {
        operator delete(memory);
    } else {
        munmap(memory, to_size(mapped_bytes));
    }
}

}  // namespace grove::detail
