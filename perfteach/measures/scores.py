"""A classifier that gives each case a score: the higher, the more likely positive."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

import perfteach
from perfteach._core import checks, columns, fast, resampling
from perfteach._core.columns import Column, Columns, Floats, Labels, Numbers, read_only
from perfteach._core.labels import two_classes
from perfteach._core.measure import find, measure
from perfteach._core.resampling import Interval
from perfteach.measures import forecasts, ranking
from perfteach.measures.inference import bootstrap_interval, tail_of
from perfteach.measures.matrix import ConfusionMatrix
from perfteach.measures.thresholds import best_threshold

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from perfteach.views.markup import View

# Each measure from the two columns, `is_positive` and `score`, of the cases or of a resample.
OF_CASES: dict[str, Callable[..., float]] = {
    "auc": lambda *cases: fast.auc(*ranking.split(*cases)),
    "average_precision": lambda *cases: ranking.average_precision(*ranking.split(*cases)),
    "log_loss": lambda *cases: forecasts.log_loss(forecasts.probability_of_truth(*cases)),
    "brier": forecasts.brier,
}
WHICH_COLUMN = (
    "Only the positive class's column is its score, and that is not always the second one. "
    "For a scikit-learn model, pt.evaluate(model, X, y, positive=...) finds the right column."
)
HARD_LABELS = (
    "The scores are only two whole numbers, so they look like hard labels (predicted classes). "
    "The ROC curve then has one real point, and the AUC is the balanced accuracy at that point. "
    "For a whole curve, pass the model's scores or probabilities."
)
REVERSED = (
    "The AUC is below 0.5, so the negatives tend to get the higher scores. These may be the other "
    "class's scores, such as the wrong column of predict_proba; pt.evaluate finds the right one."
)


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
        self, actual: Labels, score: Numbers, positive: Hashable = None, negative: Hashable = None
    ) -> None:
        truth, numbers = columns.paired(actual, "score", score, WHICH_COLUMN)
        positive, negative = two_classes({"actual": truth}, positive, negative)
        vars(self).update(
            is_positive=read_only(truth == positive),
            score=read_only(columns.as_numbers("score", numbers)),
            positive=positive,
            negative=negative,
        )

    @property
    def total(self) -> int:
        """N, the number of cases."""
        return len(self.score)

    @cached_property
    def by_class(self) -> tuple[Floats, Floats]:
        """The scores of the positives and of the negatives, each in rising order."""
        positives, negatives = ranking.split(self.is_positive, self.score)
        return read_only(positives), read_only(negatives)

    def at(self, threshold: float) -> ConfusionMatrix:
        """The table for predicting positive when `score >= threshold`."""
        thresholds = np.array([float(checks.number("threshold", threshold))])
        counts = {cell: n.item() for cell, n in ranking.counts(*self.by_class, thresholds).items()}
        return ConfusionMatrix(**counts, positive=self.positive, negative=self.negative)

    @cached_property
    def roc(self) -> Columns:
        """`thresholds`, from inf down, with `tp`, `fp`, `fn`, `tn`, `tpr` and `fpr` at each."""
        return ranking.roc_curve(*self.by_class, self.score)

    @measure("AUC", asks="How often does a positive get a higher score than a negative?")
    def auc(self) -> float:
        """(pairs that the positive wins + tied pairs / 2) / (positives × negatives)"""
        return fast.auc(*self.by_class)

    @cached_property
    def precision_recall(self) -> Columns:
        """The `thresholds` that flag a case, with `precision` and `recall` at each."""
        return ranking.precision_recall(self.roc)

    @measure("Average precision", asks="What is the mean precision, as each positive is found?")
    def average_precision(self) -> float:
        """mean over the positives of the precision with the threshold at that one's score"""
        return ranking.average_precision(*self.by_class)

    def _probabilities(self, needed_for: str) -> tuple[Column, Floats]:
        columns.require_probabilities("score", self.score, needed_for)
        return self.is_positive, self.score

    @property
    def losses(self) -> Floats:
        """The log loss of each case, in the order given."""
        return forecasts.loss(forecasts.probability_of_truth(*self._probabilities("Log loss")))

    @measure("Log loss", asks="How surprised was the model by what happened?")
    def log_loss(self) -> float:
        """mean of −ln(the probability given to the actual class)"""
        return OF_CASES["log_loss"](*self._probabilities("Log loss"))

    @measure("Brier score", asks="What is the mean squared error of the probabilities?")
    def brier(self) -> float:
        """mean of (probability − outcome)², where the outcome is 1 or 0"""
        return forecasts.brier(*self._probabilities("The Brier score"))

    def calibration(self, bins: int = 10) -> Columns:
        """`mean_probability` beside `share_positive`, in equal bins: low < probability <= high."""
        self._probabilities("Calibration")
        if checks.number_between("bins", bins, 1, 1000) % 1:
            raise ValueError(f"`bins` must be a whole number, not {bins!r}.")
        return forecasts.calibration(*self.by_class, int(bins))

    def auc_interval(self, level: float = 0.95) -> Interval:
        """DeLong's confidence interval, cut to 0..1. It needs two cases of each class."""
        return self.interval("auc", level, "delong", warn=False).warned(True)

    def interval(
        self, measure: str, level: float = 0.95, method: str = "bootstrap", *, warn: bool = True
    ) -> Interval:
        """A confidence interval (low, high) for a measure. "auc" also has `method="delong"`."""
        definition, delong = find(measure, OF_CASES), ["delong"] if measure == "auc" else []
        if checks.choice("method", method, ["bootstrap", *delong]) == "delong":
            return ranking.delong_interval(self.auc, *self.by_class, level).warned(warn)
        # Bad input is refused before the wait, and with its own row.
        tail_of(level)
        getattr(self, measure)
        resampled = resampling.of_cases([self.is_positive, self.score], definition)
        return bootstrap_interval(resampled, level).warned(warn)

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
        the highest threshold that reaches it. `max_flagged` limits the proportion flagged.
        Of equally good thresholds the highest wins; inf means that it is best to flag nothing.
        """
        aim = {"beta": beta, "fp_cost": fp_cost, "fn_cost": fn_cost, "sensitivity": sensitivity}
        return best_threshold(self.roc, max_flagged=max_flagged, **aim)

    @property
    def hard_labels(self) -> bool:
        """Whether the scores are only two whole numbers, such as 0 and 1."""
        low, high = self.score.min(), self.score.max()
        whole = low < high and low % 1 == high % 1 == 0
        return bool(whole and ((self.score == low) | (self.score == high)).all())

    @property
    def note(self) -> str:
        """A caution if the scores look like hard labels, or may be reversed. Otherwise ""."""
        cautions = {HARD_LABELS: self.hard_labels, REVERSED: self.auc < 0.5}
        return " ".join(words for words, applies in cautions.items() if applies)

    def report(self) -> View:
        """The measures that need no threshold. `print` it for text; a notebook shows a table."""
        return perfteach.views.reports.scores_report(self)

    def plot_roc(
        self, ax: Axes | None = None, *, threshold: float | None = None, label: str | None = None
    ) -> Axes:
        """Draw the ROC curve, with a dot at `threshold`. Curves on one `ax` get a legend."""
        return perfteach.plots.plot_roc(self, ax, threshold, label)

    def plot_precision_recall(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draw the precision-recall curve over its baseline, the prevalence."""
        return perfteach.plots.plot_precision_recall(self, ax, label)

    def plot_distributions(self, ax: Axes | None = None, *, threshold: float | None = None) -> Axes:
        """Draw the scores of each class, with the four outcomes at `threshold` shaded."""
        return perfteach.plots.plot_distributions(self, ax, threshold)

    def plot_calibration(
        self, ax: Axes | None = None, *, bins: int = 10, label: str | None = None
    ) -> Axes:
        """Draw what happened against what was forecast."""
        return perfteach.plots.plot_calibration(self, ax, bins, label)

    def __repr__(self) -> str:
        return f"<Scores: {self.total} cases, positive={self.positive!r}> {self.note}".strip()

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()
