"""Confidence intervals and p-values. scipy loads only when one of them needs it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from perfteach.measures.checks import choice, number_between
from perfteach.measures.formula import ratio


def tail_of(level: float) -> float:
    """The chance left outside each end of an interval: 0.025 for a level of 0.95."""
    return (1 - number_between("level", level, 0, 1, ends=False)) / 2


def z_for(level: float) -> float:
    """How many standard errors an interval reaches on each side: 1.96 for a level of 0.95."""
    from statistics import NormalDist

    return -NormalDist().inv_cdf(tail_of(level))


def two_sided_p(z: float) -> float:
    """The chance that a standard normal value lies at least `z` from zero."""
    return math.erfc(abs(z) / math.sqrt(2))


def share_interval(hits: int, cases: int, level: float, method: str) -> tuple[float, float]:
    """The true shares that could well have given `hits` out of `cases`."""
    choice("method", method, ["exact", "wilson"])
    tail = tail_of(level)
    if cases == 0:
        return math.nan, math.nan
    if method == "exact":  # Clopper and Pearson
        from scipy.special import betaincinv

        low = betaincinv(float(hits), float(cases - hits + 1), tail)
        high = betaincinv(float(hits + 1), float(cases - hits), 1 - tail)
    else:
        z = z_for(level)
        middle = (hits + z**2 / 2) / (cases + z**2)
        reach = z * math.sqrt(hits * (cases - hits) / cases + z**2 / 4) / (cases + z**2)
        low, high = middle - reach, middle + reach
    return 0.0 if hits == 0 else float(low), 1.0 if hits == cases else float(high)


def binomial_tail(hits: int, cases: int, rate: Fraction) -> float:
    """The chance of `hits` or more successes in `cases` tries that each succeed at `rate`."""
    from scipy.special import betainc

    if hits == 0:
        return 1.0 if cases else math.nan
    return float(betainc(float(hits), float(cases - hits + 1), float(rate)))


def mcnemar(one_way: int, other_way: int) -> float:
    """McNemar's test that two kinds of error are equally likely, with R's continuity correction."""
    gap = max(abs(one_way - other_way) - 1, 0)
    return two_sided_p(math.sqrt(ratio(gap**2, one_way + other_way)))


def bowker(errors: Sequence[tuple[int, int]]) -> float:
    """McNemar's test for any number of classes, given each pair's errors one way and the other."""
    from scipy.special import chdtrc

    if len(errors) == 1:
        return mcnemar(*errors[0])
    return float(chdtrc(len(errors), sum(float(ratio((a - b) ** 2, a + b)) for a, b in errors)))
