"""An exact, fast engine for "Unstable Diffusion" (Advent of Code 2022, day 23).

Calls that do work take the keywords of `Options` and release the GIL. Ctrl-C stops them with the grove whole.
"""

from __future__ import annotations

from collections.abc import Iterator
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._grove import Box, Grove
from ._options import Options, converted
from .errors import Error, InputError, LimitError, MemoryLimitError, RoundLimitError, SizeLimitError, UsageError

if TYPE_CHECKING:
    from typing import Unpack

__all__ = [
    "Box", "Error", "Grove", "InputError", "Kernel", "LimitError", "MemoryLimitError", "Options", "Round",
    "RoundLimitError", "SizeLimitError", "Solution", "UsageError",
    "generate", "generate_part1", "history", "kernels", "load", "load_part1", "play", "render", "rounds", "save", "settle", "solve",
]
__version__ = _core.version


class Kernel(NamedTuple):
    """An instruction set in this build."""

    name: str
    bits: int
    available: bool
    is_default: bool


class Solution(NamedTuple):
    """Part 1 is None for a grove that was already past round 10."""

    part1: int | None
    part2: int


class Round(NamedTuple):
    """A round, and the elves that moved in it, where they stand now."""

    number: int
    moved: Grove


def kernels() -> list[Kernel]:
    """The instruction sets in this build, fastest first."""
    return [Kernel(*each) for each in _core.kernels()]


def generate(width: int, height: int | None = None, *, density: float = 0.5, seed: int = 1, **options: Unpack[Options]) -> Grove:
    """A random map that is the same on every machine; a square by default."""
    return Grove._of(_core.generate(width, width if height is None else height, density, seed, converted(options)))


def generate_part1(width: int, height: int | None = None, *, density: float = 0.5, seed: int = 1, **options: Unpack[Options]) -> int:
    """Part 1 of that map. Only its border is kept and played."""
    return _core.generate_part1(width, width if height is None else height, density, seed, converted(options))


def load(path: str | PathLike[str], *, format: str | None = None, round: int | None = None, **options: Unpack[Options]) -> Grove:
    """Reads a file, by default in the format of its extension. `round` is for a file that does not give its own."""
    return Grove._of(_core.load(path, format, round, converted(options)))


def load_part1(path: str | PathLike[str], *, format: str | None = None, round: int | None = None, **options: Unpack[Options]) -> int:
    """Part 1 of that file. Only its border is kept and played."""
    return _core.load_part1(path, format, round, converted(options))


def save(grove: Grove, path: str | PathLike[str], *, format: str | None = None, **options: Unpack[Options]) -> None:
    """Writes a file, and replaces an earlier one only when the new one is complete."""
    grove._use(_core.save, path, format, converted(options))


def play(grove: Grove, rounds: int = 1, **options: Unpack[Options]) -> int | None:
    """Plays that many more rounds. Returns the round of settling, if it was among them."""
    return grove._use(_core.play, rounds, converted(options))


def solve(grove: Grove, **options: Unpack[Options]) -> Solution:
    """Both parts. Leaves the grove settled."""
    return Solution(*grove._use(_core.solve, converted(options)))


def settle(grove: Grove, **options: Unpack[Options]) -> int:
    """Plays until no elf moves, and returns that round."""
    return solve(grove, **options).part2


def history(grove: Grove, every: int = 1, *, to_round: int | None = None, from_round: int = 0, **options: Unpack[Options]) -> dict[str, NDArray[np.int64]]:
    """Plays the grove, and returns the columns round, moved, left, top, width, height and empty. They have the start
    or `from_round`, each later multiple of `every`, and the last round played.

    How many moved is masked at the start of a grove that is past round 0."""
    table = grove._use(_core.history, every, to_round, from_round, converted(options))
    columns = dict(zip(("round", "moved", "left", "top", "width", "height", "empty"), table))
    if columns["moved"][0] < 0:
        columns["moved"] = np.ma.masked_less(columns["moved"], 0)  # type: ignore[no-untyped-call, unused-ignore]
    return columns


def rounds(grove: Grove, *, every: int = 1, to_round: int | None = None, **options: Unpack[Options]) -> Iterator[Round]:
    """Plays the grove as it is iterated. Gives each round that is a multiple of `every`, and the last one played:
    `to_round`, or the round of settling, in which nobody moved."""
    if every < 1:
        raise UsageError("rounds can be shown every 1 or more rounds")
    if to_round is not None and to_round < grove.round:
        raise UsageError(f"the grove is at round {grove.round}, already past round {to_round}")

    def played(job: _core.Options) -> Iterator[Round]:
        while grove.round != to_round:
            multiple = (grove.round // every + 1) * every
            number, moved = grove._use(_core.watch, multiple if to_round is None else min(multiple, to_round), job)
            yield Round(number, Grove._of(moved))
            if not moved.elves:
                return

    return played(converted(options))


def render(
    grove: Grove, path: str | PathLike[str], *, to_round: int | None = None, from_round: int = 0, every: int | None = None,
    fps: float | None = None, size: int | None = None, crop: tuple[int, int, int, int] | None = None, legend: bool = True,
    **options: Unpack[Options],
) -> int | None:
    """Plays the grove, and draws the run as a .gif or its end as a .png. `size` is the most pixels on the longer
    side, and `crop` a `Box` of tiles. Returns the round of settling, if it was played."""
    return grove._use(_core.render, path, to_round, from_round, every, fps, size, crop, legend, converted(options))
