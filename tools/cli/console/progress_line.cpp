#include "console/progress_line.hpp"

#include <fmt/format.h>

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

namespace grove::cli {
namespace {

constexpr double kQuietSeconds = 0.5, kRedrawSeconds = 0.1;
constexpr std::size_t kBarWidth = 12, kUsualColumns = 80;

}  // namespace

bool ProgressLine::visible() { return isatty(STDERR_FILENO) != 0; }

void ProgressLine::show(const Progress& progress) {
    // An animation plays its run twice.
    if (!first_ || progress.round < last_round_) first_ = {Clock::now(), progress.round};
    last_round_ = progress.round;
    if (progress.round != first_->round && is_due()) redraw(count_ + describe(progress));
}

void ProgressLine::count(Int done, Int all, const char* things) {
    if (all < 2 || !visible()) return;
    count_ = fmt::format("{} of {} {}  ", done, all, things);
    if (done > 0) {
        const double left =
            seconds_since(created_) / static_cast<double>(done) * static_cast<double>(all - done);
        count_ += describe_seconds(left) + " left  ";
    }
    if (is_due()) redraw(count_);
}

void ProgressLine::say(const std::string& text) {
    if (visible()) redraw(text);
}

bool ProgressLine::is_due() const {
    return seconds_since(created_) >= kQuietSeconds &&
           (width_ == 0 || seconds_since(drawn_) >= kRedrawSeconds);
}

void ProgressLine::redraw(const std::string& text) {
    drawn_ = Clock::now();
    winsize terminal{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) != 0) return;
    draw(text.substr(0, (terminal.ws_col > 0 ? terminal.ws_col : kUsualColumns) - 1));
}

std::string ProgressLine::describe(const Progress& progress) const {
    const Sample first = first_.value();
    const double rate = static_cast<double>(progress.round - first.round) / seconds_since(first.time);
    std::string text = fmt::format("round {}  {:.{}f} rounds/s  {}x{}", progress.round, rate,
                                   rate < 100 ? 1 : 0, progress.bounds.width(), progress.bounds.height());
    if (!progress.last_round) return text;
    const Int left = *progress.last_round - progress.round;
    const auto done = static_cast<std::size_t>(Int{kBarWidth} * progress.round / *progress.last_round);
    return text + fmt::format("  [{:.<{}}] {} left", std::string(done, '#'), kBarWidth,
                              describe_seconds(static_cast<double>(left) / rate));
}

void ProgressLine::clear() {
    if (width_ == 0) return;
    draw("");
    std::fputc('\r', stderr);
}

void ProgressLine::draw(const std::string& text) {
    std::fputs(fmt::format("\r{:{}}", text, width_).c_str(), stderr);
    width_ = text.size();
}

}  // namespace grove::cli
