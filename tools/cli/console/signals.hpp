#pragma once

#include <stop_token>

namespace grove::cli {

// A signal that is ignored stays so, as `nohup` and a shell's `&` intend.
void set_handler(int number, void (*handler)(int), int flags = 0);

// Makes SIGINT, SIGTERM and SIGHUP set the returned token, and failed writes return an error.
std::stop_token catch_signals();

// Does the same for SIGQUIT, for a command that has something to clear up.
void catch_quit();

// Set by a Ctrl-C that follows such a signal. It abandons what the first one lets finish.
std::stop_token second_interrupt();

// The first of those signals to arrive, or 0.
int caught_signal();

// Ends the process by a signal that it has put off, so that a shell's loop ends too.
// Returns if that signal was ignored from the start.
void die_by(int signal);

}  // namespace grove::cli
