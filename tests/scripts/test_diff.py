import json
import os
import subprocess
import unittest

import solver

GROVE = os.environ["GROVE"]
MAP = ["--generate", "24x18", "--seed", "4"]
START = solver.points(subprocess.check_output([GROVE, "generate", "--size", *MAP[1:]], text=True))


def run(mistake=None, rounds=12):
    states = [START]
    for played in range(rounds):
        states.append(solver.step(states[-1], played, mistake))
    return states


def diff(printout, *options):
    done = subprocess.run([GROVE, "diff", *MAP, "-", "--json", *options], input=printout, text=True, capture_output=True)
    return done.returncode, json.loads(done.stdout) if done.stdout else done.stderr


def trace(states, heading="", first=0):
    return "\n".join(heading.format(n) + solver.drawn(states[n], n % 3) for n in range(first, len(states)))


class Diff(unittest.TestCase):
    def test_a_right_solver_agrees_however_it_prints(self):
        states = run(rounds=400)
        self.assertEqual(states[-1], states[-3])
        as_points = "".join(f"{x + n},{y},{n}\n" for n, elves in enumerate(states) for x, y in elves)
        for printout, *options in [
            [trace(states)],
            [trace(states, first=1)],
            [trace(states, "== End of Round {} ==\n", 3) + "Part 2: 99\n"],
            [solver.drawn(states[7]), "--to-round", "7"],
            [as_points, "--mine-format", "points"],
        ]:
            status, result = diff(printout, *options)
            self.assertEqual((status, result["round"]), (0, None))

    def test_well_known_mistakes_are_named_with_a_tile_that_differs(self):
        right = run()
        for mistake in ["lone elves move", "never turns", "turns backwards", "rivals wins"]:
            wrong = run(mistake)
            first = next(n for n in range(13) if wrong[n] != right[n])
            status, result = diff(trace(wrong, "After round {}:\n"))
            self.assertEqual((status, result["round"]), (4, first))
            self.assertIn((result["x"], result["y"]), wrong[first] ^ right[first])
            self.assertIn(mistake, result["mistake"])

    def test_a_fixed_board_and_a_count_from_zero(self):
        states = run(rounds=6)
        kept = [{(x, y) for x, y in elves if -2 <= x < 26 and -2 <= y < 20} for elves in states]
        self.assertIn("fixed board", diff(trace(kept))[1]["mistake"])
        self.assertIn("counted from 0", diff(trace(states[1:], "Round {}\n"))[1]["mistake"])

    def test_an_unknown_mistake_is_explained_and_not_named(self):
        states = run(rounds=5)
        left = min(states[4] - states[5])
        states[5] = states[5] | {left}
        status, result = diff(trace(states))
        self.assertEqual((status, result["round"], (result["x"], result["y"]), result["mistake"]), (4, 5, left, None))
        self.assertRegex(result["explanation"], "should step .* round 5 is north, south, west, east: .* no rival")

    def test_a_printout_that_cannot_be_read_is_no_agreement(self):
        for printout, cause in [("hello\n", "no map"), ("Day 23\n#.\n#..\n", "<stdin>:3:3:")]:
            status, message = diff(printout)
            self.assertEqual(status, 1)
            self.assertIn(cause, str(message))
