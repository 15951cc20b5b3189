import json
import os
import subprocess
import tempfile
import unittest

import solver
from solver import box, drawn, rows

GROVE = os.environ["GROVE"]
START = solver.points(subprocess.check_output([GROVE, "generate", "--size", "24x18", "--seed", "4"], text=True))
FIVE = solver.points("##\n#.\n..\n##")


def run(mistake=None, rounds=12, start=START, from_round=1):
    states = [start]
    for played in range(rounds):
        states.append(solver.step(states[-1], played, mistake if played + 1 >= from_round else None))
    return states


def diff(printout, *options, start=START):
    with tempfile.NamedTemporaryFile("w") as file:
        print(drawn(start), file=file, flush=True)
        done = subprocess.run([GROVE, "diff", file.name, "-", "--json", *options], input=printout, text=True, capture_output=True)
    return done.returncode, json.loads(done.stdout) if done.stdout else done.stderr


def each(show, first=1):
    return lambda states: "".join(show(states[n], n) for n in range(first, len(states)))


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def trace(states, heading="", first=0):
    return each(lambda e, n: heading.format(n) + drawn(e, window=box(e, n % 3)) + "\n", first)(states)


def coloured(tile, colour):
    return f"\x1b[{colour}m{tile}\x1b[0m"


BOARD = range(-15, 40), range(-15, 35)
STYLES = {
    "margins that change": trace,
    "the puzzle's headings": lambda states: trace(states, "== End of Round {} ==\n", 3) + "Part 2: 99\n",
    "other tiles": each(lambda e, n: drawn(e, "_X") + "\n"),
    "tabs": each(lambda e, n: drawn(e, gap="\t") + "\n"),
    "colours": each(lambda e, n: drawn(e, [coloured(".", 90), coloured("#", "1;32")]) + "\n"),
    "a frame": each(lambda e, n: lines(["+" + "-" * 30 + "+", *(f"|{row}|" for row in rows(e))])),
    "a ruler and labels": each(
        lambda e, n: lines(["    " + "".join(str(x % 10) for x in box(e)[0]), *(f"{y:3}: {row}" for y, row in zip(box(e)[1], rows(e)))])
    ),
    "digits under digits": each(lambda e, n: f"{n}\n" + drawn(e, "01") + "\n"),
    "labelled digits": each(lambda e, n: lines(f"{y}: {row}" for y, row in enumerate(rows(e, "01", " "))) + "\n"),
    "a line of elves between maps": each(lambda e, n: drawn(e) + "#" * 80 + "\n"),
    "remarks about moves": each(lambda e, n: lines(f"{elf} -> {elf[::-1]}" for elf in sorted(e)) + drawn(e)),
    "the number of movers above": each(lambda e, n: f"{100 - 3 * n}\n" + drawn(e)),
    "headings below, from 0": each(lambda e, n: drawn(e) + f"round: {n - 1}\n"),
    "every other round": each(lambda e, n: drawn(e) + "\n" if n % 2 == 0 else ""),
    "upside down": each(lambda e, n: lines(rows(e)[::-1]) + "\n"),
    "turned on its side": each(lambda e, n: drawn({(-y, x) for x, y in e}) + "\n"),
    "boards that touch": each(lambda e, n: drawn(e, window=BOARD), 0),
    "a cleared screen": each(lambda e, n: "\x1b[H\x1b[J" + drawn(e, window=BOARD)),
    "complex numbers": each(lambda e, n: f"{ {complex(*elf) for elf in e} }\n"),
    "structures": each(lambda e, n: f"round {n}: [" + ", ".join(f"Pos {{ x: {x}, y: {y} }}" for x, y in e) + "]\n"),
    "keys in quotes": each(lambda e, n: f"Set({len(e)}) {{\n" + lines(f"  '{x},{y}'," for x, y in e) + "}\n"),
    "pairs without brackets": each(lambda e, n: " ".join(f"{y},{x}" for x, y in e) + "\n"),
    "a point on each line": each(lambda e, n: f"Round {n}\n" + lines(f"{x} {y}" for x, y in e)),
    "typed numbers": each(lambda e, n: ", ".join(f"(np.int64({x}), np.int64({y}))" for x, y in e) + "\n"),
    "the input and then sets": lambda states: drawn(states[0]) + lines(states[1:]),
    "two runs": lambda states: trace(states[:11], "Round {}\n", 1) + trace(states, "Round {}\n", 1),
}
WINDOWS = {
    "the last row and column missing": each(lambda e, n: lines(row[:-1] for row in rows(e)[:-1]) + "\n"),
    "a window of its own": each(lambda e, n: drawn(e, window=(range(-4, 15), range(-3, 12))) + "\n"),
}
REFUSED = {
    "the elf is the dot": each(lambda e, n: drawn(e, "#.") + "\n"),
    "blank ground": each(lambda e, n: drawn(e, " #") + "\n"),
    "blank ground, trimmed": each(lambda e, n: lines(row.rstrip() for row in rows(e, " \u2588")) + "\n"),
    "wide blocks": each(lambda e, n: drawn(e, ["  ", "\u2588\u2588"]) + "---\n"),
    "an emoji beside two dots": each(lambda e, n: drawn(e, ["..", "\U0001f9dd"]) + "\n"),
    "labels on the right": each(lambda e, n: lines(f"{row} {y}" for y, row in zip(box(e)[1], rows(e))) + "\n"),
    "labels without a gap": each(lambda e, n: lines(f"{y}{row}" for y, row in enumerate(rows(e))) + "\n"),
    "lists of truth values": each(lambda e, n: lines(f"[{row}]" for row in rows(e, ["false", "true"], ", ")) + "\n"),
    "an array of floats": each(lambda e, n: "[[" + "]\n [".join(rows(e, ["0.", "1."], " ")) + "]]\n"),
    "lists of characters": each(lambda e, n: lines(list(row) for row in rows(e)) + "\n"),
    "a list of rows on a line": each(lambda e, n: f"{rows(e)}\n"),
    "nested lists on a line": each(lambda e, n: f"{[[int(tile) for tile in row] for row in rows(e, '01')]}\n"),
    "headings before the round": lambda states: each(lambda e, n: f"Starting round {n + 1}\n" + drawn(e), 0)(states),
    "before and after": lambda states: each(lambda e, n: drawn(states[n - 1]) + "\n" + drawn(e) + "\n")(states),
    "windows that touch": each(lambda e, n: drawn(e, window=box(START))),
    "a corner of the input first": lambda states: lines(row[:9] for row in rows(states[0])[:6]) + each(lambda e, n: drawn(e))(states),
}


class Diff(unittest.TestCase):
    def test_a_right_solver_agrees_however_it_prints(self):
        states = run()
        for name, style in STYLES.items():
            with self.subTest(name):
                status, result = diff(style(states))
                self.assertEqual(status, 0, result)
                self.assertEqual((result["round"], result["last_round"]), (None, 12))

    def test_a_wrong_one_is_caught_in_the_true_round_however_it_prints(self):
        states = run("never turns", from_round=6)
        for name, style in STYLES.items():
            with self.subTest(name):
                status, result = diff(style(states))
                self.assertEqual(status, 4, result)
                self.assertEqual(result["round"], 6)

    def test_a_window_has_to_be_named(self):
        for name, style in WINDOWS.items():
            with self.subTest(name):
                status, message = diff(style(run()))
                self.assertEqual(status, 1)
                self.assertRegex(message, "add --window.*board is too small")
                self.assertEqual(diff(style(run()), "--window")[0], 0)
                self.assertEqual(diff(style(run("never turns", from_round=6)), "--window")[1]["round"], 6)

    def test_other_styles_get_no_verdict(self):
        for name, style in REFUSED.items():
            with self.subTest(name):
                self.assertEqual(diff(style(run()))[0], 1)

    def test_a_limit_before_the_round(self):
        limits = "--to-round", "30", "--max-rounds", "25"
        example = solver.points("....#..\n..###.#\n#...#.#\n.#...##\n#.###..\n##.#.##\n.#..#..")
        self.assertEqual(diff("#\n", *limits, start={(0, 0)})[0], 0)
        self.assertEqual(diff(drawn(run(rounds=30, start=example)[-1]), *limits, start=example)[0], 0)
        self.assertEqual(diff(drawn(run(rounds=30)[-1]), *limits)[0], 3)

    def test_it_says_what_it_has_assumed(self):
        for name, words in {
            "margins that change": None,
            "upside down": "it is upside down",
            "headings below, from 0": "each heading is below its map; the rounds are counted from 0",
            "every other round": "some rounds are left out",
            "two runs": "a second run begins from the start",
        }.items():
            self.assertEqual(diff(STYLES[name](run()))[1]["assuming"], words, name)

    def test_a_first_map_that_is_wrong_is_still_understood(self):
        states = run("rivals wins")
        for name in ["headings below, from 0", "upside down", "complex numbers"]:
            status, result = diff(STYLES[name](states))
            self.assertEqual((status, result["round"]), (4, 1), name)

    def test_single_maps_and_tables(self):
        states = run(rounds=400)
        self.assertEqual(states[-1], states[-3])
        as_points = "".join(f"{x + n},{y},{n}\n" for n, elves in enumerate(states) for x, y in elves)
        for printout, *options in [
            [trace(states)],
            [drawn(states[7]), "--to-round", "7"],
            [drawn(states[10]) + "\n" + drawn(states[-1])],
            [as_points, "--mine-format", "points"],
        ]:
            self.assertEqual(diff(printout, *options)[0], 0)
        self.assertEqual(diff(drawn(states[8]), "--to-round", "7")[0], 4)

    def test_agreement_gives_the_answers_and_whether_the_elves_still_move(self):
        for rounds, moving in [(12, True), (199, False)]:
            result = diff(trace(run(rounds=rounds)))[1]
            self.assertEqual((result["part1"], result["part2"], result["still_moving"]), (*solver.answers(START), moving))

    def test_well_known_mistakes_are_named_with_a_tile_that_differs(self):
        mistakes = ["lone elves move", "never turns", "turns backwards", "turns before"]
        for start in [START, FIVE]:
            right = run(start=start)
            for mistake in [*mistakes, *["south-east is left out"] * (start is START)]:
                with self.subTest(mistake, elves=len(start)):
                    wrong = run(mistake, start=start)
                    first = next(n for n in range(13) if drawn(wrong[n]) != drawn(right[n]))
                    status, result = diff(trace(wrong, "After round {}:\n"), start=start)
                    self.assertEqual((status, result["round"]), (4, first))
                    self.assertIn((result["x"], result["y"]), wrong[first] ^ right[first])
                    self.assertIn(mistake, result["mistake"])

    def test_a_board_that_loses_elves_is_no_window(self):
        board = range(-2, 26), range(-2, 20)
        states = [START]
        for played in range(12):
            states.append({(x, y) for x, y in solver.step(states[-1], played) if x in board[0] and y in board[1]})
        for printout in [trace(states), each(lambda e, n: drawn(e, window=board) + "\n")(states)]:
            self.assertIn("board is too small", diff(printout)[1])
            self.assertEqual(diff(printout, "--window")[0], 4)

    def test_a_solver_that_stalls_is_blamed_only_under_a_heading(self):
        states = run(rounds=4)
        self.assertEqual(diff(trace(states + states[-1:], "Round {}\n"))[1]["round"], 5)
        self.assertIn("right map for round 4", diff(trace(states + states[-1:]))[1])

    def test_a_single_heading_is_not_excused(self):
        for shown in (9, 11):
            self.assertIn(f"right map for round {shown}", diff("Round 10\n" + drawn(run()[shown]))[1])

    def test_the_elf_that_went_wrong_is_blamed_even_on_a_tiny_map(self):
        for start, round_ in [(START, 5), (FIVE, 1), (FIVE, 2)]:
            right = run(start=start, rounds=round_)
            for elf in sorted(right[-2] - right[-1])[:5]:
                dx, dy = self.step_of(elf, right[-2], round_ - 1)
                wrong = right[-1] - {(elf[0] + dx, elf[1] + dy)} | {elf}
                status, result = diff(trace([*right[:-1], wrong], "Round {}\n"), start=start)
                self.assertEqual((status, result["round"], (result["x"], result["y"])), (4, round_, elf))
                self.assertRegex(result["explanation"], "should step .* no rival. In your map it has stayed")

    @staticmethod
    def step_of(elf, elves, played):
        order = [solver.STEPS[(played + place) % 4] for place in range(4)]
        return next((x, y) for x, y in order if not any((elf[0] + x + k * y, elf[1] + y + k * x) in elves for k in (-1, 0, 1)))

    def test_what_cannot_be_read_is_refused_with_its_line(self):
        first = rows(run(rounds=1)[1])
        for printout, cause in [
            ("hello\n", "no map"),
            (lines([*first[:4], first[4][:-1], *first[5:]]), "<stdin>:5:"),
            (lines([*first[:4], "@" + first[4][1:], *first[5:]]), "<stdin>:5: this row has a third kind"),
            (drawn({(2 * x, y) for x, y in START}), "<stdin>:1: no verdict: this map of"),
        ]:
            status, message = diff(printout)
            self.assertEqual(status, 1)
            self.assertIn(cause, str(message))
