"""How well scores put the positives above the negatives.

`positives` are the scores of the actual positives, in rising order, and `negatives` likewise.
"""

import math
from typing import Any

import numpy as np

from perfteach._core import fast
from perfteach._core.columns import Column, Columns, Floats
from perfteach._core.formula import ratio
from perfteach._core.measure import counted, symbols
from perfteach._core.resampling import Interval
from perfteach.measures.definitions import Measures
from perfteach.measures.inference import NO_WIDTH, around


def mean(values: Any) -> float:
    """The mean of nothing is undefined."""
    return float(ratio(float(np.sum(values)), len(values)))


def split(is_positive: Column, score: Floats) -> tuple[Floats, Floats]:
    """The scores of the positives and of the negatives."""
    positives, negatives = score.compress(is_positive), score.compress(~is_positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def flagged(scores: Floats, thresholds: Floats) -> Column:
    """How many cases each threshold predicts positive. A score on the threshold counts."""
    below = scores.searchsorted(thresholds)
    return len(scores) - below.astype(np.int64, copy=False)  # a browser would use 32 bits


def counts(positives: Floats, negatives: Floats, thresholds: Floats) -> dict[str, Column]:
    """The confusion matrix at each threshold."""
    tp, fp = flagged(positives, thresholds), flagged(negatives, thresholds)
    return {"tp": tp, "fp": fp, "fn": len(positives) - tp, "tn": len(negatives) - fp}


def roc_curve(positives: Floats, negatives: Floats, scores: Floats) -> Columns:
    """Start above every score, and lower the threshold to each of `scores` in turn."""
    thresholds = np.append(math.inf, np.unique(scores)[::-1])
    cells = counts(positives, negatives, thresholds)
    known = counted(**cells)
    tpr, fpr = Measures.sensitivity.value(known), Measures.false_positive_rate.value(known)
    return Columns(thresholds=thresholds, **cells, tpr=tpr, fpr=fpr)


def auc(positives: Any, negatives: Any) -> float:
    """The proportion of pairs in which the positive has the higher score. A tie counts half.

    `Scores.auc` calls `fast.auc`, which gets the same number without listing every pair.
    """
    return mean([(p > n) + (p == n) / 2 for p in positives for n in negatives])


def placements(positives: Floats, negatives: Floats) -> Floats:
    """Each case's own AUC, from the pairs that it is in. The scores may come in any order."""
    won = ratio(fast.half_wins(positives, np.sort(negatives)), 2 * len(negatives))
    lost = ratio(fast.half_wins(negatives, np.sort(positives)), 2 * len(positives))
    return np.concatenate([won, 1 - lost])


def standard_error(placed: Floats, positives: int) -> float:
    """DeLong's standard error: an AUC is as unsure as each class's placements are varied."""
    classes = placed[:positives], placed[positives:]
    if any(len(each) < 2 for each in classes):
        return math.nan
    return math.sqrt(sum(each.var(ddof=1) / len(each) for each in classes))


def delong_interval(area: float, positives: Floats, negatives: Floats, level: float) -> Interval:
    """So many standard errors on each side of the AUC, cut to 0..1."""
    error = standard_error(placements(positives, negatives), len(positives))
    low, high = around(area, error, level, lowest=0)
    why = "every pair in this sample has the same result, and new cases may not."
    return Interval([low, high], NO_WIDTH + why if low == high else "")


def precision_recall(roc: Columns) -> Columns:
    """The same thresholds, but for the first: it flags nothing, so it has no precision."""
    precision = Measures.precision.value(symbols(roc))
    return Columns(thresholds=roc.thresholds[1:], precision=precision[1:], recall=roc.tpr[1:])


def average_precision(positives: Floats, negatives: Floats) -> float:
    """Put the threshold at each positive's score in turn, and average the precisions."""
    tables = counted(**counts(positives, negatives, thresholds=positives))
    return mean(Measures.precision.value(tables))
