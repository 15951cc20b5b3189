// gzip streams, by zlib. In a build without it, making one throws `UsageError`.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

struct z_stream_s;

namespace grove::detail {

// By the extension, in any letter case.
bool is_gzip(const std::filesystem::path& path);

class Gzip {
public:
    enum class Way { Compress, Expand };

    explicit Gzip(Way way);
    Gzip(const Gzip&) = delete;
    Gzip& operator=(const Gzip&) = delete;
    ~Gzip();

    // Takes from the front of `bytes`, and returns how many it has put `into`,
    // or nothing if they are not gzip. The `last` bytes end a stream.
    std::optional<std::size_t> convert(std::string_view& bytes, char* into, std::size_t room,
                                       bool last = false);

    // Whether it is between two streams. A file may hold several.
    [[nodiscard]] bool at_end() const { return at_end_; }

private:
    Way way_;
    std::shared_ptr<z_stream_s> stream_;
    bool at_end_ = false;
};

}  // namespace grove::detail
