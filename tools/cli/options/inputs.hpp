// The maps that a command is given: files, or generated ones.
#pragma once

#include <string>
#include <vector>

#include "grove/grove.hpp"

namespace grove::cli {

struct Input {
    std::optional<std::string> file;
    RandomMap map{};  // if there is no file

    // As messages name it.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string size() const {
        return std::to_string(map.width) + "x" + std::to_string(map.height);
    }

    [[nodiscard]] Grove load(const Reading& reading, const Options& options) const;
    [[nodiscard]] Part1 part1(const Reading& reading, const Options& options) const;

    // Whether it is likely to keep one thread busy and no more, and can be read twice.
    [[nodiscard]] bool is_small() const;
};

struct Inputs {
    struct Seeds {
        std::uint64_t first, last;
    };

    // They are counted and never listed: by size, then by density, then by seed.
    [[nodiscard]] Int count() const;
    [[nodiscard]] Input operator[](Int i) const;

    std::vector<std::string> files;
    std::vector<Point> sizes;
    std::vector<double> densities{0.5};
    std::vector<Seeds> seeds{{1, 1}};

private:
    [[nodiscard]] Int seed_count() const;
};

}  // namespace grove::cli
