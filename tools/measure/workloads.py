"""Fixed jobs, each with its right result."""

import json
import sys
from collections.abc import Mapping, Sequence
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
    "2048.pbm": "--size 2048",
    "4096.pbm": "--size 4096",
    "thin.pbm": "--size 100000x30",
}


@dataclass(frozen=True)
class Workload:
    name: str
    command: str
    result: Mapping[str, object]
    within: Sequence[str] = ()  # counting begins in such a function, and pauses in another; by default it never does

    def prepare(self, grove: Path) -> None:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        for name in self.command.split():
            if (SCRATCH / name).exists():
                continue
            if name in MAPS:
                output(grove, "generate", *MAPS[name].split(), "-o", SCRATCH / name)
            elif name == "pairs.csv":
                places = range(30, 60 * 1000, 1000)
                (SCRATCH / name).write_text("".join(f"{x},{y}\n{x + 1},{y}\n" for y in places for x in places))
            elif name == "printout.txt":
                (SCRATCH / name).write_text(output(grove, "run", "--generate", 72, "--trace", "--rounds", 100))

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
THIN, CHAINED = {"empty": 3800591}, {"empty": 4633237}
SHARED, TURNED, PART1 = {"empty": 8554016}, {"empty": 33839550}, {"part1": 537610665}
WIDE, SQUARE = {"elves": 3690942}, {"elves": 131109}


def counted(kernels: Sequence[str]) -> list[Workload]:
    """The first kernel serves wherever the kernel is not the subject."""

    def job(name: str, command: str, result: Mapping[str, object], within: str, kernel: str = kernels[0]) -> Workload:
        threads = "" if "--threads" in command else " --threads 1"
        return Workload(name, f"{command} --kernel {kernel}{threads}", result, [f"grove::{function}*" for function in within.split()])

    return [
        *(job(f"puzzle/{kernel}", "run puzzle.txt", PUZZLE, "settle", kernel) for kernel in kernels),
        *(job(f"rounds/{kernel}", "run 512.txt --rounds 300", {"empty": 177471}, "play_to", kernel) for kernel in kernels),
        job("engine/settle", "run 256.txt", SETTLED_256, "settle"),
        job("engine/line", "run line.txt", LINE, "settle"),
        job("engine/sparse", "run sparse.txt", SPARSE, "settle"),
        job("engine/long_turn", "run --generate 6000x5000 --rounds 10", {"empty": 15117823}, "play_to"),
        job("engine/jam", "run --generate 2000 --density 0.9 --rounds 240", {"empty": 677573}, "play_to"),
        job("engine/scattered", "run pairs.csv", {"elves": 7200, "round": 3}, "settle"),
        job("engine/thin", "run thin.pbm --rounds 48", THIN, "play_to"),
        job("figures/settle", "run 256.txt --stats out.csv", SETTLED_256, "history("),
        job("figures/long_turn", "run --generate 6000x5000 --rounds 10 --stats out.csv", {"empty": 15117823}, "history("),
        job("step/watch", "run 256.txt --trace --rounds 100", {"round": 100}, "watch( write_bare stream("),
        job("step/play", "diff puzzle.txt printout.txt", {"round": None, "maps": 101}, "play_to"),
        job("cache/chains", "run --generate 3000 --rounds 60", CHAINED, "play_to"),
        job("cache/long_turn", "run --generate 8192 --rounds 24", TURNED, "play_to"),
        job("cache/read", "run 4096.pbm --rounds 0 -o out.txt", {"elves": 8391556}, "load( write_bare"),
        job("threads/chains", "run 4096.pbm --rounds 48 --threads 2", SHARED, ""),
        job("threads/long_turn", "run --generate 8192 --rounds 24 --threads 2", TURNED, ""),
        job("threads/part1", "solve --generate 32768 --part 1 --threads 2", PART1, ""),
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
        job("picture/frames", "render 512.txt -o out.gif --rounds 40 --every 4 --size 256", SQUARE, "render("),
        job("diff", "diff puzzle.txt printout.txt", {"round": None, "maps": 101}, ""),
        job("start", "solve tiny.txt", {"part2": 22}, ""),
    ]


# For what only a real machine shows.
TIMED = [
    Workload("puzzle", "bench puzzle.txt --repeat 50", PUZZLE),
    Workload("settle", "bench 256.txt --threads 1 --repeat 2", SETTLED_256),
    Workload("settle-threads", "bench 512.txt --repeat 1", SETTLED_512),
    Workload("settle-large", "bench 2048.pbm --repeat 1", {"round": 62414}),
    Workload("line", "bench line.txt --threads 1 --repeat 2", LINE),
    Workload("sparse", "bench sparse.txt --threads 1 --repeat 3", SPARSE),
    Workload("parser", "bench wide.txt --to-round 0 --repeat 5", WIDE),
    Workload("beyond-cache", "bench huge.pbm --to-round 10 --repeat 1", {"empty": 134588479}),
]
