// Writing a file so that a crash or a full disk never costs the earlier one.
#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace grove {

namespace detail {
class Gzip;
}

/// The absolute path at which a chain of links ends, even if nothing is there yet. Empty if it ends in an
/// open descriptor, as /dev/stderr and /dev/fd/3 do: that file is someone else's to replace.
std::filesystem::path follow_links(std::filesystem::path path);

/// A regular file is written beside its place and renamed once it is complete and synced. A symbolic link
/// is followed. Devices and pipes are written directly, and `-` is standard output. What goes
/// to a name that ends in `.gz` is compressed.
class Output {
public:
    /// `Append` is for a log, which has to be readable while it grows: each commit adds to the file itself.
    enum class Mode { Replace, Append };

    /// Throws `IoError` at once if the path cannot be written. `stop` ends a wait on a pipe.
    explicit Output(const std::filesystem::path& path, std::stop_token stop = {}, Mode mode = Mode::Replace);

    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    /// Drops whatever was not committed.
    ~Output();

    void write(std::string_view bytes);

    /// Puts what was written in the file's place. Writing again starts its next version.
    void commit();

    /// True for `-` and for any other name of standard output.
    [[nodiscard]] bool is_standard_output() const { return is_standard_output_; }

    /// The regular file that is written, with links followed. Empty for a stream.
    [[nodiscard]] const std::filesystem::path& file() const { return target_; }

private:
    void open_stream(const std::filesystem::path& path, int standard_stream);
    void open_file();
    void close_file() noexcept;
    void flush(bool last);
    void send(std::string_view bytes);
    void check(bool succeeded);

    std::string name_;
    std::filesystem::path target_;  // empty for a stream
    std::filesystem::path replacement_;
    std::stop_token stop_;
    Mode mode_;
    std::string pending_;
    std::unique_ptr<detail::Gzip> gzip_;
    int descriptor_ = -1;
    bool is_standard_output_ = false;
};

}  // namespace grove
