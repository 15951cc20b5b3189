#include "checking/stand_in.hpp"

#include <cstdlib>
#include <fstream>

#include "grove/errors.hpp"

namespace grove::cli {

namespace fs = std::filesystem;

namespace {

// An example is left alone, since a solver may test itself on it first.
bool looks_like_a_puzzle_input(const fs::directory_entry& entry) {
    std::error_code unreadable;
    std::string start(1024, '\0');
    return entry.is_regular_file(unreadable) &&
           std::ifstream(entry.path()).read(start.data(), std::ssize(start)) &&
           start.find_first_not_of("#.\r\n") == std::string::npos;
}

// With links followed in its folder, so that `..` means the same in the tree.
fs::path place_of(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
}

// A script or a built solver, as opposed to an interpreter or an option.
bool is_own_file(const std::vector<std::string>& command, const std::string& word) {
    std::error_code unreadable;
    const bool is_looked_up = &word == command.data() && word.find('/') == std::string::npos;
    const bool is_elsewhere =
        &word == command.data() && command.size() > 1 && fs::is_symlink(word, unreadable);
    return !is_looked_up && !is_elsewhere && !word.starts_with("/usr/") &&
           fs::is_regular_file(word, unreadable);
}

}  // namespace

StandIn::StandIn(const std::vector<std::string>& command, const std::optional<std::string>& input_file)
    : home_(fs::current_path()) {
    std::set<fs::path> folders{home_};
    for (const std::string& word : command) {
        if (is_own_file(command, word)) folders.insert(place_of(word).parent_path());
    }
    if (input_file) {
        if (fs::path(*input_file).is_absolute() || !fs::path(*input_file).has_filename())
            throw UsageError("--input-file takes the relative path that the solver opens");
        fixed_.insert(place_of(*input_file));
        folders.clear();
    }
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        for (const char* name : {"input.txt", "input"}) {
            if (!fs::is_directory(folder / name, unreadable)) fixed_.insert(folder / name);
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
            if (looks_like_a_puzzle_input(entry)) fixed_.insert(entry.path());
        }
    }

    std::string name = fs::absolute(fs::temp_directory_path() / "grove-check-XXXXXX");
    if (mkdtemp(name.data()) == nullptr) throw IoError(name, "create", errno);
    scratch_ = name;
}

StandIn::~StandIn() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);  // which follows no link
}

bool StandIn::hides_an_input() const {
    std::error_code unreadable;
    return std::ranges::any_of(fixed_, [&](const fs::path& file) { return fs::exists(file, unreadable); });
}

bool StandIn::stands_in_for(const fs::path& file) const {
    std::error_code missing;
    return std::ranges::any_of(fixed_,
                               [&](const fs::path& fixed) { return fs::equivalent(fixed, file, missing); });
}

fs::path StandIn::twin_of(const fs::path& path) const { return scratch_ / "root" / path.relative_path(); }

// Its twin becomes a real folder of links, as do those above it.
void StandIn::mirror(const fs::path& folder) {
    if (!folders_.insert(folder).second) return;
    if (folder.has_relative_path()) make_way_for(folder);
    fs::create_directory(twin_of(folder));
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable))
        fs::create_symlink(entry.path(), twin_of(entry.path()));
}

void StandIn::make_way_for(const fs::path& file) {
    mirror(file.parent_path());
    fs::remove(twin_of(file));
}

// A script is copied, because one that looks beside itself would follow a link back to the user's input.
std::vector<std::string> StandIn::set_up(std::vector<std::string> command) {
    mirror(home_);
    for (const fs::path& file : fixed_) make_way_for(file);
    for (std::string& word : command) {
        if (!is_own_file(command, word) || word == map_file()) continue;
        const fs::path file = place_of(word);
        if (!fixed_.contains(file)) make_way_for(file), fs::copy_file(file, twin_of(file));
        if (fs::path(word).is_absolute()) word = twin_of(file);
    }
    return command;
}

void StandIn::serve(std::string_view map) const {
    std::vector<fs::path> files{map_file()};
    for (const fs::path& file : is_set_up() ? fixed_ : std::set<fs::path>{}) files.push_back(twin_of(file));
    for (const fs::path& file : files) {
        fs::remove(file);  // never write through whatever the solver has left here
        if (!(std::ofstream(file) << map << std::flush)) throw IoError(file.string(), "write", errno);
    }
}

std::vector<std::string> StandIn::fixed_names() const {
    std::vector<std::string> names;
    for (const fs::path& file : fixed_) names.push_back(file.lexically_relative(home_));
    return names;
}

}  // namespace grove::cli
