#include "check/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

namespace grove::checker {
namespace {

struct Descriptor {
    Descriptor(const Descriptor&) = delete;
    explicit Descriptor(int opened = -1) : number(opened) {}
    ~Descriptor() { close(); }
    void close() { ::close(std::exchange(number, -1)); }

    int number;
};

// One of a child's output streams.
class Capture {
public:
    Capture() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) throw IoError("a pipe", "open", errno);
        ours.number = ends[0], theirs.number = ends[1];
        fcntl(ours.number, F_SETFL, O_NONBLOCK);
    }

    // Returns whether there was any.
    bool read_some() {
        std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init): `read` fills it
        const ssize_t count = read(ours.number, buffer.data(), buffer.size());
        if (count == 0) ours.close();
        if (count <= 0) return false;
        bytes += count;
        (head_.size() < kKept ? head_ : tail_).append(buffer.data(), static_cast<std::size_t>(count));
        if (tail_.size() > 2 * kKept) tail_.erase(0, kKept), has_gap_ = true;
        return true;
    }

    // The two lines that the gap has cut are left out.
    [[nodiscard]] std::string text() const {
        if (!has_gap_) return head_ + tail_;
        return head_.substr(0, head_.rfind('\n') + 1) +
               tail_.substr(std::min(tail_.find('\n'), tail_.size()));
    }

    Descriptor ours, theirs;
    Int bytes = 0;

private:
    static constexpr std::size_t kKept = 64 << 10;

    std::string head_, tail_;
    bool has_gap_ = false;
};

// A child in a process group of its own, so that its children end with it.
// It has no terminal either, since one in the background is stopped when it touches that.
class Child {
public:
    Child(Invocation command, std::array<int, 3> streams) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (int stream = 0; const int ours : streams)
            posix_spawn_file_actions_adddup2(&actions, ours, stream++);
        posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
        setenv("PWD", command.folder.c_str(), 1);
        std::vector<char*> words(command.words.size() + 1);
        std::ranges::transform(command.words, words.begin(), [](std::string& word) { return word.data(); });
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        sigset_t all;
        sigfillset(&all);
        posix_spawnattr_setsigdefault(&attributes, &all);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
        std::signal(SIGCHLD, SIG_DFL);  // where it is ignored, a child leaves no exit status
        const int error = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw IoError(command.words[0], "run", error);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        kill(-id_, SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    // It is not reaped yet, which keeps its group's number from being given to another.
    [[nodiscard]] std::optional<siginfo_t> end() const {
        siginfo_t end{};
        waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOHANG | WNOWAIT);
        return end.si_pid != 0 ? std::optional(end) : std::nullopt;
    }

private:
    pid_t id_ = 0;
};

}  // namespace

Ran run(const Invocation& command, const std::filesystem::path& input, double timeout,
        const std::stop_token& stop) {
    constexpr Int kFlood = Int{1} << 30;
    constexpr timespec kWhileItWrites{0, 20'000'000}, kWhileItEnds{0, 50'000};
    const auto start = Clock::now();
    const Descriptor in(open(input.c_str(), O_RDONLY | O_CLOEXEC));
    Capture out, err;
    std::optional<Child> child(std::in_place, command,
                               std::array{in.number, out.theirs.number, err.theirs.number});
    out.theirs.close(), err.theirs.close();

    Ran ran;
    std::optional<siginfo_t> end;
    while (!end && ran.how.empty()) {
        throw_if_stopped(stop);
        std::array waiting{pollfd{out.ours.number, POLLIN, 0}, pollfd{err.ours.number, POLLIN, 0}};
        const bool may_write = waiting[0].fd >= 0 || waiting[1].fd >= 0;
        ppoll(waiting.data(), waiting.size(), may_write ? &kWhileItWrites : &kWhileItEnds, nullptr);
        out.read_some(), err.read_some();
        end = child->end();
        ran.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        if (!end && ran.seconds > timeout) ran.how = fmt::format("did not end within {:.3g} s", timeout);
        if (!end && out.bytes + err.bytes > kFlood) ran.how = "printed over 1 GiB without ending";
    }
    child.reset();
    while ((out.read_some() || err.read_some()) && out.bytes + err.bytes <= kFlood) throw_if_stopped(stop);

    if (!end) {
        ran.end = Ran::End::TimedOut;
    } else if (end->si_code != CLD_EXITED || end->si_status != 0) {
        ran.end = Ran::End::Crashed;
        ran.how = end->si_code == CLD_EXITED
                      ? fmt::format("exited with status {}", end->si_status)
                      : fmt::format("was ended by a signal ({})", strsignal(end->si_status));
    }
    ran.printed = {out.text(), err.text()}, ran.took_its_input = lseek(in.number, 0, SEEK_CUR) > 0;
    return ran;
}

}  // namespace grove::checker
