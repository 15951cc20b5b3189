#include "grove/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <utility>

#include "system/descriptor.hpp"
#include "system/gzip.hpp"
#include "system/replacing.hpp"

namespace grove {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPendingBytes = std::size_t{256} << 10;
constexpr int kPipeBytes = 1 << 20;  // the most that Linux gives without privileges

bool is_open_as(int descriptor, const struct stat& file) {
    struct stat open {};
    return fstat(descriptor, &open) == 0 && open.st_dev == file.st_dev && open.st_ino == file.st_ino;
}

}  // namespace

fs::path follow_links(fs::path path) {
    constexpr int kMostLinks = 40;  // any more are a loop
    path = fs::absolute(path);
    std::error_code error;
    for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
        const fs::path folder = fs::canonical(path.parent_path(), error);
        if (folder.native().starts_with("/proc/")) return {};
        path = folder / fs::read_symlink(path, error);
    }
    return path;
}

Output::Output(const fs::path& path, std::stop_token stop, Mode mode)
    : name_(path == "-" ? "<stdout>" : path.string()), stop_(std::move(stop)), mode_(mode) {
    if (detail::is_gzip(path)) {
        if (mode == Mode::Append)
            throw UsageError(name_ + ": a file that is read while it grows cannot be gzip");
        gzip_ = std::make_unique<detail::Gzip>(detail::Gzip::Way::Compress);
    }
    struct stat status {};
    const bool exists = path == "-" || stat(path.c_str(), &status) == 0;
    check(exists || (errno == ENOENT && path.has_filename()));

    // Opened again, a standard stream's file would have two positions, and each would write over the other.
    is_standard_output_ = path == "-" || (exists && is_open_as(STDOUT_FILENO, status));
    const int standard_stream = is_standard_output_                           ? STDOUT_FILENO
                                : exists && is_open_as(STDERR_FILENO, status) ? STDERR_FILENO
                                                                              : -1;
    if (standard_stream < 0 && (!exists || S_ISREG(status.st_mode))) target_ = follow_links(path);
    if (target_.empty()) {
        open_stream(path, standard_stream);
        return;
    }
    check(!exists || faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) == 0);
    if (mode == Mode::Append) {
        check(exists || faccessat(AT_FDCWD, target_.parent_path().c_str(), W_OK, AT_EACCESS) == 0);
        return;
    }
    if (const auto obstacle = exists ? detail::obstacle_to_replacing(target_) : std::nullopt)
        throw IoError(name_, obstacle->action, obstacle->error_number);
    // A trial only. Kept through a long run, the replacement would be left behind by a kill.
    open_file();
    close_file();
}

Output::~Output() { close_file(); }

void Output::open_stream(const fs::path& path, int standard_stream) {
    if (standard_stream >= 0) {
        descriptor_ = fcntl(standard_stream, F_DUPFD_CLOEXEC, 0);
    } else {
        // A named pipe refuses with ENXIO until it has a reader.
        while ((descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK)) < 0 &&
               errno == ENXIO && fs::is_fifo(path)) {
            throw_if_stopped(stop_);
            poll(nullptr, 0, detail::kStopCheckMilliseconds);
        }
    }
    check(descriptor_ >= 0);
}

void Output::open_file() {
    if (mode_ == Mode::Append) {
        descriptor_ = open(target_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        return check(descriptor_ >= 0);
    }
    std::random_device random;
    const fs::path replacement =
        target_.parent_path() / (".grove-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
    const bool replaces = access(target_.c_str(), F_OK) == 0;
    descriptor_ = open(replacement.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    check(descriptor_ >= 0);
    replacement_ = replacement;
    if (replaces) check(detail::copy_rights(target_, descriptor_));
}

void Output::close_file() noexcept {
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
    if (!replacement_.empty()) unlink(replacement_.c_str());
    replacement_.clear();
    pending_.clear();
}

void Output::write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() < kPendingBytes) return;
    if (target_.empty())
        fcntl(descriptor_, F_SETPIPE_SZ, kPipeBytes);  // fewer switches to the reader, if a pipe
    flush(false);
}

void Output::flush(bool last) {
    if (descriptor_ < 0) {
        open_file();
        if (gzip_)
            gzip_ = std::make_unique<detail::Gzip>(
                detail::Gzip::Way::Compress);  // the last may have failed halfway
    }
    if (gzip_) {
        std::string packed(kPendingBytes, '\0');
        std::string_view bytes = pending_;
        do {
            send({packed.data(), gzip_->convert(bytes, packed.data(), packed.size(), last).value()});
        } while (last ? !gzip_->at_end() : !bytes.empty());
    } else {
        send(pending_);
    }
    pending_.clear();
}

void Output::send(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        check(written >= 0 || errno == EINTR || errno == EAGAIN);
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
        if (!bytes.empty()) detail::wait_until_ready(descriptor_, POLLOUT, stop_);
    }
}

void Output::commit() {
    flush(true);
    if (replacement_.empty()) return;
    check(fsync(descriptor_) == 0);
    check(close(std::exchange(descriptor_, -1)) == 0);
    check(rename(replacement_.c_str(), target_.c_str()) == 0);
    replacement_.clear();

    // Makes the new name last through a power cut. Either version is whole if this cannot be done.
    if (const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

void Output::check(bool succeeded) {
    if (succeeded) return;
    const int error = errno;
    if (!target_.empty()) close_file();
    throw IoError(name_, "write", error);
}

}  // namespace grove
