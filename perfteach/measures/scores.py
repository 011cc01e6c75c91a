"""A classifier that gives each case a score: the higher, the more likely positive."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

import perfteach
from perfteach.measures import checks, ranking
from perfteach.measures.columns import (
    Column,
    Floats,
    as_column,
    as_numbers,
    require_probabilities,
    same_length,
)
from perfteach.measures.curves import Calibration, PrecisionRecall, Roc, precision_recall, read_only
from perfteach.measures.definitions import Measures
from perfteach.measures.formula import ratio
from perfteach.measures.inference import z_for
from perfteach.measures.labels import two_classes
from perfteach.measures.matrix import ConfusionMatrix
from perfteach.measures.measure import symbols
from perfteach.measures.thresholds import best_threshold

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from perfteach.views.markup import View


def loss(probability_of_truth: Floats) -> Floats:
    """The log loss of each case. Ruling out what then happens costs infinity."""
    with np.errstate(divide="ignore"):
        return 0.0 - np.log(probability_of_truth)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Scores:
    """The actual class and the score of each case. `score >= threshold` predicts positive.

    >>> Scores([1, 0, 1, 0], [0.7, 0.7, 0.3, 0.1]).auc
    0.625
    """

    is_positive: Column
    score: Floats
    positive: Hashable
    negative: Hashable

    def __init__(
        self,
        actual: Iterable[Any],
        score: Iterable[float],
        positive: Hashable = None,
        negative: Hashable = None,
    ) -> None:
        truth, numbers = as_column("actual", actual), as_column("score", score)
        same_length(truth, "score", numbers)
        positive, negative = two_classes({"actual": truth}, positive, negative)
        vars(self).update(
            is_positive=read_only(truth == positive),
            score=read_only(as_numbers("score", numbers)),
            positive=positive,
            negative=negative,
        )

    @property
    def total(self) -> int:
        """N, the number of cases."""
        return len(self.score)

    @cached_property
    def _sorted(self) -> tuple[Floats, Floats]:
        """The scores of the positives and of the negatives, each sorted once."""
        positives = self.score.compress(self.is_positive)
        negatives = self.score.compress(~self.is_positive)
        positives.sort()
        negatives.sort()
        return positives, negatives

    def _counts(self, thresholds: float | Floats) -> dict[str, Any]:
        positives, negatives = self._sorted
        fn, tn = (x.searchsorted(thresholds).astype(np.int64) for x in (positives, negatives))
        return {"tp": len(positives) - fn, "fp": len(negatives) - tn, "fn": fn, "tn": tn}

    def at(self, threshold: float) -> ConfusionMatrix:
        """The table that comes of predicting positive when `score >= threshold`."""
        counts = self._counts(float(checks.number("threshold", threshold)))
        return ConfusionMatrix(**counts, positive=self.positive, negative=self.negative)

    def _roc_through(self, scores: Floats) -> Roc:
        thresholds = np.append(math.inf, np.unique(scores)[::-1])
        counts = self._counts(thresholds)
        known = symbols(SimpleNamespace(**counts))
        tpr, fpr = Measures.sensitivity.value(known), Measures.false_positive_rate.value(known)
        return Roc(thresholds=thresholds, **counts, tpr=tpr, fpr=fpr)

    @cached_property
    def roc(self) -> Roc:
        """The counts and rates at every threshold that makes a difference."""
        return self._roc_through(self.score)

    @cached_property
    def _outline(self) -> Roc:
        """Enough rows of `roc` to draw it to within a pixel, however many cases there are."""
        spread = [side[:: len(side) // 1000 + 1] for side in self._sorted]
        # The highest scores all stay: precision swings widely among the first few cases.
        return self._roc_through(np.concatenate(spread + [side[-100:] for side in self._sorted]))

    @cached_property
    def auc(self) -> float:
        """The share of positive-negative pairs in which the positive scores higher (a tie: ½)."""
        positives, negatives = self._sorted
        half_wins = int(ranking.half_wins(positives, negatives).sum())
        return float(ratio(half_wins, 2 * len(positives) * len(negatives)))

    def auc_interval(self, level: float = 0.95) -> tuple[float, float]:
        """DeLong's confidence interval, cut to 0..1. It needs two cases of each class."""
        reach = z_for(level) * ranking.standard_error(*ranking.placements(*self._sorted))
        low, high = np.clip([self.auc - reach, self.auc + reach], 0, 1).tolist()
        return low, high

    @cached_property
    def precision_recall(self) -> PrecisionRecall:
        """Precision and recall at every threshold that flags a case."""
        return precision_recall(self.roc)

    @cached_property
    def average_precision(self) -> float:
        """The area under the precision-recall curve in steps: one step for each positive."""
        counts = self._counts(self._sorted[0])
        precisions = Measures.precision.value(symbols(SimpleNamespace(**counts)))
        return float(ratio(float(precisions.sum()), len(precisions)))

    @property
    def losses(self) -> Floats:
        """The log loss of each case, in the order given."""
        require_probabilities("score", self.score, "Log loss")
        return loss(np.where(self.is_positive, self.score, 1 - self.score))

    @property
    def log_loss(self) -> float:
        """The mean of −ln(the probability given to the actual class)."""
        return float(self.losses.mean())

    @property
    def brier(self) -> float:
        """The mean squared gap between the probability and the outcome, 1 or 0."""
        require_probabilities("score", self.score, "The Brier score")
        return float(np.mean((self.score - self.is_positive) ** 2))

    def calibration(self, bins: int = 10) -> Calibration:
        """What was forecast beside what happened, in `bins` equal ranges of probability."""
        require_probabilities("score", self.score, "Calibration")
        if checks.number_between("bins", bins, 1, 1000) % 1:
            raise ValueError(f"`bins` must be a whole number, not {bins!r}.")
        edges = np.arange(bins + 1) / bins
        binned = [np.split(x, x.searchsorted(edges[1:-1], "right")) for x in self._sorted]
        sizes = np.array([[len(part) for part in side] for side in binned], dtype=np.int64)
        sums = np.array([[part.sum() for part in side] for side in binned]).sum(axis=0)
        used = np.flatnonzero(sizes.any(axis=0))
        cases, positives = sizes.sum(axis=0)[used], sizes[0, used]
        return Calibration(
            edges[used], edges[used + 1], cases, sums[used] / cases, positives / cases
        )

    def best_threshold(
        self,
        *,
        beta: float | None = None,
        fp_cost: float | None = None,
        fn_cost: float | None = None,
        sensitivity: float | None = None,
        max_flagged: float = 1.0,
    ) -> float:
        """The threshold with the largest Youden's J, or the best for one other aim.

        `beta`: the largest F-beta. `fp_cost` and `fn_cost`: the lowest total cost. `sensitivity`:
        the highest threshold that reaches it. `max_flagged` limits the share predicted positive.
        Of equally good thresholds the highest wins; inf means that it is best to flag nothing.
        """
        return best_threshold(self.roc, beta, fp_cost, fn_cost, sensitivity, max_flagged)

    @property
    def note(self) -> str:
        """A caution if the scores look like hard labels, and otherwise ""."""
        low, high = self.score.min(), self.score.max()
        if low == high or low % 1 or high % 1 or ((low < self.score) & (self.score < high)).any():
            return ""
        return (
            f"Every score is {low:g} or {high:g}, so these look like hard labels. The ROC curve "
            "then has one real point, and the AUC is just the balanced accuracy at that point. "
            "For a whole curve, pass the model's scores or probabilities."
        )

    def report(self) -> View:
        """The measures that need no threshold. `print` it for text; a notebook shows a table."""
        return perfteach.views.reports.scores_report(self)

    def plot_roc(self, ax: Axes | None = None, *, threshold: float | None = None) -> Axes:
        """Draw the ROC curve and its area, with a dot at `threshold`."""
        return perfteach.views.curves.plot_roc(self, ax, threshold)

    def plot_precision_recall(self, ax: Axes | None = None) -> Axes:
        """Draw the precision-recall curve over its baseline, the prevalence."""
        return perfteach.views.curves.plot_precision_recall(self, ax)

    def plot_distributions(self, ax: Axes | None = None, *, threshold: float | None = None) -> Axes:
        """Draw the scores of each class, with the four outcomes at `threshold` shaded."""
        return perfteach.views.distributions.plot_distributions(self, ax, threshold)

    def plot_calibration(self, ax: Axes | None = None, *, bins: int = 10) -> Axes:
        """Draw what happened against what was forecast."""
        return perfteach.views.curves.plot_calibration(self, ax, bins)

    def __repr__(self) -> str:
        return f"<Scores: {self.total} cases, positive={self.positive!r}> {self.note}".strip()

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()
