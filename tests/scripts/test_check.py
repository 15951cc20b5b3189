import csv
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
            self.assertEqual((status, result["maps"], result["failure"], result["map"]), (0, 11, None, None))
        self.assertRegex(self.check("--", GROVE, "-")[1], r'(?s)72x72.*from the line "Part 1: \d+".*As whole processes.*--generate')

    def test_a_row_for_each_map(self):
        status, text = self.check("--csv", "--generate", "16,32", "--", GROVE, "{}")
        rows = list(csv.DictReader(text.splitlines()))
        self.assertEqual((status, [(row["map_width"], row["solver_part2"]) for row in rows]), (0, [("16", rows[0]["part2"]), ("32", rows[1]["part2"])]))
        self.assertTrue(all(float(row["solver_seconds"]) > 0 and float(row["grove_seconds"]) > 0 for row in rows))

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

    def test_a_solver_that_is_right_for_every_real_input_passes(self):
        script = '$GROVE - | awk \'/Part 2/ && $3 < 11 { $3 = 11 } 1\''
        self.assertEqual(self.shell(script, "--timeout", "60")[0], 0)
        self.assertIn("never below 11", self.shell(script, "--generate", "2")[1]["mistake"])

    def test_the_report_begins_with_what_matters(self):
        for script, words in [
            ('m=$(cat); test ${#m} -gt 5000 && echo "$m" | $GROVE -', "^Your solver is right on a puzzle-sized map, but exited with status 1"),
            ("$GROVE -; exit 1", "^Your solver printed a right answer and then exited with status 1"),
        ]:
            status, text = self.check("--", "sh", "-c", script)
            self.assertEqual(status, 4)
            self.assertRegex(text.replace("\n", " "), words)

    def test_an_unknown_mistake_is_not_named_and_does_not_shrink_into_a_crash(self):
        script = 'm=$(cat); test $(echo "$m" | tr -cd "#" | wc -c) -gt 5 && echo "$m" | $GROVE - | awk \'{ $3 = 3 * $3 + 7 } 1\''
        result = self.shell(script)[1]
        self.assertEqual((result["failure"], result["map"].count("#"), result["mistake"]), ("part1", 6, None))

    def test_one_part(self):
        for part in "12":
            only = f"$GROVE - --part {part} | cut -d' ' -f3"
            self.assertEqual(self.shell(only, *SMALL, "--part", part)[0], 0)
            self.assertEqual(self.shell(only)[0], 1)
            self.assertIn(f"--part {part}", self.shell(only)[1].replace("\n", " "))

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
        status, text = self.check("--", "sh", "-c", "$GROVE ../elsewhere.txt")
        self.assertEqual((status, "--input-file" in text), (1, True))
        self.assertEqual(self.check("-o", "input.txt", "--", "false")[0], 2)
        self.assertEqual({path: path.read_bytes() for path in self.home.parent.rglob("*") if path.is_file()}, before)

    def test_nothing_is_written_or_read_through_a_link(self):
        away = self.home.parent / "away"
        for folder in (away, self.home / ".git", self.home / "day/deep"):
            folder.mkdir(parents=True)
        for file in (away / "23", self.home / "day/deep/23.in"):
            file.write_bytes(b"\r\n".join([b"#." * 20] * 40))
        (self.home / "day/answers").write_text("mine")
        (self.home / "day/out").symlink_to(away)
        (self.home / "day/absolute").symlink_to(self.home / "day/deep/23.in")
        (self.home / "day/dangling").symlink_to(away / "new")
        before = {path: path.read_bytes() for path in self.home.parent.rglob("*") if path.is_file()}
        self.how["cwd"] = self.home / "day"
        for script in [
            "$GROVE ../day/deep/23.in | tee answers dangling",
            "$GROVE out/23; echo >out/23",
            '$GROVE "$(realpath absolute)"',
            '$GROVE "$(printenv PWD)/absolute"; test ! -e ../.git',
            """test $(tr -cd '\\r' <absolute | wc -c) -gt 0 -a -n "$(tail -c 1 absolute)" && $GROVE absolute""",
        ]:
            self.assertEqual(self.shell(script)[0], 0, script)
        self.assertEqual({path: path.read_bytes() for path in self.home.parent.rglob("*") if path.is_file()}, before)

    def test_a_solver_of_standard_input_runs_where_it_is(self):
        self.assertEqual(self.shell("touch here; $GROVE -")[0], 0)
        self.assertTrue((self.home / "here").exists())

    def test_a_project_that_is_too_large_is_not_copied(self):
        (self.home / "input.txt").write_text(("#." * 20 + "\n") * 40)
        with open(self.home / "holes", "wb") as file:
            file.truncate((2 << 30) + 1)
        self.assertEqual(self.shell("$GROVE -")[0], 0)
        status, text = self.shell("$GROVE input.txt")
        self.assertEqual((status, "smaller folder" in text.replace("\n", " ")), (1, True))

    def test_the_last_lines_of_a_large_pipe_are_read(self):
        late = "import fcntl, os, sys; fcntl.fcntl(1, 1031, 1 << 20); os.write(1, b'x\\n' * 300000 + sys.stdin.buffer.read())"
        self.assertEqual(self.shell(f'$GROVE - | {sys.executable} -S -c "{late}"')[0], 0)

    def test_a_fixed_file_is_served_even_if_there_is_none(self):
        for script in ["$GROVE input.txt", "$GROVE input.txt 2>/dev/null || echo 0 1"]:
            self.assertEqual(self.shell(script)[0], 0)
        self.assertEqual(list(self.home.iterdir()), [])

    def test_a_solver_that_misbehaves(self):
        tiny = ["--generate", "2x1", "--density", "1"]
        for script, failure in [("exit 9", "crash"), ("kill -SEGV $$", "crash"), ("sleep 60", "timeout"), ("yes 1", "timeout"),
                                ("exec >&- 2>&-; sleep 60", "timeout")]:  # fmt: skip
            status, result = self.shell(script, *tiny, "--timeout", "0.3" if failure == "timeout" else "60")
            self.assertEqual((status, result["failure"]), (4, failure), script)
        self.assertEqual(self.shell("true")[0], 1)
        self.assertEqual(self.check("--", "./absent"), (1, "grove: ./absent: cannot run: No such file or directory\n"))
        self.assertEqual(self.check(GROVE)[0], 2)

    def test_children_end_with_the_solver(self):
        os.mkfifo(self.home / "held")
        held = os.open(self.home / "held", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, held)
        self.assertEqual(self.shell(f"sleep 600 3>{self.home}/held & $GROVE -")[0], 0)
        os.set_blocking(held, True)
        self.assertEqual(os.read(held, 1), b"")

    def test_an_interrupt_prints_the_smallest_so_far_and_clears_up(self):
        script = f'test $(wc -l <"$0") -lt 7 && touch {self.home}/shrinking && sleep 600; $GROVE "$0" | awk "{{ print \\$3 + 1 }}"'
        for ending in (signal.SIGINT, signal.SIGQUIT):
            (self.home / "shrinking").unlink(missing_ok=True)
            words = ["env", "--default-signal", "prlimit", "--core=0", GROVE, "check", "--", "sh", "-c", script, "{}"]
            with subprocess.Popen(words, stdout=subprocess.PIPE, **self.how) as grove:
                deadline = time.monotonic() + 120
                while not (self.home / "shrinking").exists() and grove.poll() is None and time.monotonic() < deadline:
                    time.sleep(0.01)
                grove.send_signal(ending)
                self.assertIn("....#..\n..###.#\n", grove.communicate()[0])
            self.assertEqual((grove.returncode, list(self.temporary.iterdir())), (-ending, []))
