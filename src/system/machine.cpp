#include "system/machine.hpp"

#include <sched.h>

#include <array>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace grove::detail {
namespace {

namespace fs = std::filesystem;

// The number after the word `key`, or else the file's word number `skip`.
// Nothing for "max" or a missing file.
std::optional<Int> read_number(const fs::path& file, std::string_view key = {}, int skip = 0) {
    std::ifstream in(file);
    in.imbue(std::locale::classic());  // the caller's may group digits
    std::string word;
    while (!key.empty() && in >> word && word != key) {
    }
    for (int i = 0; i < skip; ++i) in >> word;
    Int number = 0;
    return in >> number ? std::optional(number) : std::nullopt;
}

// The folders of this process's control groups and of all their parents, in versions 1 and 2.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
    std::vector<fs::path> folders;
    std::ifstream in(root / "proc/self/cgroup");
    for (std::string id, controllers, group;
         std::getline(in, id, ':') && std::getline(in, controllers, ':') && std::getline(in, group);) {
        const bool unified = controllers.empty();
        if (!unified && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
        folders.push_back(root / "sys/fs/cgroup" / (unified ? "" : controller));
        for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folders.back() / part);
    }
    return folders;
}

}  // namespace

Int free_memory(const fs::path& root) {
    const auto available_kib = read_number(root / "proc/meminfo", "MemAvailable:");
    Int free = available_kib ? *available_kib * 1024 : std::numeric_limits<Int>::max() / 2;
    for (const fs::path& group : control_groups(root, "memory")) {
        const auto part = [&](std::string_view key) {
            return read_number(group / "memory.stat", key).value_or(0);
        };
        const auto apply = [&](const char* limit_file, const auto& used) {
            if (const auto limit = read_number(group / limit_file))
                free = std::min(free, *limit - std::max<Int>(used(), 0));
        };
        // All that is charged to the group, less the caches that the kernel drops on demand.
        const auto used = [&] {
            return read_number(group / "memory.current").value_or(0) - part("active_file") -
                   part("inactive_file") - part("slab_reclaimable");
        };
        const auto used_in_version_1 = [&] {
            return read_number(group / "memory.usage_in_bytes").value_or(0) - part("total_active_file") -
                   part("total_inactive_file");
        };
        apply("memory.max", used);
        apply("memory.high", used);  // past it the kernel slows the group to a crawl
        apply("memory.limit_in_bytes", used_in_version_1);
    }
    return std::max<Int>(free, 0);
}

Int resident_memory() { return read_number("/proc/self/status", "RssAnon:").value_or(0) * 1024; }

int usable_cores(const fs::path& root) {
    std::array<cpu_set_t, 8> allowed{};  // one set is too small for the largest machines
    Int cores = sched_getaffinity(0, sizeof allowed, allowed.data()) == 0
                    ? CPU_COUNT_S(sizeof allowed, allowed.data())
                    : 1;
    const auto apply = [&](std::optional<Int> quota, std::optional<Int> period) {
        if (quota > 0 && period > 0) cores = std::min(cores, (*quota + *period - 1) / *period);
    };
    for (const fs::path& group : control_groups(root, "cpu")) {
        apply(read_number(group / "cpu.max"), read_number(group / "cpu.max", {}, 1));
        apply(read_number(group / "cpu.cfs_quota_us"), read_number(group / "cpu.cfs_period_us"));
    }
    return static_cast<int>(cores);
}

}  // namespace grove::detail
