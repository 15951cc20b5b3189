import json
import os
import subprocess
import unittest


def benchmarks(*options):
    return subprocess.run([os.environ["BENCHMARKS"], *options], check=True, capture_output=True, text=True).stdout


class Benchmarks(unittest.TestCase):
    def test_every_group_runs_at_a_small_size_and_checks_its_result(self):
        groups = {name.split("/")[0] for name in benchmarks("--benchmark_list_tests").split()}
        ran = json.loads(benchmarks("--benchmark_min_time=0", "--benchmark_filter=-side:[0-9]{4}|scattered/side:300|spaced", "--benchmark_format=json"))
        self.assertEqual({run["name"].split("/")[0] for run in ran["benchmarks"]}, groups)
        self.assertLessEqual({"commit", "compiler", "kernel"}, ran["context"].keys())
