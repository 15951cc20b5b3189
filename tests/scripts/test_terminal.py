"""`grove view` and the progress line, in a real pseudo-terminal."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import unittest

import solver

GROVE = os.environ["GROVE"]
EXAMPLE = os.path.join(os.path.dirname(__file__), "../data/example.txt")
ENTER, LEAVE = "\x1b[?1049h", "\x1b[?25h\x1b[?1049l"


class InTerminal(unittest.TestCase):
    def start(self, *words, program=(GROVE,), **environment):
        self.ours, self.theirs = os.openpty()
        self.addCleanup(os.close, self.ours)
        self.addCleanup(os.close, self.theirs)
        self.resize(80, 24)
        self.usual_mode = termios.tcgetattr(self.theirs)
        self.unread = b""
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        reset = ["env", "--default-signal", "prlimit", "--core=0"]
        self.grove = subprocess.Popen([*reset, *program, *words], env={**os.environ, "NO_COLOR": "", "TERM": "xterm", **environment}, **streams)
        self.addCleanup(self.grove.wait)
        self.addCleanup(self.grove.kill)

    def resize(self, columns, rows):
        fcntl.ioctl(self.theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def until(self, pattern, keys=""):
        """Types, and returns all that was shown up to the pattern."""
        os.write(self.ours, keys.encode())
        while not (found := re.search(pattern.encode(), self.unread, re.DOTALL)):
            self.assertTrue(select.select([self.ours], [], [], 30)[0], f"no {pattern} after {self.unread[-200:]}")
            self.unread += os.read(self.ours, 1 << 16)
        shown, self.unread = self.unread[: found.end()], self.unread[found.end() :]
        return shown.decode()

    def tiles(self, status, keys=""):
        """The pixels that are set on the next screen with this status."""
        rows = re.split(r"\x1b\[\d+H", self.until(status, keys).rsplit("\x1b[1H", 1)[1])[:-1]
        marks = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]
        return {(x, 2 * y + half) for x, y, mark in marks for half, lit in enumerate(("▀█", "▄█")) if mark in lit}

    def test_steps_show_the_right_tiles_both_ways(self):
        with open(EXAMPLE) as file:
            states = [solver.points(file.read())]
        for played in range(19):
            states.append(solver.step(states[-1], played))
        self.start("view", EXAMPLE, "--from-round", "20", NO_COLOR="1")
        self.assertNotRegex(self.until("round 20  0 moved  14x12 .* settled"), r"\x1b\[[34]8")
        for keys, status, round_ in [("-,", "round 19  2 moved", 19), ("," * 9, "round 10  9 moved", 10), (".", "round 11 ", 11), ("," * 30, "round 0 ", 0)]:
            self.assertEqual(solver.drawn(self.tiles(status, keys)), solver.drawn(states[round_]))

        self.until("q quit")
        before = self.tiles("q quit", "l")
        self.assertEqual(self.tiles("q quit", "\x1b[D"), {(x + 11, y) for x, y in before})
        self.assertEqual(len(self.tiles("q quit", "+")), 4 * 22)
        self.until("round 20 .* settled", " ]]]]]]")

    def test_it_follows_a_resize_and_uses_colour(self):
        self.start("view", "--generate", "500", COLORTERM="truecolor")
        self.assertIn("\x1b[48;2;13;17;30m", self.until(r"\x1b\[24Hround"))
        self.resize(100, 40)
        self.until(r"\x1b\[40Hround")

    def test_the_terminal_is_restored_however_it_ends(self):
        for ending in (0, signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            self.start("view", EXAMPLE)
            self.until("q quit")
            self.assertNotEqual(termios.tcgetattr(self.theirs), self.usual_mode)
            self.grove.send_signal(ending)
            self.until(re.escape(LEAVE), "" if ending else "q")
            self.assertEqual(self.grove.wait(), -ending)
            self.assertEqual(termios.tcgetattr(self.theirs), self.usual_mode)

    def start_shell(self):
        """With job control, and the viewer in the foreground."""
        self.start(program=["setsid", "--ctty", "bash", "--norc", "--noediting", "-i"], PS1="ready> ", HISTFILE="")
        self.until("ready> ")
        self.until("q quit", f"{GROVE} view {EXAMPLE}\n")

    def test_a_suspended_viewer_comes_back_or_can_be_killed(self):
        for suspend in (signal.SIGTSTP, signal.SIGSTOP):
            self.start_shell()
            viewer = os.tcgetpgrp(self.ours)
            os.kill(viewer, suspend)
            self.until("Stopped.*ready> ")
            self.until("space pause", "fg\n?")
            self.assertFalse(termios.tcgetattr(self.theirs)[3] & termios.ICANON)
            os.kill(viewer, suspend)
            self.until("Stopped.*ready> ")
            shown = self.until("gone 1", f"kill %1; while kill -0 {viewer}; do sleep 0.01; done 2>/dev/null; echo gone $((0 + 1))\n")
            self.assertNotIn(ENTER, shown)
            self.assertEqual(termios.tcgetattr(self.theirs), self.usual_mode)

    def test_a_viewer_in_the_background_leaves_the_screen_alone_and_can_be_ended(self):
        self.start_shell()
        self.until("ready> ", "q")
        self.assertNotIn(ENTER, self.until("status 124", f"sh -c 'timeout 0.3 {GROVE} view {EXAMPLE}; echo status $?'\n"))

    def test_a_dumb_terminal_gets_no_escape_codes(self):
        self.start("view", EXAMPLE, TERM="dumb")
        self.assertNotIn("\x1b", self.until("--trace"))
        self.assertEqual(self.grove.wait(), 2)

    def test_a_solver_that_touches_the_terminal_is_not_stopped(self):
        self.start("check", "--generate", "7", "--", "sh", "-c", f'stty -echo </dev/tty; {GROVE} "$0"', "{}", program=["setsid", "--ctty", GROVE])
        self.until("The answers agree")

    def test_a_sweep_counts_its_maps(self):
        self.start("run", "--generate", "200", "--seed", "1..1000000")
        self.assertIn("settled_at", self.until(r"\d+ of 1000000 maps  [^\r]* left"))

    def test_several_files_make_a_table(self):
        self.start(EXAMPLE, EXAMPLE)
        self.until(r"file +elves +part1 +part2\r\n(\S+example.txt +22 +110 +20\r\n){2}")
