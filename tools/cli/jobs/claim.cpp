#include "jobs/claim.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "grove/errors.hpp"

namespace grove::cli {

Claim::Claim(const std::filesystem::path& file) {
    if (file.empty()) return;
    // By a hash, because the name itself may already be as long as a name can be.
    lock_ = file.parent_path() / (".grove-" + std::to_string(hash_value(file.filename())) + ".lock");

    // A lock file that its last holder has just removed protects nothing.
    for (struct stat status{}; status.st_nlink == 0; fstat(descriptor_, &status)) {
        if (descriptor_ >= 0) close(descriptor_);
        descriptor_ = open(lock_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor_ < 0)
            descriptor_ = open(lock_.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);  // another user's
        if (descriptor_ < 0) throw IoError(file.string(), "lock", errno);
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(descriptor_);
            throw UsageError(file.string() + " is the checkpoint of another run, which is still going");
        }
    }
}

Claim::~Claim() {
    if (descriptor_ < 0) return;
    unlink(lock_.c_str());
    close(descriptor_);
}

}  // namespace grove::cli
