#include "bitset/border_filter.hpp"

#include <utility>

namespace grove::detail {

void BorderFilter::put(Rows& rows) {
    see(bounds_of(rows.window()));
    const auto bytes_of = [](const Rows& each) {
        return static_cast<Int>(each.words.capacity()) * kWordBytes;
    };
    Int more_bytes = bytes_of(rows);
    waiting_.push_back(std::move(rows));
    rows = {};
    while (!waiting_.empty() && waiting_.front().box.bottom <= seen_.bottom - depth_) {
        let_oldest_through();
        more_bytes -= bytes_of(waiting_.front());
        rows = std::move(waiting_.front());
        waiting_.pop_front();
    }
    more_bytes > 0 ? charge_.add(more_bytes, "the border of the map") : charge_.refund(-more_bytes);
}

void BorderFilter::finish() {
    for (; !waiting_.empty(); waiting_.pop_front()) let_oldest_through();
    charge_.refund(charge_.bytes());
}

void BorderFilter::let_oldest_through() {
    const Window window = waiting_.front().window();
    const Box inside = seen_.grown(-depth_);
    if (inside.empty()) return kept_.put(window, window.box);
    for (const Box side : frame_between(seen_, inside)) kept_.put(window, side);
}

}  // namespace grove::detail
