"""Judging measurements. Nothing here runs a program."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

TOLERANCE = 0.02


@dataclass(frozen=True)
class Change:
    name: str
    before: int
    after: int

    @property
    def share(self) -> float:
        return (self.after - self.before) / self.before

    @property
    def regressed(self) -> bool:
        return self.share > TOLERANCE

    @property
    def verdict(self) -> str:
        return "SLOWER" if self.regressed else "faster" if self.share < -TOLERANCE else "ok"


def changes(before: Mapping[str, int], after: Mapping[str, int]) -> list[Change]:
    """Raises ValueError unless every workload can be compared."""
    if not after or before.keys() != after.keys():
        raise ValueError(f"the workloads differ: {sorted(before)} before, {sorted(after)} now")
    if min(*before.values(), *after.values()) <= 0:
        raise ValueError("a workload counted no instructions")
    return [Change(name, before[name], count) for name, count in after.items()]


@dataclass(frozen=True)
class Ratio:
    """Time after over time before: the median of the pairs, and their quartiles."""

    name: str
    before_us: float
    after_us: float
    ratio: float
    low: float
    high: float


def ratio(name: str, pairs: Sequence[tuple[float, float]]) -> Ratio:
    low, middle, high = statistics.quantiles((after / before for before, after in pairs), method="inclusive")
    before_us, after_us = (statistics.median(times) for times in zip(*pairs))
    return Ratio(name, before_us, after_us, middle, low, high)


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    aligned = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(cells).rstrip() for cells in aligned)
