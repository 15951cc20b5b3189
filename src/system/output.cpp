#include "grove/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <utility>

#include "system/descriptor.hpp"

namespace grove {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kChunkBytes = std::size_t{256} << 10;
constexpr int kPipeBytes = 1 << 20;  // the most that Linux gives without privileges

// Where a chain of links ends, even if nothing is there yet. Empty if it ends in an open descriptor, as
// /dev/stderr and /dev/fd/3 do: that file is someone else's to replace.
fs::path follow_links(fs::path path) {
    for (std::error_code error; fs::is_symlink(path, error);) {
        const fs::path folder = fs::canonical(path.parent_path(), error);
        if (folder.native().starts_with("/proc/")) return {};
        path = folder / fs::read_symlink(path, error);
    }
    return path;
}

bool names_standard_output(const struct stat& file) {
    struct stat out {};
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

}  // namespace

Output::Output(const fs::path& path, std::stop_token stop)
    : name_(path == "-" ? "<stdout>" : path.string()), stop_(std::move(stop)) {
    struct stat status {};
    const bool exists = path == "-" || stat(path.c_str(), &status) == 0;
    check(exists || (errno == ENOENT && path.has_filename()));
    is_standard_output_ = path == "-" || (exists && names_standard_output(status));

    if (!is_standard_output_ && (!exists || S_ISREG(status.st_mode)))
        target_ = follow_links(fs::absolute(path));
    if (target_.empty()) {
        open_stream(path);
        return;
    }
    check(!exists || faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) == 0);
    // A trial only. Kept through a long run, the draft would be left behind by a kill.
    open_draft();
    drop_draft();
}

Output::~Output() { drop_draft(); }

void Output::open_stream(const fs::path& path) {
    if (is_standard_output_) {
        descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        // A named pipe refuses with ENXIO until it has a reader.
        while ((descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK)) < 0 &&
               errno == ENXIO && fs::is_fifo(path)) {
            detail::throw_if_stopped(stop_);
            poll(nullptr, 0, detail::kStopCheckMilliseconds);
        }
    }
    check(descriptor_ >= 0);
}

void Output::open_draft() {
    std::random_device random;
    const fs::path draft =
        target_.parent_path() / (".grove-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
    struct stat earlier {};
    const bool replaces = stat(target_.c_str(), &earlier) == 0;
    descriptor_ = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    check(descriptor_ >= 0);
    draft_ = draft;

    // Where the owner and group cannot be kept, the old group's rights do not pass to the new one.
    if (replaces) {
        const bool same_group = fchown(descriptor_, earlier.st_uid, earlier.st_gid) == 0 ||
                                fchown(descriptor_, static_cast<uid_t>(-1), earlier.st_gid) == 0;
        fchmod(descriptor_, earlier.st_mode & (same_group ? 0777U : 0707U));
    }
}

void Output::drop_draft() noexcept {
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
    if (!draft_.empty()) unlink(draft_.c_str());
    draft_.clear();
    pending_.clear();
}

void Output::write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() < kChunkBytes) return;
    if (target_.empty())
        fcntl(descriptor_, F_SETPIPE_SZ, kPipeBytes);  // fewer switches to the reader, if a pipe
    flush();
}

void Output::flush() {
    if (descriptor_ < 0) open_draft();
    for (std::string_view bytes = pending_; !bytes.empty();) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        check(written >= 0 || errno == EINTR || errno == EAGAIN);
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
        if (!bytes.empty()) detail::wait_until_ready(descriptor_, POLLOUT, stop_);
    }
    pending_.clear();
}

void Output::commit() {
    flush();
    if (target_.empty()) return;
    check(fsync(descriptor_) == 0);
    check(close(std::exchange(descriptor_, -1)) == 0);
    check(rename(draft_.c_str(), target_.c_str()) == 0);
    draft_.clear();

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
    if (!target_.empty()) drop_draft();
    throw IoError(name_, "write", error);
}

}  // namespace grove
