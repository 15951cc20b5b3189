#include "engine/workshop.hpp"

namespace grove::detail {

Workshop::Workshop(Bitset& tiles, Resources& job)
    : bits(tiles), resources(job), charge_(job.budget), findings_(job.budget) {
    findings_.emplace_back(job.budget);
}

void Workshop::prepare(int threads, Int words, bool finds_pairs) {
    if (words * kWordBytes > workspace_.bytes()) grow_workspace(words);
    threads_ = resources.team->gather(threads);
    while (std::ssize(findings_) < threads_) findings_.emplace_back(resources.budget);
    for (int member = 1; member < threads_; ++member) findings(member).tallies = findings().tallies;
    for (Findings& each : findings_) finds_pairs ? each.pairs.restart() : each.pairs.forget();
    findings().changes.restart();
}

bool Workshop::has_room_for(Int words, Int other_bytes) const {
    if (leaves_room_for_a_copy) other_bytes += bits.bytes();
    return resources.budget.allows(std::max<Int>(words * kWordBytes - workspace_.bytes(), 0) + other_bytes);
}

// A spreading grove asks for a little more with every plan. Fresh pages are slow, so it gets extra.
void Workshop::grow_workspace(Int words) {
    constexpr Int kWorthAHugePage = kHugePageBytes / 8;  // in small pages, as many bytes take as long to get
    const Int needed = words * kWordBytes;
    const Int wanted =
        needed < kWorthAHugePage ? 2 * needed : std::max(needed + kWorthAHugePage, kHugePageBytes);
    charge_.refund(std::exchange(workspace_, {}).bytes());
    const bool is_roomy = resources.budget.allows(needed + 4 * (wanted - needed));
    Charge charge(resources.budget, is_roomy ? wanted : needed, "playing the grove");
    workspace_ = Buffer(charge.bytes() / kWordBytes, Buffer::Fill::Anything);
    charge_ = std::move(charge);
}

void Workshop::collect() noexcept {
    Findings& all = findings();
    for (int member = 1; member < threads_; ++member) {
        all.pairs.take_over(findings(member).pairs);
        all.changes.take_over(findings(member).changes);
        for (auto sum = all.tallies.begin(); const Tally& tally : findings(member).tallies) {
            *sum = {tally.round, sum->moved + tally.moved, sum->bounds | tally.bounds};
            ++sum;
        }
    }
}

}  // namespace grove::detail
