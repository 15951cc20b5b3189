#include "view/film.hpp"

namespace grove::cli {

Film::Film(Grove start, const Options& options)
    : options_(options), grove_(std::move(start)), round_(grove_.round()) {
    kept_.emplace(round_, Grove(grove_, options));
}

void Film::wind_to(Int round) {
    round = std::max(round, kept_.begin()->first);
    if (round == round_ || (round > round_ && has_settled())) return;
    if (round < round_)
        grove_ = std::prev(kept_.upper_bound(std::max(round - 1, kept_.begin()->first)))->second;

    Options options = options_;
    for (const auto& [kept_round, grove] : kept_) options.memory_in_use += grove.bytes();
    moved_ = {};
    const auto hold = [&](const Snapshot& snapshot) {
        moved_ = Grove(snapshot.moved, options.beside(grove_.bytes()));
        round_ = snapshot.round;
    };
    watch(grove_, {.to_round = round, .from_round = round}, hold, options);
    keep_a_copy();
}

void Film::keep_a_copy() {
    constexpr Int kMostBytes = Int{64} << 20, kMostCopies = 256;
    const Int most = std::min(
        std::min(kMostBytes, options_.max_memory.value_or(kMaxRound) / 4) / grove_.bytes(), kMostCopies);
    if (most < 2 || grove_.round() < kept_.rbegin()->first + spacing_) return;
    kept_.emplace(grove_.round(), grove_);
    if (std::ssize(kept_) <= most) return;
    spacing_ *= 2;
    std::erase_if(kept_, [i = 0](const auto& /*copy*/) mutable { return i++ % 2 == 1; });
}

}  // namespace grove::cli
