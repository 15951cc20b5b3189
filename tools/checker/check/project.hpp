// The files around a solver, and a real copy of them in which it can read and write what it likes.
#pragma once

#include <map>
#include <set>

#include "check/process.hpp"

namespace grove::checker {

namespace fs = std::filesystem;

using Say = std::function<void(const std::string& progress)>;

// An example is too small to count, since a solver may test itself on it first.
bool holds_a_puzzle_input(const fs::path& file);

class Project {
public:
    // Lists the git work tree, or else the folder, that we are in, the same for the solver's own file, and
    // whatever their links lead to. It gives up once they are too large.
    Project(std::vector<std::string> command, const std::optional<std::string>& input_file, fs::path scratch,
            const std::stop_token& stop);

    [[nodiscard]] bool is_too_large() const { return bytes_ > Int{2} << 30 || entries_.size() > 100'000; }

    // Before anything shows that the solver needs it.
    [[nodiscard]] bool is_worth_copying() const {
        return !is_too_large() && (has_an_input_ || bytes_ < 64 << 20);
    }

    // Makes the copy in the scratch folder, and returns the command that runs in there.
    [[nodiscard]] Invocation copy(const Say& say) const;

    // The user's files whose twins are to hold the map. Some may not exist.
    [[nodiscard]] const std::set<fs::path>& inputs() const { return inputs_; }
    [[nodiscard]] fs::path twin_of(const fs::path& path) const {
        return scratch_ / "copy" / path.relative_path();
    }

private:
    void add(const fs::path& path);

    std::vector<std::string> command_;
    fs::path scratch_;
    const std::stop_token& stop_;
    std::map<fs::path, fs::file_type> entries_;  // by real path; a folder comes before its files
    std::set<fs::path> inputs_;
    Int bytes_ = 0;
    bool has_an_input_ = false;
};

}  // namespace grove::checker
