"""Judging measurements. Nothing here runs a program."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Counts = Mapping[str, int]  # by function

# This one is read from the program and never run, so any growth is real.
STATIC = "loops/avx512"


@dataclass(frozen=True)
class Growth:
    function: str
    before: int
    after: int


@dataclass(frozen=True)
class Change:
    name: str
    before: int
    after: int
    verdict: str
    grew: list[Growth]  # the most first

    @property
    def share(self) -> float:
        return self.after / self.before - 1

    @property
    def regressed(self) -> bool:
        return self.verdict == "SLOWER"


def change(name: str, before: Counts, after: Counts, threshold: float) -> Change:
    """Raises ValueError if nothing was counted. `threshold` is a share, such as 0.02."""
    old, new = sum(before.values()), sum(after.values())
    if min(old, new) <= 0:
        raise ValueError(f"{name} counted no instructions")
    grew = [Growth(function, before.get(function, 0), count) for function, count in after.items()]
    grew = sorted((each for each in grew if each.after - each.before > old // 2000 * (name != STATIC)), key=lambda each: each.before - each.after)
    slower = bool(grew) if name == STATIC else new - old > threshold * old
    return Change(name, old, new, "SLOWER" if slower else "faster" if old - new > threshold * old else "ok", grew[:8])


def changes(before: Mapping[str, Counts], after: Mapping[str, Counts], threshold: float) -> list[Change]:
    """Raises ValueError unless every workload of `after` can be compared."""
    if not after:
        raise ValueError("there is no such workload")
    if unknown := sorted(after.keys() - before.keys()):
        raise ValueError(f"there are no earlier counts for {', '.join(unknown)}")
    return [change(name, before[name], counts, threshold) for name, counts in after.items()]


CONFIDENCE = 0.99


def outliers_allowed(pairs: int, rows: int) -> int:
    """How many ratios may lie beyond either end of an interval for their median, by the sign test, if the intervals
    of all rows are to hold together. Negative if the pairs are too few."""
    risk = (1 - CONFIDENCE) / rows / 2
    return sum(sum(math.comb(pairs, i) for i in range(k + 1)) <= risk * (1 << pairs) for k in range(pairs // 2)) - 1


@dataclass(frozen=True)
class Ratio:
    """Time after over time before: the median of the pairs, and a confidence interval for it."""

    name: str
    before_us: float
    after_us: float
    ratio: float
    low: float
    high: float
    verdict: str


def ratio(name: str, pairs: Sequence[tuple[float, float]], rows: int) -> Ratio:
    ratios = sorted(after / before for before, after in pairs)
    outliers = outliers_allowed(len(pairs), rows)
    if outliers < 0:
        raise ValueError("too few pairs")
    low, high = ratios[outliers], ratios[-1 - outliers]
    before_us, after_us = (statistics.median(times) for times in zip(*pairs))
    verdict = "SLOWER" if low > 1 else "faster" if high < 1 else "no change shown"
    return Ratio(name, before_us, after_us, statistics.median(ratios), low, high, verdict)
