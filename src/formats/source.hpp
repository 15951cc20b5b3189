// Bytes on their way to a reader: from memory, a file or a pipe, through a small buffer.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "system/budget.hpp"

namespace grove::detail {

// Fits a core's own cache, so that text is parsed where `read` has just put it.
inline constexpr std::size_t kChunkBytes = std::size_t{128} << 10;

class Source {
public:
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    // The next bytes: at least `wanted`, unless the input ends first. Valid until the next `peek`.
    std::string_view peek(std::size_t wanted = 1) {
        if (buffered_.size() < wanted && !ended_) refill(wanted);
        return buffered_;
    }

    // Moves past bytes that `peek` has shown.
    void skip(std::size_t bytes) { buffered_.remove_prefix(bytes); }

    // The bytes left, if they can be read in any order with `read_ahead` and passed with `jump`.
    [[nodiscard]] virtual std::optional<Int> remaining() const { return std::nullopt; }

    // Safe on several threads. The result may be short if the file has shrunk.
    [[nodiscard]] virtual std::string_view read_ahead(Int offset, std::size_t bytes,
                                                      std::string& scratch) const;

    virtual void jump(Int bytes) { skip(static_cast<std::size_t>(bytes)); }

    // Throws if what was read cannot be trusted, as when the file was written to meanwhile.
    virtual void finish() {}

    // From now on it pays for a buffer that a long line makes larger than usual.
    void charge_to(Budget& budget) { charge_.move_to(&budget); }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }

protected:
    Source(std::string name, std::stop_token stop, std::string_view first_bytes = {})
        : name_(std::move(name)), stop_(std::move(stop)), buffered_(first_bytes) {}

    // Fetches some more bytes, or none at the end.
    virtual std::size_t fetch(char* into, std::size_t room) = 0;

    [[nodiscard]] std::string_view buffered() const { return buffered_; }

private:
    void refill(std::size_t wanted);

    std::string name_;
    std::stop_token stop_;
    std::string_view buffered_;
    std::unique_ptr<char[]> buffer_;
    std::size_t capacity_ = 0;
    Charge charge_;
    bool ended_ = false;
};

std::unique_ptr<Source> open_memory(std::string_view bytes, std::string name, std::stop_token stop);

// `-` is standard input.
std::unique_ptr<Source> open_file(const std::filesystem::path& path, std::stop_token stop);

// Expands gzip in a file whose name ends in .gz, drops a byte order mark, and turns the UTF-16 that it
// announces into UTF-8. The result must not outlive the budget.
std::unique_ptr<Source> decoded(std::unique_ptr<Source> source, Budget& budget);

}  // namespace grove::detail
