#include "system/buffer.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <new>

#include "grove/errors.hpp"
#include "system/budget.hpp"

namespace grove::detail {
namespace {

constexpr std::align_val_t kAlignment{64};

void* allocate_on_heap(Int bytes, Buffer::Fill fill) {
    void* memory = operator new(to_size(bytes), kAlignment, std::nothrow);
    if (memory == nullptr) return nullptr;
#ifdef MADV_POPULATE_WRITE
    // Only a hint: fresh pages come several times faster together than by a fault each.
    if (const Int page = sysconf(_SC_PAGESIZE); bytes >= 16 * page) {
        const Int before = reinterpret_cast<Int>(memory) & (page - 1);
        char* const first = static_cast<char*>(memory) - before;
        unsigned char is_resident = 0;  // as memory is that the allocator has had before
        mincore(first + (bytes & -page) - page, 1, &is_resident);
        if ((is_resident & 1) == 0) madvise(first, to_size(before + bytes), MADV_POPULATE_WRITE);
    }
#endif
    return fill == Buffer::Fill::Zeros ? std::memset(memory, 0, to_size(bytes)) : memory;
}

void* allocate(Int bytes, Buffer::Fill fill) {
    if (bytes < kHugePageBytes) return allocate_on_heap(bytes, fill);
    // Only an aligned range gets huge pages, so one page more is mapped and the ends are cut off.
    const Int size = divide_up(bytes, kHugePageBytes) * kHugePageBytes;
    void* mapped = mmap(nullptr, to_size(size + kHugePageBytes), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    const Int before = -reinterpret_cast<Int>(mapped) & (kHugePageBytes - 1);
    char* memory = static_cast<char*>(mapped) + before;
    if (before > 0) munmap(mapped, to_size(before));
    munmap(memory + size, to_size(kHugePageBytes - before));
    madvise(memory, to_size(bytes), MADV_HUGEPAGE);  // only a hint: fewer faults and TLB misses
    return memory;
}

}  // namespace

Buffer::Buffer(Int words, Fill fill)
    : words_(static_cast<Word*>(allocate(words * kWordBytes, fill)), Release{words * kWordBytes}) {
    if (!words_)
        throw LimitError(Limit::Memory,
                         "the system refused " + describe_bytes(words * kWordBytes) + " of memory");
}

bool Buffer::discard_from(const Word* first) {
    if (bytes() < kHugePageBytes) return false;
    const Int page = sysconf(_SC_PAGESIZE),
              kept = std::min(divide_up((first - data()) * kWordBytes, page) * page, bytes());
    return madvise(data() + kept / kWordBytes, to_size(bytes() - kept), MADV_DONTNEED) == 0;
}

void Buffer::Release::operator()(Word* words) const {
    if (bytes < kHugePageBytes) {
        operator delete(words, kAlignment);
    } else {
        munmap(words, to_size(divide_up(bytes, kHugePageBytes) * kHugePageBytes));
    }
}

}  // namespace grove::detail
