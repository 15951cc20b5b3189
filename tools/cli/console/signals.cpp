#include "console/signals.hpp"

#include <atomic>
#include <csignal>

namespace grove::cli {
namespace {

std::atomic<int> first_signal = 0;
sigset_t handled;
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
    const auto handle = [](int number, void (*handler)(int)) {
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) return;
        action.sa_handler = handler;
        sigaction(number, &action, nullptr);
        sigaddset(&handled, number);
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) handle(number, on_signal);
    for (const int number : {SIGPIPE, SIGXFSZ}) handle(number, SIG_IGN);
    return stop_source.get_token();
}

void die_by(int signal) {
    if (sigismember(&handled, signal) != 1) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

int caught_signal() { return first_signal; }

}  // namespace grove::cli
