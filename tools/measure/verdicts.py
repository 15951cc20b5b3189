"""Judging measurements. Nothing here runs a program."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

Counts = Mapping[str, int]  # by function

# This one is read from the program and never run, so it can tell that loops grew, but not that they are slower.
STATIC = "loops/avx512"

# The start of a workload's name says what is counted, if that is not instructions.
CACHE, THREADS = "cache/", "threads/"

# Which thread gets a piece depends on the scheduler, so the busiest one's share may grow by this much.
LEEWAY_OF_THREADS = 0.15


def unit(name: str) -> str:
    return "cycles" if name.startswith(CACHE) else "busiest thread" if name.startswith(THREADS) else "instructions"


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
        return self.verdict in ("SLOWER", "grew")


def change(name: str, before: Counts, after: Counts, threshold: float) -> Change:
    """Raises ValueError if nothing was counted. `threshold` is a share, such as 0.02."""
    old, new = sum(before.values()), sum(after.values())
    if min(old, new) <= 0:
        raise ValueError(f"{name} counted nothing")
    threshold = max(threshold, LEEWAY_OF_THREADS) if name.startswith(THREADS) else threshold
    grew = [Growth(function, before.get(function, 0), count) for function, count in after.items()]
    grew = sorted((each for each in grew if each.after - each.before > old // 2000), key=lambda each: each.before - each.after)
    worse, better = new - old > threshold * old, old - new > threshold * old
    if name != STATIC:
        return Change(name, old, new, "SLOWER" if worse else "faster" if better else "ok", grew[:8])
    # Each round has the room to itself, since a spill in one would be lost in the sum of all loops.
    worse |= any(function.startswith("round<") and after.get(function, 0) > (1 + threshold) * count for function, count in before.items())
    return Change(name, old, new, "grew" if worse else "shrank" if better else "ok", grew[:8])


def changes(before: Mapping[str, Counts], after: Mapping[str, Counts], threshold: float) -> list[Change]:
    """Raises ValueError unless every workload of `after` can be compared."""
    if not after:
        raise ValueError("there is no such workload")
    if unknown := sorted(after.keys() - before.keys()):
        raise ValueError(f"there are no earlier counts for {', '.join(unknown)}")
    return [change(name, before[name], counts, threshold) for name, counts in after.items()]


CONFIDENCE = 0.99

# The pairs are judged when they have doubled, and so at most this often. Each look is a chance to be wrong.
LOOKS = 8
INCONCLUSIVE = "inconclusive"


def outliers_allowed(pairs: int, intervals: int) -> int:
    """How many ratios may lie beyond either end of an interval for their median, by the sign test, if so many
    intervals are to hold together. Negative if the pairs are too few."""
    risk = Fraction((1 - CONFIDENCE) / intervals / 2) * (1 << pairs)
    return sum(ways <= risk for ways in accumulate(math.comb(pairs, k) for k in range(pairs // 2))) - 1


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
    pairs: int


def ratio(name: str, pairs: Sequence[tuple[float, float]], rows: int, tolerance: float) -> Ratio:
    """`tolerance` is the share by which a time may grow or shrink and still count as the same."""
    ratios = sorted(after / before for before, after in pairs)
    outliers = outliers_allowed(len(pairs), rows * LOOKS)
    if outliers < 0:
        raise ValueError("too few pairs")
    low, median, high = ratios[outliers], statistics.median(ratios), ratios[-1 - outliers]
    if low > 1 and (median > 1 + tolerance or high <= 1 + tolerance):
        verdict = "SLOWER"
    elif high < 1:
        verdict = "faster"
    else:
        verdict = "no change" if 1 - tolerance <= low and high <= 1 + tolerance else INCONCLUSIVE
    before_us, after_us = (statistics.median(times) for times in zip(*pairs))
    return Ratio(name, before_us, after_us, median, low, high, verdict, len(pairs))


def sample(
    time_pair: Mapping[str, Callable[[], tuple[float, float]]], least: int, tolerance: float, has_time: Callable[[], bool]
) -> list[Ratio]:
    """Times each workload until it has a verdict, in turns, so that none uses up the time of the others."""
    pairs: dict[str, list[tuple[float, float]]] = {name: [] for name in time_pair}
    ratios: dict[str, Ratio] = {}
    undecided = list(time_pair)
    for look in range(LOOKS):
        while undecided and len(pairs[undecided[0]]) < least << look and (look == 0 or has_time()):
            for name in undecided:
                pairs[name].append(time_pair[name]())
        ratios |= {name: ratio(name, pairs[name], len(pairs), tolerance) for name in undecided}
        undecided = [name for name in undecided if ratios[name].verdict == INCONCLUSIVE]
    return list(ratios.values())
