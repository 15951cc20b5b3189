#include "check/project.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

namespace grove::checker {
namespace {

// With every link followed, whether or not anything is at the end.
fs::path real_path(const fs::path& path) {
    std::error_code loop;
    return fs::weakly_canonical(follow_links(path), loop);
}

fs::path work_tree_around(const fs::path& folder) {
    std::error_code unreadable;
    for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (fs::exists(above / ".git", unreadable)) return above;
    }
    return folder;
}

// The script, if an argument names a file, and else the program, unless that is looked up in PATH.
std::optional<fs::path> own_file_in(const std::vector<std::string>& command) {
    std::error_code unreadable;
    for (const std::string& word : std::span(command).subspan(1)) {
        if (fs::is_regular_file(word, unreadable)) return real_path(word);
    }
    const bool is_a_path = command[0].find('/') != std::string::npos && fs::exists(command[0], unreadable);
    return is_a_path ? std::optional(real_path(command[0])) : std::nullopt;
}

// An installed program looks for its libraries beside itself, so a link to one stays a link to it.
bool is_installed_or_special(const fs::path& target) {
    std::error_code unreadable;
    const fs::file_status status = fs::status(target, unreadable);
    return target.empty() || fs::is_other(status) ||
           (fs::is_regular_file(status) && access(target.c_str(), X_OK) == 0 &&
            !holds_a_puzzle_input(target));
}

}  // namespace

bool holds_a_puzzle_input(const fs::path& file) {
    constexpr std::size_t kByteOrderMark = 3;
    std::error_code unreadable;
    std::string start(1024, '\0');
    return fs::is_regular_file(file, unreadable) &&
           std::ifstream(file).read(start.data(), std::ssize(start)) &&
           start.find_first_not_of("#.\r\n", kByteOrderMark) == std::string::npos;
}

Project::Project(std::vector<std::string> command, const std::optional<std::string>& input_file,
                 fs::path scratch, const std::stop_token& stop)
    : command_(std::move(command)), scratch_(std::move(scratch)), stop_(stop) {
    const fs::path home = fs::current_path(),
                   beside = own_file_in(command_).value_or(home / "").parent_path();
    add(work_tree_around(home));
    add(work_tree_around(beside));
    if (input_file) inputs_.insert(real_path(*input_file));
    has_an_input_ = !inputs_.empty();

    std::error_code unreadable;
    for (const fs::path& usual :
         {home / "input.txt", home / "input", beside / "input.txt", beside / "input"}) {
        const bool stays =
            has_an_input_ ? fs::exists(usual, unreadable) : fs::is_directory(usual, unreadable);
        if (!stays) inputs_.insert(real_path(usual));
    }
}

void Project::add(const fs::path& path) {
    throw_if_stopped(stop_);
    std::error_code unreadable;
    const fs::file_type type = fs::symlink_status(path, unreadable).type();
    if (is_too_large() || path == scratch_ || path.filename() == ".git" ||
        !entries_.emplace(path, type).second)
        return;
    if (type == fs::file_type::directory) {
        for (const fs::directory_entry& entry : fs::directory_iterator(path, unreadable)) add(entry.path());
    } else if (type == fs::file_type::symlink) {
        if (const fs::path target = real_path(path); !is_installed_or_special(target)) add(target);
    } else if (holds_a_puzzle_input(path)) {
        inputs_.insert(path);
    } else if (type == fs::file_type::regular) {
        bytes_ += static_cast<Int>(fs::file_size(path, unreadable));
    }
}

Invocation Project::copy(const Say& say) const {
    say(fmt::format("copying the {} files of your project", entries_.size()));
    for (const auto& [path, type] : entries_) {
        throw_if_stopped(stop_);
        const fs::path twin = twin_of(path);
        fs::create_directories(type == fs::file_type::directory ? twin : twin.parent_path());
        if (type == fs::file_type::symlink) {
            const fs::path target = real_path(path);
            if (!target.empty())
                fs::create_symlink(entries_.contains(target) ? twin_of(target) : target, twin);
        } else if (type == fs::file_type::regular && !inputs_.contains(path) &&
                   access(path.c_str(), R_OK) == 0) {
            fs::copy_file(path, twin);
            fs::last_write_time(twin, fs::last_write_time(path));  // or all would be built again
        }
    }
    for (const fs::path& input : inputs_) fs::create_directories(twin_of(input).parent_path());

    Invocation command{command_, twin_of(fs::current_path())};
    for (std::string& word : command.words) {
        if (!word.starts_with('/')) continue;
        const fs::path path = real_path(fs::path(word).parent_path()) / fs::path(word).filename();
        if (entries_.contains(path)) word = twin_of(path);
    }
    return command;
}

}  // namespace grove::checker
