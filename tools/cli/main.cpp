#include <fcntl.h>
#include <unistd.h>

#include "console/console.hpp"
#include "console/signals.hpp"
#include "options/arguments.hpp"

namespace {

using namespace grove::cli;

// The next file to be opened would get a closed stream's number, and our messages with it. The stand-in can
// be neither read nor written.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY | O_DIRECTORY);
    }
}

int run(int argc, char** argv) {
    Console console(catch_signals());
    try {
        Arguments arguments = parse_arguments({argv + 1, argv + argc});
        if (arguments.command == nullptr) {
            console.result(arguments.text_to_print);
            return kDone;
        }
        arguments.options.stop = console.stop();
        validate(arguments.options);
        return arguments.command(arguments, console);
    } catch (...) {
        return console.report_failure();
    }
}

}  // namespace

int main(int argc, char** argv) {
    occupy_closed_streams();
    const int status = run(argc, argv);
    if (caught_signal() != 0) die_by(caught_signal());
    if (status > kSignalled) die_by(status - kSignalled);
    return status;
}
