// A grove while a reader fills it, with all that every reader needs.
#pragma once

#include <optional>
#include <string>

#include "formats/notes.hpp"
#include "formats/source.hpp"
#include "grove/options.hpp"
#include "grove/state.hpp"
#include "kernel.hpp"
#include "system/memory.hpp"
#include "system/team.hpp"

namespace grove::detail {

class Draft {
public:
    Draft(std::string name, std::optional<Int> start_round, const Options& options);

    // Makes `box` writable, or throws a `LimitError` that names the file.
    void cover(Box box) {
        if (!covered_.contains(box)) grow(box);
    }

    // Copies a row that starts at any column. The row's unused bits must be zero.
    void put_row(Point first, const Word* row, Int width);

    // The round that the file gives.
    void set_round(Int round);
    void set_heading(const Heading& heading);
    [[nodiscard]] bool knows_round() const { return round_.has_value(); }

    [[noreturn]] void fail(Int line, Int column, std::string_view cause) const;

    [[nodiscard]] Bitset& bits() { return bits_; }
    [[nodiscard]] const simd::Kernel& kernel() const { return kernel_; }
    [[nodiscard]] Team& team() { return team_; }

    // `elves` is how many the reader has set.
    Grove finish(Int elves);

private:
    void grow(Box box);

    std::string name_;
    std::optional<Int> round_;
    const simd::Kernel& kernel_;
    MemoryLimit memory_;
    Team team_;
    Bitset bits_;
    Box covered_;
    Heading heading_;
};

}  // namespace grove::detail
