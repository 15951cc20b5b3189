// The standard streams: results on one, everything else on the other.
#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "console/progress_line.hpp"
#include "console/record.hpp"

namespace grove::cli {

enum ExitStatus {
    kDone = 0,
    kBadInput = 1,
    kBadUsage = 2,
    kLimitReached = 3,
    kDiffers = 4,
    kSignalled = 128
};

// Broken into lines that fit a terminal.
std::string paragraph(std::string text);

class Console {
public:
    // A transcript only keeps what it is told, for another thread to `replay` in its turn.
    enum class Mode { Live, Transcript };

    explicit Console(std::stop_token stop, Mode mode = Mode::Live) : stop_(std::move(stop)), mode_(mode) {}

    // Of standard output.
    [[nodiscard]] static bool is_terminal();

    // Standard output, with the progress line out of the way.
    Output& out();

    // Both print at once: on standard output, unless a file is being written there.
    // Only a first row gets its header.
    void result(const std::string& text) { print({Entry::Result, text}, true); }
    void result(const Record::Row& row);
    void make_way_for(const Output& file) { out_is_taken_ = out_is_taken_ || file.is_standard_output(); }

    void note(const std::string& message) { print({Entry::Note, message}, true); }
    void remark(const std::string& lines) { print({Entry::Remark, lines}, true); }  // as they are
    void note(const std::string& subject, const LimitError& error);

    // Reports the exception that is being handled, and returns the exit status for it.
    int report_failure();

    [[nodiscard]] bool ran_out_of_memory() const { return ran_out_of_memory_; }

    // Its results may wait for `flush`.
    void replay(const Console& transcript);
    void flush();

    [[nodiscard]] bool shows_progress() const { return mode_ == Mode::Live && ProgressLine::visible(); }
    ProgressLine& progress() { return progress_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }

private:
    struct Entry {
        enum Kind { Result, Header, Note, Remark } kind;
        std::string text;
    };

    void print(const Entry& entry, bool at_once);

    std::stop_token stop_;
    Mode mode_;
    std::vector<Entry> transcript_;
    std::unique_ptr<Output> out_;
    ProgressLine progress_;
    bool out_is_taken_ = false, has_header_ = false, unflushed_ = false, ran_out_of_memory_ = false;
};

}  // namespace grove::cli
