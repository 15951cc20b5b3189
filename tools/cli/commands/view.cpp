#include <fmt/format.h>

#include <cmath>

#include "commands/commands.hpp"
#include "view/film.hpp"
#include "view/terminal.hpp"

namespace grove::cli {
namespace {

constexpr double kFrameSeconds = 1.0 / 30;

// What part of the ground is shown.
// Until the user takes over, it holds every elf and moves as seldom as it can.
class Viewport {
public:
    [[nodiscard]] Box view(Point pixels) const {
        const auto tiles = [&](Int count) {
            return std::max<Int>(zoom_ >= 0 ? count >> zoom_ : count << -zoom_, 1);
        };
        const Point corner{centre_.x - tiles(pixels.x) / 2, centre_.y - tiles(pixels.y) / 2};
        return {corner.x, corner.y, corner.x + tiles(pixels.x), corner.y + tiles(pixels.y)};
    }

    void follow(Box elves, Point pixels) {
        if (by_hand_ || (fitted_to_ == pixels && view(pixels).contains(elves))) return;
        const Box wanted =
            elves.grown(fitted_to_ == pixels ? std::max(elves.width(), elves.height()) / 16 : 0);
        centre_ = {elves.left + elves.width() / 2, elves.top + elves.height() / 2};
        for (zoom_ = 1; zoom_ > kFarthest && !view(pixels).contains(wanted);) --zoom_;
        fitted_to_ = pixels;
    }

    void zoom(int steps) {
        zoom_ = std::clamp(zoom_ + steps, kFarthest, kNearest);
        by_hand_ = true;
    }

    void pan(Point step, Point pixels) {
        const Box shown = view(pixels);
        centre_ = {centre_.x + step.x * (1 + shown.width() / 8),
                   centre_.y + step.y * (1 + shown.height() / 8)};
        by_hand_ = true;
    }

private:
    static constexpr int kFarthest = -27, kNearest = 3;

    Point centre_, fitted_to_;
    int zoom_ = 0;  // a tile is 2 ^ zoom pixels wide
    bool by_hand_ = false;
};

class Viewer {
public:
    Viewer(Film& film, Console& console) : film_(film), console_(console) {}

    void run() {
        const Terminal terminal;
        while (!console_.stop().stop_requested()) {
            const auto start = Clock::now();
            draw();
            const auto keys = Terminal::read_keys(std::max(kFrameSeconds - seconds_since(start), 0.0));
            if (!keys || !std::ranges::all_of(*keys, [&](char key) { return press(key); })) return;
            if (playing_) play_on(seconds_since(start));
        }
    }

private:
    [[nodiscard]] static Point pixels() { return {Terminal::size().x, 2 * (Terminal::size().y - 1)}; }

    // Returns false to quit.
    bool press(char key) {
        constexpr Int kFastest = Int{1} << 20;
        switch (key) {
            case 'q': return false;
            case ' ': playing_ = !playing_; break;
            case '.':
            case ',':
                playing_ = false;
                film_.wind_to(film_.now().round + (key == '.' ? 1 : -1));
                break;
            case ']': speed_ = std::min(2 * speed_, kFastest); break;
            case '[': speed_ = std::max<Int>(speed_ / 2, 1); break;
            case '=':
            case '+': viewport_.zoom(1); break;
            case '-': viewport_.zoom(-1); break;
            case '0': viewport_ = {}; break;
            case 'h': viewport_.pan({-1, 0}, pixels()); break;
            case 'j': viewport_.pan({0, 1}, pixels()); break;
            case 'k': viewport_.pan({0, -1}, pixels()); break;
            case 'l': viewport_.pan({1, 0}, pixels()); break;
            case '?': shows_keys_ = !shows_keys_; break;
            default: break;
        }
        return true;
    }

    // A huge grove falls behind its speed, so that keys are still answered.
    void play_on(double seconds) {
        rounds_due_ = std::min(rounds_due_ + seconds * static_cast<double>(speed_), most_at_once_);
        const Int rounds = static_cast<Int>(rounds_due_);
        if (rounds == 0 || film_.has_settled()) return;
        const auto start = Clock::now();
        film_.wind_to(film_.now().round + rounds);
        rounds_due_ -= static_cast<double>(rounds);
        most_at_once_ =
            1 + static_cast<double>(rounds) * std::min(3 * kFrameSeconds / seconds_since(start), 4.0);
    }

    [[nodiscard]] std::string status() const {
        if (shows_keys_)
            return "space pause  . , step  ] [ speed  + - zoom  arrows pan  0 fit  ? back  q quit";
        const Snapshot now = film_.now();
        const Box box = now.grove.bounds();
        const auto movers = now.movers();
        const std::string motion = film_.has_settled() ? "settled"
                                   : playing_          ? fmt::format("{}/s", speed_)
                                                       : "paused";
        return fmt::format("round {}  {} moved  {}x{} at ({}, {})  {}  ? keys  q quit", now.round,
                           movers ? std::to_string(*movers) : "?", box.width(), box.height(), box.left,
                           box.top, motion);
    }

    void draw() {
        const Point size = Terminal::size(), area = pixels();
        viewport_.follow(film_.now().grove.bounds(), area);
        const Scene scene{status(), viewport_.view(area), size, film_.now().round};
        if (!Terminal::take(console_.stop()) && scene == drawn_) return;
        console_.result(
            screen_of(paint(film_.now(), scene.view, area.x, area.y, console_.stop()), scene.status, size));
        drawn_ = scene;
    }

    struct Scene {
        std::string status;
        Box view;
        Point size;
        Int round = 0;

        friend bool operator==(const Scene&, const Scene&) = default;
    };

    Film& film_;
    Console& console_;
    Viewport viewport_;
    Scene drawn_;
    bool playing_ = true, shows_keys_ = false;
    Int speed_ = std::max<Int>(film_.now().grove.bounds().width() / 2, 2);  // rounds a second
    double rounds_due_ = 0, most_at_once_ = 2;
};

}  // namespace

int view_command(const Arguments& arguments, Console& console) {
    if (!Console::is_terminal() || !Terminal::can_draw())
        throw UsageError("view needs a terminal that can draw; for text use grove run --trace, and for "
                         "pictures grove render");
    Film film(arguments.inputs[0].load(arguments.reading, arguments.options), arguments.options);
    film.wind_to(arguments.from_round.value_or(0));
    Viewer(film, console).run();
    return kDone;
}

}  // namespace grove::cli
