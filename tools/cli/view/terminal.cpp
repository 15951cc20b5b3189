#include "view/terminal.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "console/signals.hpp"

#include "grove/errors.hpp"

namespace grove::cli {
namespace {

constexpr std::string_view kEnter = "\x1b[?1049h\x1b[?25l", kLeave = "\x1b[0m\x1b[?25h\x1b[?1049l";

// SIGINT, SIGTERM and SIGHUP only ask for a stop, and so reach the destructor.
constexpr std::array kAbruptSignals{SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE,
                                    SIGILL,  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

// What a signal handler needs.
int keyboard = -1;
termios usual;
std::atomic<bool> is_taken = false;  // the screen shows our picture
std::atomic<bool> needs_taking = true;

void send(std::string_view codes) {
    [[maybe_unused]] const ssize_t written = ::write(STDOUT_FILENO, codes.data(), codes.size());
}

// In the background the keyboard's mode is the shell's business, and setting it would stop us.
void give_back() {
    needs_taking = true;
    if (!is_taken.exchange(false)) return;
    const pid_t foreground = tcgetpgrp(keyboard);
    if (foreground <= 0 || foreground == getpgrp()) tcsetattr(keyboard, TCSANOW, &usual);
    send(kLeave);
}

// Only SIGTSTP comes back from the `raise`.
void on_abrupt_signal(int number) {
    const int error = errno;
    give_back();
    set_handler(number, SIG_DFL);
    std::raise(number);
    set_handler(number, on_abrupt_signal, SA_NODEFER);
    errno = error;
}

// After a stop that no handler saw, the shell has set its own mode.
void on_continue(int /*number*/) { needs_taking = true; }

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string colour_code(Colour colour, const char* layer, bool true_colour) {
    if (true_colour) return fmt::format("\x1b[{};2;{};{};{}m", layer, colour.red, colour.green, colour.blue);
    const auto level = [](int channel) { return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40; };
    return fmt::format("\x1b[{};5;{}m", layer,
                       16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue));
}

// Tiles are half blocks.
// Density is a shade for what the ground does, and it is the upper pixel's if both have elves.
const char* plain_character(const Picture& picture, std::uint8_t upper, std::uint8_t lower) {
    constexpr std::array kHalves{" ", "▀", "▄", "█"}, kShades{" ", "░", "▒", "█"};
    if (picture.palette.size() > kStuckInk + 1)
        return kShades.at(Picture::ink_of(upper != kGroundInk ? upper : lower));
    return kHalves.at((upper != kGroundInk ? 1U : 0U) + (lower != kGroundInk ? 2U : 0U));
}

}  // namespace

Terminal::Terminal() {
    // The map may have come through standard input.
    keyboard = isatty(STDIN_FILENO) != 0 ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (keyboard < 0) throw IoError("the terminal", "read keys", errno);
    for (const int number : kAbruptSignals) set_handler(number, on_abrupt_signal, SA_NODEFER);
    set_handler(SIGCONT, on_continue);
}

Terminal::~Terminal() {
    for (const int number : kAbruptSignals) set_handler(number, SIG_DFL);
    set_handler(SIGCONT, SIG_DFL);
    give_back();
    close(keyboard);
}

bool Terminal::can_draw() { return environment("TERM") != "dumb"; }

bool Terminal::take(const std::stop_token& stop) {
    if (!needs_taking) return false;
    // In the background this stops us, until the shell brings us to the front or someone ends us.
    for (throw_if_stopped(stop); tcdrain(keyboard) != 0; throw_if_stopped(stop)) {
        if (errno != EINTR) throw IoError("the terminal", "read keys", errno);
    }
    needs_taking = false;
    if (!is_taken && tcgetattr(keyboard, &usual) != 0) throw IoError("the terminal", "read keys", errno);
    termios raw = usual;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    is_taken = true;
    tcsetattr(keyboard, TCSANOW, &raw);
    send(kEnter);
    return true;
}

Point Terminal::size() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return {80, 24};
    return {window.ws_col, std::max<Int>(window.ws_row, 2)};
}

std::optional<std::string> Terminal::read_keys(double seconds) {
    pollfd waiting{keyboard, POLLIN, 0};
    if (poll(&waiting, 1, static_cast<int>(seconds * 1000)) <= 0 || needs_taking) return "";
    std::string bytes(1024, '\0'), keys;
    const ssize_t got = read(keyboard, bytes.data(), bytes.size());
    if (got <= 0) return got < 0 && errno == EINTR ? std::optional(keys) : std::nullopt;
    bytes.resize(static_cast<std::size_t>(got));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] != '\x1b' || i + 2 >= bytes.size()) {
            keys += bytes[i];
            continue;
        }
        for (i += 2; i + 1 < bytes.size() && bytes[i] < '@';) ++i;
        if ('A' <= bytes[i] && bytes[i] <= 'D') keys += "kjlh"[bytes[i] - 'A'];
    }
    return keys;
}

std::string screen_of(const Picture& picture, std::string status, Point size) {
    const bool coloured = environment("NO_COLOR").empty();
    const bool true_colour = environment("COLORTERM") == "truecolor" || environment("COLORTERM") == "24bit";
    const Point corner{(size.x - picture.width) / 2, size.y - 1 - picture.height / 2};
    const auto pixel = [&](Int x, Int y) -> std::uint8_t {
        const Point at{x - corner.x, y - corner.y / 2 * 2};
        return Box{0, 0, picture.width, picture.height}.contains(at)
                   ? picture.pixels[static_cast<std::size_t>(at.y * picture.width + at.x)]
                   : std::uint8_t{kGroundInk};
    };

    std::string screen;
    int foreground = -1, background = -1;
    for (Int row = 0; row + 1 < size.y; ++row) {
        screen += fmt::format("\x1b[{}H", row + 1);
        for (Int x = 0; x < size.x; ++x) {
            const std::uint8_t upper = pixel(x, 2 * row), lower = pixel(x, 2 * row + 1);
            if (!coloured) {
                screen += plain_character(picture, upper, lower);
                continue;
            }
            if (std::exchange(background, lower) != lower)
                screen += colour_code(picture.palette[lower], "48", true_colour);
            if (upper != lower && std::exchange(foreground, upper) != upper)
                screen += colour_code(picture.palette[upper], "38", true_colour);
            screen += upper == lower ? " " : "▀";
        }
    }
    status.resize(static_cast<std::size_t>(size.x - 1), ' ');
    return screen + fmt::format("{}\x1b[{}H{}\x1b[K", coloured ? "\x1b[0m" : "", size.y, status);
}

}  // namespace grove::cli
