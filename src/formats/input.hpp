// One file on its way into a grove: what every reader is given.
#pragma once

#include "bitset/builder.hpp"
#include "formats/scanner.hpp"
#include "grove/errors.hpp"
#include "grove/generate.hpp"

namespace grove::detail {

class Input {
public:
    // `start_round` is the caller's word for the rounds already played.
    Input(Source& bytes, Builder& rows, Resources& job, std::optional<Int> start_round)
        : source(bytes), builder(rows), resources(job), round_(start_round) {}

    [[nodiscard]] std::optional<Int> round() const { return round_; }

    // The round that the file gives.
    void set_round(Int round) {
        if (round_ && round_ != round) {
            throw UsageError(source.name() + ": the file is at round " + std::to_string(round) +
                                 ", not at round " + std::to_string(*round_) + "; leave out the start round",
                             Hint::StartRound);
        }
        round_ = round;
    }

    [[noreturn]] void fail(Int line, Int column, std::string_view cause, Hint hint = Hint::None) const {
        throw InputError({source.name(), line, column}, cause, hint);
    }

    Source& source;
    Builder& builder;
    Resources& resources;
    Paths paths = Paths::Both;

    // The file says that no elf moved in its round, as the last map of a trace does.
    bool nobody_moved = false;

private:
    std::optional<Int> round_;
};

// The two ways in which a map reaches a builder. The first returns the builder's grove.
Grove read_into(Builder& builder, std::unique_ptr<Source> source, const Reading& reading,
                Resources& resources, Paths paths = Paths::Both);
void generate_into(Builder& builder, const RandomMap& map, Resources& resources);

}  // namespace grove::detail
