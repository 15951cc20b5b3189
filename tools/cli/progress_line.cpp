#include "progress_line.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <iomanip>
#include <iostream>
#include <sstream>

namespace grove::cli {
namespace {

constexpr double kQuietSeconds = 0.5, kRedrawSeconds = 0.1;
constexpr std::size_t kBarWidth = 12, kUsualColumns = 80;

}  // namespace

std::string describe_seconds(double seconds) {
    std::ostringstream text;
    const auto whole = static_cast<Int>(std::min(seconds, 1e15));
    text << std::setprecision(3);
    if (seconds < 0.9995e-3) {
        text << seconds * 1e6 << " us";
    } else if (seconds < 0.9995) {
        text << seconds * 1e3 << " ms";
    } else if (whole < 60) {
        text << seconds << " s";
    } else if (whole < 3600) {
        text << whole / 60 << " min " << whole % 60 << " s";
    } else {
        text << whole / 3600 << " h " << whole / 60 % 60 << " min";
    }
    return text.str();
}

bool ProgressLine::visible() { return isatty(STDERR_FILENO) != 0; }

void ProgressLine::show(const Progress& progress) {
    // An animation plays its run twice.
    if (!first_ || progress.round < last_round_) first_ = {Clock::now(), progress.round};
    last_round_ = progress.round;
    if (progress.round == first_->round || seconds_since(created_) < kQuietSeconds ||
        seconds_since(drawn_) < kRedrawSeconds)
        return;

    drawn_ = Clock::now();
    winsize terminal{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) != 0) return;
    draw(describe(progress).substr(0, (terminal.ws_col > 0 ? terminal.ws_col : kUsualColumns) - 1));
}

std::string ProgressLine::describe(const Progress& progress) const {
    const Sample first = first_.value();
    const double rate = static_cast<double>(progress.round - first.round) / seconds_since(first.time);
    std::ostringstream text;
    text << "round " << progress.round << "  " << std::fixed << std::setprecision(rate < 100 ? 1 : 0) << rate
         << " rounds/s  " << progress.bounds.width() << "x" << progress.bounds.height();
    if (progress.last_round) {
        const Int left = *progress.last_round - progress.round;
        const auto done = static_cast<std::size_t>(Int{kBarWidth} * progress.round / *progress.last_round);
        text << "  [" << std::string(done, '#') << std::string(kBarWidth - done, '.') << "] "
             << describe_seconds(static_cast<double>(left) / rate) << " left";
    }
    return text.str();
}

void ProgressLine::clear() {
    if (width_ == 0) return;
    draw("");
    std::cerr << '\r';
}

void ProgressLine::draw(const std::string& text) {
    std::cerr << '\r' + text + std::string(width_ - std::min(width_, text.size()), ' ');
    width_ = text.size();
}

}  // namespace grove::cli
