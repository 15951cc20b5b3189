from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._options import DEFAULTS, Options, converted

if TYPE_CHECKING:
    from typing import Unpack

Result = TypeVar("Result")

MOST_TILES_PRINTED = 256 * 256
PICTURE_SIZE = 480


class Box(NamedTuple):
    """A rectangle of tiles. x grows east and y south."""

    left: int
    top: int
    width: int
    height: int


class Grove:
    """Elves on endless ground, after some round. `Grove(text)` reads a map, and `Grove()` has no elf.

    `len` counts the elves, `(x, y) in grove` looks at a tile, and iterating gives the elves in reading order.
    """

    def __init__(self, text: str | bytes | None = None, *, format: str | None = None, round: int | None = None, **options: Unpack[Options]) -> None:
        """`format` is text, rle, pbm or points. `round` is the rounds already played, if the text does not say."""
        if not isinstance(text, (str, bytes, type(None))):
            raise TypeError(f"Grove() takes a map as text, not a {type(text).__name__}; see from_array, from_points and load")
        self._lock = threading.Lock()
        self._core = _core.Grove() if text is None else _core.parse(text, format, round, converted(options))
        if text is None:
            self._core.round = round or 0

    @classmethod
    def _of(cls, core: _core.Grove, round: int | None = None) -> Grove:
        grove = cls()
        grove._core = core
        if round is not None:
            core.round = round
        return grove

    def _use(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Calls release the GIL, so another thread could otherwise see the grove halfway through a change."""
        with self._lock:
            return work(self._core, *arguments)

    @classmethod
    def from_array(cls, tiles: ArrayLike, *, left: int = 0, top: int = 0, round: int = 0, **options: Unpack[Options]) -> Grove:
        """From `tiles[y, x]`, of bool or of integers that are 0 or 1."""
        return cls._of(_core.from_tiles(np.asarray(tiles), left, top, converted(options)), round)

    @classmethod
    def from_points(cls, points: ArrayLike | set[tuple[int, int]], *, round: int = 0, **options: Unpack[Options]) -> Grove:
        """From N rows of x and y, no two the same."""
        listed = list(points) if isinstance(points, (set, frozenset)) else points
        return cls._of(_core.from_points(np.asarray(listed), converted(options)), round)

    def to_array(self, box: tuple[int, int, int, int] | None = None, **options: Unpack[Options]) -> NDArray[np.bool_]:
        """The tiles of a `Box`, by default the bounding one, as `tiles[y - top, x - left]`."""
        return self._use(lambda core: _core.to_tiles(core, core.bounds if box is None else box, converted(options)))

    def to_points(self, **options: Unpack[Options]) -> NDArray[np.int64]:
        """N rows of x and y, in reading order."""
        return self._use(_core.to_points, converted(options))

    def to_text(self, **options: Unpack[Options]) -> str:
        """The bounding box in `#` and `.`, without the round."""
        return self._use(_core.to_text, converted(options))

    def copy(self) -> Grove:
        """An independent grove."""
        return self._of(self._use(_core.Grove))

    @property
    def round(self) -> int:
        """The last round in which an elf moved. It decides which direction comes first in the next."""
        return self._use(lambda core: int(core.round))

    @property
    def bounds(self) -> Box:
        """The smallest box that holds every elf."""
        return Box(*self._use(lambda core: core.bounds))

    @property
    def empty_tiles(self) -> int:
        """Within the bounds."""
        return self._use(lambda core: int(core.bounds[2] * core.bounds[3] - core.elves))

    def add(self, tile: tuple[int, int]) -> None:
        """Puts an elf on the tile."""
        self._use(_core.Grove.set, *tile, True)

    def discard(self, tile: tuple[int, int]) -> None:
        """Takes away the elf on the tile, if there is one."""
        self._use(_core.Grove.set, *tile, False)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a grove keeps a bit for each tile, so an array of it is always a copy")
        tiles = self.to_array()
        return tiles if dtype is None else tiles.astype(dtype, copy=False)

    def __len__(self) -> int:
        return self._use(lambda core: int(core.elves))

    def __contains__(self, tile: tuple[int, int]) -> bool:
        return self._use(_core.Grove.at, *tile)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(*self.to_points().T.tolist())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grove):
            return NotImplemented
        first, second = sorted((self, other), key=id)  # two threads then lock in the same order
        return first is second or first._use(lambda ours: second._use(lambda theirs: bool(ours == theirs)))

    def __repr__(self) -> str:
        left, top, width, height = self.bounds
        return f"<Grove of {len(self)} elves at round {self.round}, {width}x{height} at ({left}, {top})>"

    def __str__(self) -> str:
        printable = 0 < self.bounds.width * self.bounds.height <= MOST_TILES_PRINTED
        return self.to_text().rstrip("\n") if printable else repr(self)

    def _repr_png_(self) -> bytes:
        return self._use(_core.to_png, PICTURE_SIZE)

    def __reduce__(self) -> tuple[Any, ...]:
        def pack(core: _core.Grove) -> tuple[bytes | None, str, int]:
            format = "pbm" if core.bounds[2] * core.bounds[3] < 32 * core.elves else "rle"
            return _core.to_bytes(core, format, DEFAULTS) if core.elves else None, format, core.round

        return unpickle, self._use(pack)


def unpickle(saved: bytes | None, format: str, round: int) -> Grove:
    """Pickles name this function, so it keeps its name and its arguments."""
    return Grove(saved, format=format, round=round)
