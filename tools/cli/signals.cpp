#include "signals.hpp"

#include <atomic>
#include <csignal>

namespace grove::cli {
namespace {

std::atomic<int> first_signal = 0;
std::stop_source stop_source{std::nostopstate};

// With no stop callback registered, the request is one atomic update. Later signals change nothing: shells
// and `timeout` send two, and the second must not cut the last checkpoint short.
void on_signal(int number) {
    int none = 0;
    if (first_signal.compare_exchange_strong(none, number)) stop_source.request_stop();
}

}  // namespace

std::stop_token catch_signals() {
    stop_source = {};
    struct sigaction stop {
    }, ignore{}, hangup{};
    stop.sa_handler = on_signal;
    ignore.sa_handler = SIG_IGN;
    sigaction(SIGINT, &stop, nullptr);
    sigaction(SIGTERM, &stop, nullptr);
    sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &stop, nullptr);  // `nohup` has the last word
    sigaction(SIGPIPE, &ignore, nullptr);
    sigaction(SIGXFSZ, &ignore, nullptr);
    return stop_source.get_token();
}

int caught_signal() { return first_signal; }

}  // namespace grove::cli
