// What the library throws. Every message is one line that is safe to show on a terminal.
#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>

#include "grove/report.hpp"

namespace grove {

/// The setting that would cure an error, for a caller that has its own name for it.
enum class Hint { None, StartRound, InputFormat, OutputFormat };

class Error : public std::runtime_error {
public:
    explicit Error(std::string_view message, Hint hint = Hint::None);

    [[nodiscard]] Hint hint() const { return hint_; }

private:
    Hint hint_;
};

/// Lines and columns count from 1; 0 means that it does not apply.
struct Position {
    std::string file;
    Int line = 0;
    Int column = 0;
};

/// A map that cannot be read. `what()` is `FILE:LINE:COLUMN: cause`.
class InputError : public Error {
public:
    InputError(Position position, std::string_view cause, Hint hint = Hint::None);

    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const std::string& cause() const { return cause_; }

private:
    Position position_;
    std::string cause_;
};

/// The operating system refused to open, read or write a file.
class IoError : public Error {
public:
    IoError(std::string_view file, std::string_view action, int error_number);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::error_code code() const { return code_; }

private:
    std::string file_;
    std::error_code code_;
};

/// An argument that makes no sense, such as an unknown kernel or a round that is already past.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A job ended early. A grove that was being played is whole, at the round that it reports.
class Unfinished : public Error {
public:
    using Error::Error;

    Report report;  ///< of the rounds until then
};

enum class Limit { Rounds, Memory, Size };

/// A limit was reached.
class LimitError : public Unfinished {
public:
    LimitError(Limit limit, std::string_view message) : Unfinished(message), limit_(limit) {}

    [[nodiscard]] Limit limit() const { return limit_; }

private:
    Limit limit_;
};

/// The stop token was set.
class Stopped : public Unfinished {
public:
    Stopped() : Unfinished("stopped") {}
};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Stopped();
}

/// `text` with control characters, invisible ones and invalid UTF-8 written as `\xNN`.
std::string printable(std::string_view text);

}  // namespace grove
