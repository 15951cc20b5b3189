"""Fixed jobs for `grove bench`, each with its right result."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .builds import SCRATCH, output


@dataclass(frozen=True)
class Workload:
    name: str
    generate: str
    bench: str
    result: tuple[int, int, int, int]  # elves, round, width, height

    def run(self, grove: Path, *options: str, under: Sequence[str] = ()) -> float:
        """Checks the result, and returns the best time in microseconds."""
        path = SCRATCH / f"map{self.generate.replace(' ', '')}.txt"
        if not path.exists():
            output(grove, "generate", *self.generate.split(), "-o", path)
        report = json.loads(output(*under, grove, "bench", path, "--json", *self.bench.split(), *options))
        result = tuple(report[key] for key in ("elves", "round", "width", "height"))
        if result != self.result:
            sys.exit(f"{self.name}: wrong result from {grove}: {result}, not {self.result}")
        return float(report["best_us"])


LARGE = "--size 4100x3000 --density 0.3 --seed 7"

# The repeats make the start of the process a negligible part of each count.
COUNTED = [
    Workload("puzzle", "--size 72", "--threads 1 --repeat 100", (2583, 965, 137, 136)),
    Workload("dense", "--size 2049x1025 --seed 6", "--threads 1 --to-round 37 --repeat 15", (1050995, 37, 2066, 1043)),
    Workload("pieces", LARGE, "--threads 1 --to-round 10 --repeat 5", (3690942, 10, 4109, 3009)),
    Workload("sparse", "--size 1500x1100 --density 0.12 --seed 4", "--threads 1 --repeat 15", (198293, 57, 1505, 1105)),
    Workload("line", "--size 3000x1 --density 1", "--threads 1 --repeat 3", (3000, 4003, 3003, 2001)),
    Workload("parser", LARGE, "--threads 1 --to-round 0 --repeat 60", (3690942, 0, 4100, 3000)),
]

# Cache and thread effects, which counts cannot see. The parser gets a map that comes on huge pages: on the
# smaller one, its time depends more on whether malloc has kept the pages than on any code of ours.
TIMED = [workload for workload in COUNTED if workload.name != "parser"] + [
    Workload("parser", "--size 16384", "--to-round 0 --repeat 3", (134223941, 0, 16384, 16384)),
    Workload("settle", "--size 512", "--threads 1 --repeat 3", (131109, 12555, 1110, 1113)),
    Workload("settle-threads", "--size 1024", "--repeat 1", (524977, 28537, 2354, 2356)),
    Workload("beyond-cache", "--size 16384", "--to-round 100 --repeat 1", (134223941, 100, 16412, 16411)),
]
