"""AUC as a contest between pairs, and DeLong's measure of how sure it is."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from perfteach.measures.checks import row
from perfteach.measures.columns import Column, Floats
from perfteach.measures.formula import ratio
from perfteach.measures.inference import two_sided_p

if TYPE_CHECKING:
    from perfteach.measures.scores import Scores


def half_wins(players: Floats, sorted_opponents: Floats) -> Column:
    """For each player, 2 for every opponent with a lower score and 1 for every tie."""
    below = sorted_opponents.searchsorted(players, "left")
    below += sorted_opponents.searchsorted(players, "right")
    return below.astype(np.int64, copy=False)  # in a browser it has 32 bits, too few for the sum


def placements(positives: Floats, negatives: Floats) -> tuple[Floats, Floats]:
    """For each case, the share of the other class that it outscores."""
    return (
        ratio(half_wins(positives, np.sort(negatives)), 2 * len(negatives)),
        ratio(half_wins(negatives, np.sort(positives)), 2 * len(positives)),
    )


def standard_error(*classes: Floats) -> float:
    """DeLong's standard error: an AUC is as unsure as its placements are varied."""
    if any(len(placed) < 2 for placed in classes):
        return math.nan
    return math.sqrt(sum(placed.var(ddof=1) / len(placed) for placed in classes))


@dataclass(frozen=True)
class AucComparison:
    """`difference` is the first model's AUC minus the second's; `p_value` is two-sided."""

    difference: float
    standard_error: float
    p_value: float


def require_same_cases(model: Scores, rival: Scores) -> None:
    same = "The models need the same cases in the same order, and the same positive class"
    if model.total != rival.total:
        raise ValueError(f"{same}, but one model has {model.total} and the other {rival.total}.")
    if (differs := model.is_positive != rival.is_positive).any():
        raise ValueError(f"{same}, but the actual classes differ ({row(np.argmax(differs))}).")


def compare_auc(model: Scores, rival: Scores) -> AucComparison:
    """DeLong's paired test: could two models' AUCs on the same cases differ by luck alone?"""
    require_same_cases(model, rival)
    ours, theirs = (
        placements(m.score[m.is_positive], m.score[~m.is_positive]) for m in (model, rival)
    )
    error = standard_error(*(a - b for a, b in zip(ours, theirs, strict=True)))
    difference = model.auc - rival.auc
    # Two models that rank every pair alike show no difference at all; R's pROC also gives 1.
    z = 0.0 if difference == error == 0 else ratio(abs(difference), error)
    return AucComparison(difference, error, two_sided_p(z))
