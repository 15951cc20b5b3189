import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import solver

GROVE = os.environ["GROVE"]
SOLVER = [sys.executable, "-S", "-B", solver.__file__]
SMALL = ["--generate", "7", "--seed", "1..3"]


class Check(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home, self.temporary = Path(scratch.name, "home"), Path(scratch.name, "tmp")
        self.home.mkdir()
        self.temporary.mkdir()
        self.how = {"cwd": self.home, "env": os.environ | {"TMPDIR": str(self.temporary), "GROVE": GROVE}, "text": True}

    def check(self, *words):
        done = subprocess.run([GROVE, "check", *words], capture_output=True, **self.how)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return done.returncode, json.loads(done.stdout) if "--json" in words and done.stdout else done.stdout + done.stderr

    def shell(self, script, *options):
        return self.check("--json", *(options or SMALL), "--", "sh", "-c", script)

    def test_a_right_solver_agrees_on_the_maps_that_grove_chooses(self):
        for command in [[GROVE, "-"], [GROVE, "{}"]]:
            status, result = self.check("--json", "--", *command)
            self.assertEqual((status, result["maps"], result["failure"], result["map"]), (0, 12, None, None))
        self.assertRegex(self.check("--", GROVE, "-")[1], r'(?s)72x72.*from the line "Part 1: \d+".*Your solver took')

    def test_answers_are_found_among_other_output(self):
        for template in [
            "{0} {1}",
            "{0}.0\n{1}",
            "Day 23 of AoC 2022\n({0}, {1})\ntook 17 ms",
            "--- Part Two ---\n{1} (took 3.5s)\n--- Part One ---\n{0} (took 20ms)",
            "rounds: {1}\nempty tiles: {0}\nelves: 500",
            "\x1b[1;32mp1={0}\x1b[0m p2={1}",
            "round 1\nround 2\nround 3\nround 20\nAfter 10 rounds there are {0} empty tiles\nNo elf moves in round {1}",
            "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n{0}\n11\n12\n{1}",
        ]:
            with self.subTest(template):
                self.assertEqual(self.check(*SMALL, "--", *SOLVER, "right", "{}", template)[0], 0)
                result = self.check(*SMALL, "--json", "--", *SOLVER, "one too low", "{}", template)[1]
                self.assertEqual((result["failure"], result["solver_part2"]), ("part2", result["part2"] - 1))

    def test_a_failure_is_shrunk_and_its_mistake_named(self):
        for mistake in ["lone elves move", "never turns", "turns before", "become one elf", "south-east is left out",
                        "one too low", "after round 9", "too small"]:  # fmt: skip
            with self.subTest(mistake):
                status, result = self.check("--json", "-o", "small.txt", "--generate", "7", "--seed", "1..30", "--", *SOLVER, mistake)
                elves, part = solver.points(result["map"]), ["part1", "part2"].index(result["failure"])
                self.assertEqual((status, (self.home / "small.txt").read_text()), (4, result["map"]))
                self.assertNotEqual(solver.answers(elves, mistake)[part], solver.answers(elves)[part])
                self.assertLessEqual(len(elves), 14)
                self.assertIn(mistake, result["mistake"])
                self.assertNotIn("Also", result["mistake"])

    def test_a_part_2_that_is_never_below_11_is_found_last(self):
        result = self.shell('$GROVE - | awk \'/Part 2/ && $3 < 11 { $3 = 11 } 1\'', "--timeout", "60")[1]
        self.assertEqual((result["maps"], result["failure"]), (12, "part2"))
        self.assertIn("never below 11", result["mistake"])

    def test_part_1_may_be_missing_only_where_grove_has_chosen_a_map_that_settles_early(self):
        script = "$GROVE - | tac | awk '/Part 2/ && $3 < 10 { print; exit } 1'"
        self.assertEqual(self.shell(script, "--timeout", "60")[1]["failure"], None)
        self.assertEqual(self.shell(script, "--generate", "2")[1]["failure"], "part1")

    def test_an_unknown_mistake_is_not_named_and_does_not_shrink_into_a_crash(self):
        script = 'm=$(cat); test $(echo "$m" | tr -cd "#" | wc -c) -gt 5 && echo "$m" | $GROVE - | awk \'{ $3 = 3 * $3 + 7 } 1\''
        result = self.shell(script)[1]
        self.assertEqual((result["failure"], result["map"].count("#"), result["mistake"]), ("part1", 6, None))

    def test_one_part(self):
        for part in "12":
            only = f"$GROVE - --part {part} | cut -d' ' -f3"
            self.assertEqual(self.shell(only, *SMALL, "--part", part)[0], 0)
            self.assertEqual(self.shell(only)[1]["failure"], "part2" if part == "1" else "part1")

    def test_fixed_files_are_served_and_the_users_own_are_not_touched(self):
        own = ("#." * 20 + "\n") * 40
        (self.home / "day").mkdir()
        (self.home / "day/solve.sh").write_text('$GROVE "$(dirname "$(realpath "$0")")/input.txt"')
        for name in ["input.txt", "23.in", "day/input.txt", "../elsewhere.txt"]:
            (self.home / name).write_text(own)
        before = {path: path.read_bytes() for path in self.home.parent.rglob("*") if path.is_file()}
        for words in [
            ["--", GROVE, "input.txt"],
            ["--", "sh", "-c", "$GROVE 23.in"],
            ["--", "sh", "-c", "$GROVE input"],
            ["--", "sh", "day/solve.sh"],
            ["--", "sh", str(self.home / "day/solve.sh")],
            ["--input-file", "../elsewhere.txt", "--", "sh", "-c", "$GROVE ../elsewhere.txt"],
            ["--input-file", "new/23", "--", "sh", "-c", "$GROVE new/23; echo >new/23"],
        ]:
            self.assertEqual(self.check(*SMALL, *words)[0], 0, words)
        self.assertIn("--input-file", self.check("--", "sh", "-c", "$GROVE ../elsewhere.txt")[1])
        self.assertEqual(self.check("-o", "input.txt", "--", "false")[0], 2)
        self.assertEqual({path: path.read_bytes() for path in self.home.parent.rglob("*") if path.is_file()}, before)

    def test_a_fixed_file_is_served_even_if_there_is_none(self):
        for script in ["$GROVE input.txt", "$GROVE input.txt 2>/dev/null || echo 0 1"]:
            self.assertEqual(self.shell(script)[0], 0)
        self.assertEqual(list(self.home.iterdir()), [])

    def test_a_solver_that_misbehaves(self):
        tiny = ["--generate", "2x1", "--density", "1"]
        for script, failure in [("exit 9", "crash"), ("kill -SEGV $$", "crash"), ("sleep 60", "timeout"), ("yes 1", "timeout"),
                                ("exec >&- 2>&-; sleep 60", "timeout"), ("true", "part1")]:  # fmt: skip
            status, result = self.shell(script, *tiny, "--timeout", "0.3" if failure == "timeout" else "60")
            self.assertEqual((status, result["failure"]), (4, failure), script)
        self.assertEqual(self.check("--", "./absent"), (1, "grove: ./absent: cannot run: No such file or directory\n"))
        self.assertEqual(self.check(GROVE)[0], 2)

    def test_children_end_with_the_solver(self):
        os.mkfifo(self.home / "held")
        held = os.open(self.home / "held", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, held)
        self.assertEqual(self.shell("sleep 600 3>held & $GROVE -")[0], 0)
        os.set_blocking(held, True)
        self.assertEqual(os.read(held, 1), b"")

    def test_an_interrupt_prints_the_smallest_so_far(self):
        script = "test -e first && touch second && sleep 600; touch first; echo 110 2"
        default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen([GROVE, "check", "--", "sh", "-c", script], stdout=subprocess.PIPE, preexec_fn=default, **self.how) as grove:
            while not (self.home / "second").exists() and grove.poll() is None:
                time.sleep(0.01)
            grove.send_signal(signal.SIGINT)
            self.assertIn("....#..\n..###.#\n", grove.communicate()[0])
        self.assertEqual((grove.returncode, list(self.temporary.iterdir())), (-signal.SIGINT, []))
