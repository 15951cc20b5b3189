#include "formats/input.hpp"

namespace grove::detail {

void Input::set_round(Int round) {
    if (round_ && round_ != round) {
        throw UsageError(source.name() + ": the file is at round " + std::to_string(round) +
                             ", not at round " + std::to_string(*round_) + "; leave out the start round",
                         Hint::StartRound);
    }
    round_ = round;
}

void Input::fail(Int line, Int column, std::string_view cause, Hint hint) const {
    throw InputError({source.name(), line, column}, cause, hint);
}

}  // namespace grove::detail
