"""Times the Python module against the program that is named, and arrays in and out.

usage: python benchmarks/from_python.py build/release/grove
"""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable

import grove


def best_us(work: Callable[[], object], repeat: int) -> float:
    return 1e6 * min(timeit.repeat(work, number=1, repeat=repeat))


def main() -> None:
    text = grove.generate(72).to_text()
    assert grove.solve(grove.Grove(text)) == (3897, 966)
    python, cpp = [], []
    for _ in range(15):
        python.append(best_us(lambda: grove.solve(grove.Grove(text)), 200))
        cpp.append(json.loads(subprocess.check_output([sys.argv[1], "bench", "-", "--repeat=200", "--json"], input=text, text=True))["best_us"])
    print(f"parse and solve, side 72: {min(python):.0f} us in Python, {min(cpp):.0f} us in C++, ratio {min(python) / min(cpp):.2f}")

    def step(elves: grove.Grove) -> None:
        while not grove.play(elves):
            pass

    ways: dict[str, Callable[[grove.Grove], object]] = {
        "settle": grove.settle,
        "history": grove.history,
        "play": step,
        "rounds": lambda elves: sum(1 for _ in grove.rounds(elves)),
    }
    for side in (72, 1024):
        for name, way in ways.items():
            print(f"{name}, side {side}: {best_us(lambda: way(grove.generate(side)), 1 + 200 // side) / 1000:.3g} ms")

    large = grove.generate(8192)
    tiles, points, large_text = large.to_array(), large.to_points(), large.to_text()
    wide = tiles.astype("int64")
    jobs: dict[str, Callable[[], object]] = {
        "from_array, bool": lambda: grove.Grove.from_array(tiles),
        "from_array, transposed": lambda: grove.Grove.from_array(tiles.T),
        "from_array, int64": lambda: grove.Grove.from_array(wide),
        "to_array": large.to_array,
        "from_points": lambda: grove.Grove.from_points(points),
        "to_points": large.to_points,
        "from text": lambda: grove.Grove(large_text),
        "to_text": large.to_text,
    }
    for name, job in jobs.items():
        print(f"{name}, side 8192: {best_us(job, 5) / 1000:.0f} ms")


if __name__ == "__main__":
    main()
