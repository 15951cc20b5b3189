#include "console/signals.hpp"

#include <atomic>
#include <csignal>

#include "console/clock.hpp"

namespace grove::cli {
namespace {

std::atomic<int> first_signal = 0;
sigset_t handled;
std::atomic<Clock::time_point> first_came_at;
std::stop_source stop_source{std::nostopstate}, abandon_source{std::nostopstate};

// With no stop callback registered, a request is one atomic update.
void on_signal(int number) {
    // Shells and `timeout` send two signals at once, and that must not cut the last checkpoint short.
    constexpr std::chrono::milliseconds kQuickestFinger{100};
    if (int none = 0; first_signal.compare_exchange_strong(none, number)) {
        first_came_at = Clock::now();
        stop_source.request_stop();
    } else if (number == SIGINT && stop_source.stop_requested() &&
               Clock::now() - first_came_at.load() > kQuickestFinger) {
        abandon_source.request_stop();
    }
}

}  // namespace

void set_handler(int number, void (*handler)(int), int flags) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) return;
    action.sa_handler = handler;
    action.sa_flags = flags;
    sigaction(number, &action, nullptr);
    sigaddset(&handled, number);
}

std::stop_token catch_signals() {
    stop_source = {}, abandon_source = {};
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) set_handler(number, on_signal);
    for (const int number : {SIGPIPE, SIGXFSZ}) set_handler(number, SIG_IGN);
    return stop_source.get_token();
}

void catch_quit() { set_handler(SIGQUIT, on_signal); }

void die_by(int signal) {
    if (sigismember(&handled, signal) != 1) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

std::stop_token second_interrupt() { return abandon_source.get_token(); }

int caught_signal() { return first_signal; }

}  // namespace grove::cli
