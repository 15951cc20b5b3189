#include "console/console.hpp"

#include <csignal>
#include <iostream>

#include "console/signals.hpp"

namespace grove::cli {

Output& Console::out() {
    progress_.clear();
    return out_ ? *out_ : out_.emplace("-", stop_);
}

void Console::result(const std::string& text) {
    if (out_is_taken_) {
        progress_.clear();
        std::cerr << text;
    } else {
        out().write(text);
        out().commit();
    }
}

void Console::note(const std::string& message) {
    progress_.clear();
    std::cerr << "grove: " + printable(message) + "\n";
}

int Console::report_failure() {
    const auto say = [&](const std::string& message, int status) {
        note(message);
        return status;
    };
    try {
        throw;
    } catch (const Stopped&) {
        return kSignalled + caught_signal();
    } catch (const UsageError& error) {
        return say(error.what(), kBadUsage);
    } catch (const LimitError& error) {
        return say(error.what(), kLimitReached);
    } catch (const IoError& error) {
        return error.code() == std::errc::broken_pipe ? kSignalled + SIGPIPE : say(error.what(), kBadInput);
    } catch (const std::bad_alloc&) {
        return say("out of memory", kLimitReached);
    } catch (const std::exception& error) {
        return say(error.what(), kBadInput);
    }
}

}  // namespace grove::cli
