#include <cstdlib>

#include "arguments.hpp"
#include "console.hpp"
#include "signals.hpp"

namespace {

// By default an idle OpenMP thread spins for milliseconds, which on a busy machine takes the core from the
// thread that it waits for. GCC's runtime reads this setting when it starts, so this has to run even earlier.
[[gnu::constructor(101)]] void spin_briefly() {
    if (std::getenv("OMP_WAIT_POLICY") == nullptr) setenv("GOMP_SPINCOUNT", "1000", 0);
}

}  // namespace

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
