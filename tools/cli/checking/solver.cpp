#include "checking/solver.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <utility>

#include "grove/errors.hpp"

namespace grove::cli {
namespace {

constexpr std::string_view kPlaceOfThePath = "{}";

// One of a child's output streams.
class Capture {
public:
    Capture() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw IoError("a pipe", "open", errno);
        fcntl(ends_[0], F_SETFL, O_NONBLOCK);
    }
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;
    ~Capture() { close(ends_[0]), close(ends_[1]); }

    [[nodiscard]] int childs_end() const { return ends_[1]; }
    void let_go_of_childs_end() { close(std::exchange(ends_[1], -1)); }
    [[nodiscard]] pollfd to_poll() const { return {has_ended_ ? -1 : ends_[0], POLLIN, 0}; }
    [[nodiscard]] bool has_ended() const { return has_ended_; }
    [[nodiscard]] Int bytes() const { return bytes_; }

    // A pipe holds no more than this takes at a time.
    void read_some() {
        std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init): `read` fills it
        const ssize_t count = read(ends_[0], buffer.data(), buffer.size());
        has_ended_ = has_ended_ || count == 0;
        if (count <= 0) return;
        bytes_ += count;
        (head_.size() < kKept ? head_ : tail_).append(buffer.data(), static_cast<std::size_t>(count));
        if (tail_.size() > 2 * kKept) tail_.erase(0, kKept), has_gap_ = true;
    }

    // The two lines that the gap has cut are left out.
    [[nodiscard]] std::string text() const {
        if (!has_gap_) return head_ + tail_;
        return head_.substr(0, head_.rfind('\n') + 1) +
               tail_.substr(std::min(tail_.find('\n'), tail_.size()));
    }

private:
    static constexpr std::size_t kKept = 1 << 20;

    std::array<int, 2> ends_{};
    std::string head_, tail_;
    Int bytes_ = 0;
    bool has_ended_ = false, has_gap_ = false;
};

// A child in a process group of its own, so that its children end with it.
class Child {
public:
    Child(std::vector<std::string> words, const std::filesystem::path& folder,
          const std::filesystem::path& input, const Capture& out, const Capture& err) {
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, out.childs_end(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, err.childs_end(), STDERR_FILENO);
        posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        sigset_t all;
        sigfillset(&all);
        posix_spawnattr_setsigdefault(&attributes, &all);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
        const int error = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw IoError(words[0], "run", error);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        kill(-id_, SIGKILL);
        kill(id_, SIGKILL);  // in case it has left the group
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

Solver::Solver(std::vector<std::string> command, const std::optional<std::string>& input_file,
               std::stop_token stop)
    : command_(std::move(command)), stop_(std::move(stop)), stand_in_(command_, input_file) {
    std::signal(SIGCHLD, SIG_DFL);  // where it is ignored, a child leaves no exit status
    takes_a_path_ = std::ranges::count(command_, kPlaceOfThePath) > 0;
    std::ranges::replace(command_, std::string(kPlaceOfThePath), stand_in_.map_file().string());
    has_fixed_files_ = input_file || (!takes_a_path_ && stand_in_.hides_an_input());
    if (has_fixed_files_) command_in_stand_in_ = stand_in_.set_up(command_);
}

bool Solver::offer_fixed_files() {
    if (takes_a_path_ || stand_in_.is_set_up()) return false;
    command_in_stand_in_ = stand_in_.set_up(command_);
    return has_fixed_files_ = true;
}

std::vector<std::string> Solver::fixed_files() const {
    return stand_in_.is_set_up() ? stand_in_.fixed_names() : std::vector<std::string>{};
}

Ran Solver::run(std::string_view map, double timeout) {
    constexpr Int kFlood = Int{1} << 30;
    constexpr timespec kWhileItWrites{0, 20'000'000}, kWhileItEnds{0, 100'000};
    stand_in_.serve(map);
    const auto start = std::chrono::steady_clock::now();
    Capture out, err;
    const Child child(has_fixed_files_ ? command_in_stand_in_ : command_,
                      has_fixed_files_ ? stand_in_.folder() : ".",
                      takes_a_path_ ? "/dev/null" : stand_in_.map_file(), out, err);
    out.let_go_of_childs_end(), err.let_go_of_childs_end();

    Ran ran;
    std::optional<siginfo_t> end;
    while (!end && ran.how.empty()) {
        throw_if_stopped(stop_);
        std::array waiting{out.to_poll(), err.to_poll()};
        ppoll(waiting.data(), waiting.size(),
              out.has_ended() && err.has_ended() ? &kWhileItEnds : &kWhileItWrites, nullptr);
        end = child.end();
        out.read_some(), err.read_some();
        ran.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (!end && ran.seconds > timeout) ran.how = fmt::format("did not end within {:.3g} s", timeout);
        if (!end && out.bytes() + err.bytes() > kFlood) ran.how = "printed over 1 GiB without ending";
    }
    if (!end) {
        ran.end = Ran::End::TimedOut;
    } else if (end->si_code != CLD_EXITED || end->si_status != 0) {
        ran.end = Ran::End::Crashed;
        ran.how = end->si_code == CLD_EXITED
                      ? fmt::format("exited with status {}", end->si_status)
                      : fmt::format("was ended by a signal ({})", strsignal(end->si_status));
    }
    ran.out = out.text(), ran.err = err.text();
    return ran;
}

}  // namespace grove::cli
