#include "arguments.hpp"
#include "console.hpp"
#include "signals.hpp"

int main(int argc, char** argv) {
    using namespace grove::cli;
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
