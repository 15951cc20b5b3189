// The line on a terminal that shows how a long run is going.
#pragma once

#include <optional>
#include <string>

#include "console/clock.hpp"
#include "grove/options.hpp"

namespace grove::cli {

class ProgressLine {
public:
    // Whether standard error is a terminal. Nothing is drawn otherwise.
    [[nodiscard]] static bool visible();

    void show(const Progress& progress);

    // Of several maps or repeats. It stays in front of the rounds.
    void count(Int done, Int all, const char* things);

    // At once, since nothing more may be said for a long time.
    void say(const std::string& text);

    void clear();

    // The next call to `show` is about another grove.
    void restart() { first_.reset(); }

private:
    struct Sample {
        Clock::time_point time;
        Int round;
    };

    [[nodiscard]] std::string describe(const Progress& progress) const;
    [[nodiscard]] bool is_due() const;
    void redraw(const std::string& text);
    void draw(const std::string& text);

    Clock::time_point created_ = Clock::now();
    Clock::time_point drawn_;
    std::optional<Sample> first_;
    std::string count_;
    Int last_round_ = 0;
    std::size_t width_ = 0;
};

}  // namespace grove::cli
