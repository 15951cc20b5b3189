#include "formats/source.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <locale>

#include "grove/errors.hpp"
#include "system/descriptor.hpp"
#include "system/gzip.hpp"

namespace grove::detail {
namespace {

class MemorySource final : public Source {
public:
    MemorySource(std::string_view bytes, std::string name, std::stop_token stop)
        : Source(std::move(name), std::move(stop), bytes) {}

    [[nodiscard]] std::optional<Int> remaining() const override { return std::ssize(buffered()); }

private:
    std::size_t fetch(char* /*into*/, std::size_t /*room*/) override { return 0; }
};

class FileSource final : public Source {
public:
    // Opened without blocking, or a named pipe with no writer yet could not be given up on.
    FileSource(const std::filesystem::path& path, std::stop_token stop)
        : Source(path == "-" ? "<stdin>" : path.string(), std::move(stop)),
          descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
        if (descriptor_ < 0) throw IoError(name(), "open", errno);
        struct stat status {};
        if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
            size_ = status.st_size;
            modified_ = status.st_mtim;
            fetched_ = lseek(descriptor_, 0, SEEK_CUR);
        }
    }

    ~FileSource() override { close(descriptor_); }

    [[nodiscard]] std::optional<Int> remaining() const override {
        return size_ ? std::optional(std::max<Int>(*size_ - position(), 0)) : std::nullopt;
    }

    [[nodiscard]] std::string_view read_ahead(Int offset, std::size_t bytes,
                                              std::string& scratch) const override {
        throw_if_stopped(stop());
        scratch.resize(bytes);
        const ssize_t got = pread(descriptor_, scratch.data(), bytes, position() + offset);
        if (got < 0) throw IoError(name(), "read", errno);
        return {scratch.data(), static_cast<std::size_t>(got)};
    }

    void jump(Int bytes) override {
        fetched_ = lseek(descriptor_, position() + bytes, SEEK_SET);
        skip(buffered().size());
    }

    void finish() override {
        struct stat now {};
        if (!size_ || fstat(descriptor_, &now) != 0) return;
        if (now.st_size != size_ || now.st_mtim.tv_sec != modified_.tv_sec ||
            now.st_mtim.tv_nsec != modified_.tv_nsec) {
            throw InputError({name()}, "the file changed while it was being read");
        }
    }

private:
    [[nodiscard]] Int position() const { return fetched_ - std::ssize(buffered()); }

    std::size_t fetch(char* into, std::size_t room) override {
        while (true) {
            if (!size_) wait_until_ready(descriptor_, POLLIN, stop());
            const ssize_t got = read(descriptor_, into, room);
            if (got == 0) finish();
            if (got >= 0) {
                fetched_ += got;
                return static_cast<std::size_t>(got);
            }
            if (errno != EINTR && errno != EAGAIN) throw IoError(name(), "read", errno);
            throw_if_stopped(stop());
        }
    }

    int descriptor_;
    std::optional<Int> size_;
    timespec modified_{};
    Int fetched_ = 0;
};

class GzipSource final : public Source {
public:
    explicit GzipSource(std::unique_ptr<Source> packed)
        : Source(packed->name(), packed->stop()), packed_(std::move(packed)) {}

    // The checksum comes last, and may be further on than a reader has looked.
    void finish() override {
        while (!peek().empty()) skip(peek().size());
    }

private:
    std::size_t fetch(char* into, std::size_t room) override {
        while (!gzip_.at_end() || more_follows()) {
            std::string_view bytes = packed_->peek();
            const std::size_t offered = bytes.size();
            const auto made = gzip_.convert(bytes, into, room);
            if (!made)
                throw InputError({name()}, offered == 0 ? "the gzip stream ends early; was it cut off?"
                                                        : "this is not gzip, or it is damaged");
            packed_->skip(offered - bytes.size());
            if (*made > 0) return *made;
        }
        return 0;
    }

    // Tapes and some archivers pad a file with zeros.
    bool more_follows() {
        for (auto bytes = packed_->peek(); bytes.starts_with('\0'); bytes = packed_->peek())
            packed_->skip(std::min(bytes.find_first_not_of('\0'), bytes.size()));
        return !packed_->peek().empty();
    }

    std::unique_ptr<Source> packed_;
    Gzip gzip_{Gzip::Way::Expand};
};

// Not by iconv, which loads a module at run time and so is missing from a static program.
class Utf16Source final : public Source {
public:
    explicit Utf16Source(std::unique_ptr<Source> encoded)
        : Source(encoded->name(), encoded->stop()),
          encoded_(std::move(encoded)),
          is_big_endian_(encoded_->peek().starts_with('\xfe')) {
        encoded_->skip(sizeof(char16_t));
    }

    void finish() override { encoded_->finish(); }

private:
    std::size_t fetch(char* into, std::size_t room) override {
        using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
        constexpr std::size_t kLongestCharacter = 4;
        const std::string_view bytes = encoded_->peek(kLongestCharacter).substr(0, room);
        if (bytes.empty()) return 0;
        std::u16string units(bytes.size() / sizeof(char16_t), 0);
        std::memcpy(units.data(), bytes.data(), units.size() * sizeof(char16_t));
        if (is_big_endian_)
            std::ranges::transform(units, units.begin(),
                                   [](char16_t unit) { return __builtin_bswap16(unit); });

        std::mbstate_t state{};
        const char16_t* taken = units.data();
        char8_t *const first = reinterpret_cast<char8_t*>(into), *made = first;
        std::use_facet<Converter>(std::locale::classic())
            .out(state, units.data(), units.data() + units.size(), taken, first, first + room, made);
        if (made == first) throw InputError({name()}, "the file starts as UTF-16 but is not valid UTF-16");
        encoded_->skip(static_cast<std::size_t>(taken - units.data()) * sizeof(char16_t));
        return static_cast<std::size_t>(made - first);
    }

    std::unique_ptr<Source> encoded_;
    bool is_big_endian_;
};

}  // namespace

std::string_view Source::read_ahead(Int offset, std::size_t bytes, std::string& /*scratch*/) const {
    throw_if_stopped(stop_);
    return buffered_.substr(static_cast<std::size_t>(offset), bytes);
}

void Source::refill(std::size_t wanted) {
    // A small file gets a small buffer, which the allocator has at hand.
    constexpr Int kLeastChunk = 4 << 10;
    const auto chunk = static_cast<std::size_t>(
        std::clamp<Int>(2 * remaining().value_or(kChunkBytes), kLeastChunk, kChunkBytes));
    if (wanted + chunk / 2 > capacity_) {  // every fetch has room for half a chunk or more
        const std::size_t capacity = wanted + chunk;
        const bool pays = charge_.budget() != nullptr && wanted > kChunkBytes;
        Charge charge =
            pays ? Charge(*charge_.budget(), static_cast<Int>(capacity), "a long line") : Charge();
        auto larger = std::make_unique_for_overwrite<char[]>(capacity);
        buffered_.copy(larger.get(), buffered_.size());
        buffer_ = std::move(larger);
        capacity_ = capacity;
        if (pays) charge_ = std::move(charge);
    } else if (!buffered_.empty()) {
        std::memmove(buffer_.get(), buffered_.data(), buffered_.size());
    }
    buffered_ = {buffer_.get(), buffered_.size()};

    while (buffered_.size() < wanted && !ended_) {
        throw_if_stopped(stop_);
        const std::size_t got = fetch(buffer_.get() + buffered_.size(), capacity_ - buffered_.size());
        buffered_ = {buffer_.get(), buffered_.size() + got};
        ended_ = got == 0;
    }
}

std::unique_ptr<Source> open_memory(std::string_view bytes, std::string name, std::stop_token stop) {
    return std::make_unique<MemorySource>(bytes, std::move(name), std::move(stop));
}

std::unique_ptr<Source> open_file(const std::filesystem::path& path, std::stop_token stop) {
    return std::make_unique<FileSource>(path, std::move(stop));
}

std::unique_ptr<Source> decoded(std::unique_ptr<Source> source, Budget& budget) {
    // A browser expands what it downloads, and keeps the name.
    if (is_gzip(source->name()) && source->peek(2).starts_with("\x1f\x8b"))
        source = std::make_unique<GzipSource>(std::move(source));
    const std::string_view start = source->peek(3);
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
        source = std::make_unique<Utf16Source>(std::move(source));
    } else if (start.starts_with("\xef\xbb\xbf")) {
        source->skip(3);
    }
    source->charge_to(budget);
    return source;
}

}  // namespace grove::detail
