#include <fcntl.h>
#include <unistd.h>

#include "commands/commands.hpp"
#include "console/signals.hpp"

namespace {

using namespace grove::cli;

// The next file to be opened would get a closed stream's number, and our messages with it.
// The stand-in can be neither read nor written.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY | O_DIRECTORY);
    }
}

Command& command_named(std::string_view name) {
    constexpr std::pair<std::string_view, Command*> kCommands[] = {
        {"solve", solve_command},   {"run", run_command},     {"generate", generate_command},
        {"check", check_command},   {"diff", diff_command},   {"view", view_command},
        {"render", render_command}, {"bench", bench_command}, {"kernels", kernels_command}};
    return *std::ranges::find(kCommands, name, &std::pair<std::string_view, Command*>::first)->second;
}

int run(int argc, char** argv) {
    Console console(catch_signals());
    int status = kDone;
    try {
        Arguments arguments = parse_arguments({argv + 1, argv + argc});
        arguments.options.stop = console.stop();
        if (arguments.command.empty()) {
            console.result(arguments.text_to_print);
        } else {
            grove::validate(arguments.options);
            status = command_named(arguments.command)(arguments, console);
        }
    } catch (...) {
        status = console.report_failure();
    }
    console.progress().clear();
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    occupy_closed_streams();
    const int status = run(argc, argv);
    if (caught_signal() != 0) die_by(caught_signal());
    if (status > kSignalled) die_by(status - kSignalled);
    return status;
}
