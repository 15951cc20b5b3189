"""Fixed jobs, each with its right result."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .builds import SCRATCH, output

# How each input is made.
MAPS = {
    "tiny.txt": "--size 7",
    "puzzle.txt": "--size 72",
    "256.txt": "--size 256",
    "512.txt": "--size 512",
    "line.txt": "--size 3000x1 --density 1",
    "sparse.txt": "--size 1500x1100 --density 0.12 --seed 4",
    "wide.txt": "--size 4100x3000 --density 0.3 --seed 7",
    "wide.pbm": "--size 4100x3000 --density 0.3 --seed 7",
    "huge.pbm": "--size 16384",
    "512.rle": "--size 512",
    "512.csv": "--size 512",
    "512.txt.gz": "--size 512",
}


@dataclass(frozen=True)
class Workload:
    name: str
    command: str
    result: dict[str, int]
    within: str = ""  # the functions in which instructions count; by default the whole process

    def prepare(self, grove: Path) -> None:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        for name in MAPS.keys() & self.command.split():
            if not (SCRATCH / name).exists():
                output(grove, "generate", *MAPS[name].split(), "-o", SCRATCH / name)

    def run(self, grove: Path, *options: str, under: Sequence[object] = ()) -> dict[str, Any]:
        """Checks the last result that grove prints, and returns it."""
        for word in self.command.split():
            if word.startswith("out."):
                (SCRATCH / word).unlink(missing_ok=True)  # replacing a file takes more instructions than making one
        report = json.loads(output(*under, grove, *self.command.split(), "--json", *options, cwd=SCRATCH).splitlines()[-1])
        if not self.result.items() <= report.items():
            sys.exit(f"{self.name}: wrong result from {grove}: {report}, where {self.result} is right")
        return dict(report)


PUZZLE = {"elves": 2583, "round": 965, "width": 137, "height": 136}
SETTLED_256 = {"elves": 32808, "round": 5325, "width": 526, "height": 523}
SETTLED_512 = {"elves": 131109, "round": 12555, "width": 1110, "height": 1113}
LINE = {"elves": 3000, "round": 4003, "width": 3003, "height": 2001}
SPARSE = {"elves": 198293, "round": 57, "width": 1505, "height": 1105}
WIDE, SQUARE = {"elves": 3690942}, {"elves": 131109}


def counted(kernels: Sequence[str]) -> list[Workload]:
    """The first kernel serves wherever the kernel is not the subject."""

    def job(name: str, command: str, result: dict[str, int], within: str, kernel: str = kernels[0]) -> Workload:
        threads = "" if "--threads" in command else " --threads 1"
        return Workload(name, f"{command} --kernel {kernel}{threads}", result, f"grove::{within}*" if within else "")

    return [
        *(job(f"puzzle/{kernel}", "run puzzle.txt", PUZZLE, "settle", kernel) for kernel in kernels),
        *(job(f"rounds/{kernel}", "run 512.txt --rounds 300", {"empty": 177471}, "play_to", kernel) for kernel in kernels),
        job("engine/settle", "run 256.txt", SETTLED_256, "settle"),
        job("engine/line", "run line.txt", LINE, "settle"),
        job("engine/sparse", "run sparse.txt", SPARSE, "settle"),
        job("engine/long_turn", "run --generate 6000x5000 --rounds 10", {"empty": 15117823}, "play_to"),
        job("engine/jam", "run --generate 2000 --density 0.9 --rounds 240", {"empty": 677573}, "play_to"),
        # One plan only: later ones would follow the clock.
        job("engine/threads", "bench --generate 900 --density 0.2 --rounds 12 --repeat 20 --threads 2", {"empty": 660742, "threads": 2}, ""),
        job("read/text", "run wide.txt --rounds 0", WIDE, "load("),
        job("read/pbm", "run wide.pbm --rounds 0", WIDE, "load("),
        job("read/rle", "run 512.rle --rounds 0", SQUARE, "load("),
        job("read/points", "run 512.csv --rounds 0", SQUARE, "load("),
        job("read/gzip", "run 512.txt.gz --rounds 0", SQUARE, "load("),
        job("write/text", "run wide.pbm --rounds 0 -o out.txt", WIDE, "write_bare"),
        job("write/pbm", "run wide.pbm --rounds 0 -o out.pbm", WIDE, "write("),
        job("write/rle", "run 512.txt --rounds 0 -o out.rle", SQUARE, "write("),
        job("write/points", "run 512.txt --rounds 0 -o out.csv", SQUARE, "write("),
        job("write/gzip", "run 512.txt --rounds 0 -o out.txt.gz", SQUARE, "write_bare"),
        job("generate", "run --generate 4100x3000 --density 0.3 --seed 7 --rounds 0", WIDE, "generate("),
        job("part1/generated", "solve --generate 16384 --part 1", {"part1": 134588479}, "generate_part1"),
        job("part1/file", "solve wide.txt --part 1", {"part1": 8673039}, "load_part1"),
        job("sweep", "run --generate 16 --seed 1..200", {"seed": 200, "elves": 125}, ""),
        job("picture/tiles", "render puzzle.txt -o out.gif --every 64 --size 200", PUZZLE, "render("),
        job("picture/density", "render wide.pbm -o out.png --rounds 0 --size 256", WIDE, "render("),
        job("start", "solve tiny.txt", {"part2": 22}, ""),
    ]


# Cache and thread effects, which counts cannot see.
TIMED = [
    Workload("puzzle", "bench puzzle.txt --repeat 50", PUZZLE),
    Workload("settle", "bench 256.txt --threads 1 --repeat 2", SETTLED_256),
    Workload("settle-threads", "bench 512.txt --repeat 1", SETTLED_512),
    Workload("line", "bench line.txt --threads 1 --repeat 2", LINE),
    Workload("sparse", "bench sparse.txt --threads 1 --repeat 3", SPARSE),
    Workload("parser", "bench wide.txt --to-round 0 --repeat 5", WIDE),
    Workload("beyond-cache", "bench huge.pbm --to-round 10 --repeat 1", {"empty": 134588479}),
]
