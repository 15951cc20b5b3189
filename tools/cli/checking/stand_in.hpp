// A scratch folder that gives a solver the map, and can stand in for the user's working folder.
//
// Many solvers open a fixed file such as input.txt, which must not be touched. So the solver runs in a tree
// of links to the user's files, in which only that name is a file of ours.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace grove::cli {

class StandIn {
public:
    // The fixed files are `input_file`, or else those that look like inputs, here and beside the solver.
    StandIn(const std::vector<std::string>& command, const std::optional<std::string>& input_file);
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    ~StandIn();

    // Whether one of the fixed files exists.
    [[nodiscard]] bool hides_an_input() const;

    // Whether it is one of those.
    [[nodiscard]] bool stands_in_for(const std::filesystem::path& file) const;

    // Builds the tree, and returns the command with its own files in there.
    std::vector<std::string> set_up(std::vector<std::string> command);
    [[nodiscard]] bool is_set_up() const { return !folders_.empty(); }

    // Writes it to `map_file`, and to the fixed files once the tree is built.
    void serve(std::string_view map) const;

    [[nodiscard]] std::filesystem::path map_file() const { return scratch_ / "map.txt"; }
    [[nodiscard]] std::filesystem::path folder() const { return twin_of(home_); }
    [[nodiscard]] std::vector<std::string> fixed_names() const;

private:
    [[nodiscard]] std::filesystem::path twin_of(const std::filesystem::path& path) const;
    void mirror(const std::filesystem::path& folder);
    void make_way_for(const std::filesystem::path& file);

    std::filesystem::path home_, scratch_;
    std::set<std::filesystem::path> fixed_, folders_;  // the user's paths
};

}  // namespace grove::cli
