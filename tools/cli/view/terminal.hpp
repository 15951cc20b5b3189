// The whole screen and the keyboard, given back as they were however the program ends or is suspended.
#pragma once

#include <optional>
#include <string>

#include "grove/painter.hpp"

namespace grove::cli {

class Terminal {
public:
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    // In characters.
    [[nodiscard]] static Point size();

    // Whether it understands escape codes.
    [[nodiscard]] static bool can_draw();

    // Takes the screen if it has been given back or lost, and returns whether it did.
    // As with `less`, a process in the background waits here.
    [[nodiscard]] static bool take(const std::stop_token& stop);

    // The keys that are waiting or come within that time. An arrow is the letter that vi has for it.
    // Nothing if the terminal has gone.
    [[nodiscard]] static std::optional<std::string> read_keys(double seconds);
};

// The picture in the middle of a screen, two pixels to a character, above a line of text.
// It respects NO_COLOR.
std::string screen_of(const Picture& picture, std::string status, Point size);

}  // namespace grove::cli
