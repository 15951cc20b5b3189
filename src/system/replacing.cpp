#include "system/replacing.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>

namespace grove::detail {
namespace {

constexpr const char* kAclName = "system.posix_acl_access";

struct Acl {
    posix_acl_xattr_header header;
    std::array<posix_acl_xattr_entry, XATTR_SIZE_MAX / sizeof(posix_acl_xattr_entry) - 1> entries;
};

// The system lets only a file's owner, and those with the same rights, read it without leaving a trace.
bool has_owners_rights(const std::filesystem::path& file, const struct statx& status) {
    if (status.stx_uid == geteuid()) return true;
    const int descriptor = open(file.c_str(), O_RDONLY | O_NOATIME | O_CLOEXEC);
    return descriptor >= 0 && close(descriptor) == 0;
}

}  // namespace

std::optional<Obstacle> obstacle_to_replacing(const std::filesystem::path& file) {
    struct statx status {
    }, folder{};
    if (statx(AT_FDCWD, file.c_str(), 0, STATX_UID, &status) != 0 ||
        statx(AT_FDCWD, file.parent_path().c_str(), 0, STATX_UID | STATX_MODE, &folder) != 0)
        return std::nullopt;
    if ((status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0)
        return Obstacle{"replace a file that is mounted by itself (mount its folder instead)", EBUSY};

    const bool pinned =
        ((status.stx_attributes | folder.stx_attributes) & (STATX_ATTR_APPEND | STATX_ATTR_IMMUTABLE)) != 0;
    const bool anothers_sticky_folder = (folder.stx_mode & S_ISVTX) != 0 && folder.stx_uid != geteuid();
    if (pinned || (anothers_sticky_folder && !has_owners_rights(file, status)))
        return Obstacle{"replace a file that this user may not remove", EPERM};
    return std::nullopt;
}

bool copy_rights(const std::filesystem::path& model, int descriptor) {
    struct stat status {};
    if (stat(model.c_str(), &status) != 0) return true;
    // Where the group cannot be kept, its rights do not pass to the new one.
    const bool same_group = fchown(descriptor, status.st_uid, status.st_gid) == 0 ||
                            fchown(descriptor, static_cast<uid_t>(-1), status.st_gid) == 0;

    const auto acl = std::make_unique<Acl>();
    const ssize_t bytes = getxattr(model.c_str(), kAclName, acl.get(), sizeof(Acl));
    if (bytes <= 0) {
        fremovexattr(descriptor, kAclName);  // one that the folder has handed down
        fchmod(descriptor, status.st_mode & (same_group ? 0777U : 0707U));
        return true;
    }
    for (posix_acl_xattr_entry& entry : acl->entries) {
        if (entry.e_tag == ACL_GROUP_OBJ && !same_group) entry.e_perm = 0;
    }
    return fsetxattr(descriptor, kAclName, acl.get(), static_cast<std::size_t>(bytes), 0) ==
           0;  // and the mode
}

}  // namespace grove::detail
