#include "console/console.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <utility>

#include "console/signals.hpp"

namespace grove::cli {
namespace {

// The library names no option.
std::string with_option(const Error& error) {
    constexpr std::array kOptions{"", " (--start-round)", " (--format)", " (--output-format)"};
    return std::string(error.what()) + kOptions.at(static_cast<std::size_t>(error.hint()));
}

}  // namespace

std::string paragraph(std::string text) {
    constexpr std::size_t kColumns = 78;
    for (std::size_t start = 0; text.size() - start > kColumns;) {
        std::size_t gap = text.rfind(' ', start + kColumns);
        const bool is_inside_a_tile = gap != std::string::npos && gap > start + 2 && text[gap - 1] == ',' &&
                                      text.rfind('(', gap) == text.rfind(' ', gap - 1) + 1;
        if (is_inside_a_tile) gap = text.rfind(' ', gap - 1);
        if (gap == std::string::npos || gap < start) gap = text.find(' ', start + kColumns);
        if (gap == std::string::npos) break;
        text[gap] = '\n';
        start = gap + 1;
    }
    return text + "\n";
}

bool Console::is_terminal() { return isatty(STDOUT_FILENO) != 0; }

Output& Console::out() {
    progress_.clear();
    if (!out_) out_ = std::make_unique<Output>("-", stop_);
    return *out_;
}

void Console::result(const Record::Row& row) {
    print({Entry::Header, row.header}, false);
    result(row.cells);
}

void Console::note(const std::string& subject, const LimitError& error) {
    ran_out_of_memory_ = error.limit() == Limit::Memory;
    note(subject + error.what());
}

void Console::print(const Entry& entry, bool at_once) {
    if (mode_ == Mode::Transcript) return transcript_.push_back(entry);
    if (entry.kind == Entry::Header && std::exchange(has_header_, true)) return;
    if (entry.kind == Entry::Note || entry.kind == Entry::Remark || out_is_taken_) {
        flush();
        progress_.clear();
        const std::string text =
            entry.kind == Entry::Note ? "grove: " + printable(entry.text) + "\n" : entry.text;
        std::fputs(text.c_str(), stderr);
        return;
    }
    out().write(entry.text);
    unflushed_ = true;
    if (at_once) flush();
}

void Console::replay(const Console& transcript) {
    for (const Entry& entry : transcript.transcript_) print(entry, false);
}

void Console::flush() {
    if (std::exchange(unflushed_, false)) out().commit();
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
        return say(with_option(error), kBadUsage);
    } catch (const LimitError& error) {
        note("", error);
        return kLimitReached;
    } catch (const IoError& error) {
        return error.code() == std::errc::broken_pipe ? kSignalled + SIGPIPE : say(error.what(), kBadInput);
    } catch (const Error& error) {
        return say(with_option(error), kBadInput);
    } catch (const std::bad_alloc&) {
        return say("out of memory", kLimitReached);
    } catch (const std::exception& error) {
        return say(error.what(), kBadInput);
    }
}

}  // namespace grove::cli
