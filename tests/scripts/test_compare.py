import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

GROVE = os.environ["GROVE"]
COMPARE = Path(__file__).parents[2] / "tools/compare"


class Compare(unittest.TestCase):
    def compare(self, script, *words):
        """Compares grove with a script that stands for another build."""
        with tempfile.TemporaryDirectory() as folder:
            other = Path(folder, "other")
            other.write_text(f"#!/bin/sh\n{script}\n")
            other.chmod(0o755)
            return subprocess.run([COMPARE, GROVE, other, "--json", "--seconds=0", "--", *words], cwd=folder, capture_output=True, text=True)

    def test_timings_and_the_kernel_are_no_part_of_a_result(self):
        for words in (["bench"], ["bench", "--json"], ["run", "--csv", "--timings"]):
            done = self.compare('exec $GROVE "$@" --kernel scalar', *words, "--generate", "20")
            self.assertEqual(json.loads(done.stdout)["workloads"][0]["pairs"], 16, done.stderr)

    def test_another_answer_or_file_fails(self):
        for script in ('$GROVE "$@" --seed 2', '$GROVE "$@"; echo >>out.txt', '$GROVE "$@"; exit 3'):
            done = self.compare(script, "run", "--generate", "20", "-o", "out.txt")
            self.assertEqual((done.returncode, "different results" in done.stderr), (1, True), script)

    def test_a_command_that_fails_is_not_timed(self):
        self.assertIn("missing.txt", self.compare('exec $GROVE "$@"', "missing.txt").stderr)
