"""How sure a measure is: confidence intervals and p-values."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from perfteach._core import fast
from perfteach._core.checks import number_between
from perfteach._core.columns import Floats
from perfteach._core.formula import ratio
from perfteach._core.resampling import Interval
from perfteach._core.tails import chi_squared_above


def tail_of(level: float) -> float:
    """The chance left outside each end of an interval: 0.025 for a level of 0.95."""
    return (1 - number_between("level", level, 0, 1, ends=False)) / 2


def z_for(level: float) -> float:
    """How many standard errors an interval reaches on each side: 1.96 for a level of 0.95."""
    from statistics import NormalDist

    return -NormalDist().inv_cdf(tail_of(level))


def around(value: float, error: float, level: float, lowest: float = -1) -> list[float]:
    """So many standard errors each way, cut to what is possible: from `lowest` to 1."""
    return list(np.clip(value + z_for(level) * error * np.array([-1, 1]), lowest, 1))


def two_sided_p(z: float) -> float:
    """The chance that a standard normal value lies at least `z` from zero."""
    return math.erfc(abs(z) / math.sqrt(2))


def binomial_tail(hits: int, cases: int, rate: Fraction | float) -> float:
    """The chance of `hits` or more successes in `cases` tries that each succeed at `rate`."""
    if cases > 30:
        return fast.binomial_tail(hits, cases, rate)
    ways = range(hits, cases + 1)
    chance = sum(math.comb(cases, k) * rate**k * (1 - rate) ** (cases - k) for k in ways)
    return float(chance) if cases else math.nan


def first_rate(is_enough: Callable[[float], bool]) -> float:
    """The lowest rate from 0 to 1 that is enough, found by halving."""
    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high


def exact_interval(hits: int, cases: int, tail: float) -> tuple[float, float]:
    """Clopper and Pearson's: the rates at which neither so many hits nor so few is rare."""
    low = first_rate(lambda rate: binomial_tail(hits, cases, rate) >= tail)
    high = first_rate(lambda rate: 1 - binomial_tail(hits + 1, cases, rate) <= tail)
    return low, high


def wilson_interval(hits: int, cases: int, z: float) -> tuple[float, float]:
    """The rates that lie within `z` of their own standard errors of hits / cases."""
    middle = (hits + z**2 / 2) / (cases + z**2)
    reach = z * math.sqrt(hits * (cases - hits) / cases + z**2 / 4) / (cases + z**2)
    return 0 if hits == 0 else middle - reach, 1 if hits == cases else middle + reach


def proportion_interval(hits: int, cases: int, level: float, method: str) -> Interval:
    """The true proportions that could well have given `hits` out of `cases`."""
    tail = tail_of(level)
    if cases == 0:
        return Interval([math.nan, math.nan])
    if method == "exact":
        return Interval(fast.exact_interval(hits, cases, tail))
    return Interval(wilson_interval(hits, cases, z_for(level)))


NO_WIDTH = "The interval has no width, but that does not make the value certain: "


def bootstrap_interval(resampled: Floats, level: float) -> Interval:
    """The middle 95% (or other `level`) of the values that a measure took on the resamples."""
    tail, defined = tail_of(level), np.sort(resampled[~np.isnan(resampled)])
    if len(defined) == 0:
        return Interval([math.nan, math.nan], "The measure is undefined in every resample.")
    outside = int(tail * len(defined))
    low, high = defined[outside], defined[-1 - outside]
    notes = []
    if low == high:
        notes.append(f"{NO_WIDTH}a resample can only repeat the kinds of case that were seen.")
    if undefined := len(resampled) - len(defined):
        notes.append(
            f"The measure is undefined in {undefined:,} of {len(resampled):,} resamples, which "
            "were left out. There are too few cases of some kind to trust the interval."
        )
    return Interval([low, high], " ".join(notes))


def mcnemar(one_way: int, other_way: int) -> float:
    """McNemar's test that two kinds of error are equally likely, with R's continuity correction."""
    gap = max(abs(one_way - other_way) - 1, 0)
    return two_sided_p(math.sqrt(ratio(gap**2, one_way + other_way)))


def bowker(errors: Sequence[tuple[int, int]]) -> float:
    """McNemar's test for any number of classes, given each pair's errors one way and the other."""
    if len(errors) == 1:
        return mcnemar(*errors[0])
    unevenness = sum(float(ratio((a - b) ** 2, a + b)) for a, b in errors)
    return chi_squared_above(unevenness, len(errors))
