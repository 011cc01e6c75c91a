"""The four counts of a two-class classifier."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

import perfteach
from perfteach._core import checks, resampling
from perfteach._core.columns import Labels, paired
from perfteach._core.labels import class_names, two_classes
from perfteach._core.measure import Proportion, counted, symbols
from perfteach._core.resampling import Interval
from perfteach.measures.definitions import F_BETA, Measures, find_measure
from perfteach.measures.inference import bootstrap_interval, proportion_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from perfteach.views.markup import View

CELLS = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix(Measures):
    """Predictions counted against the truth. Its measures are defined in definitions.py.

    >>> ConfusionMatrix(tp=10, fp=1, fn=0, tn=9, positive="Hatchback", negative="SUV").kappa
    0.9
    """

    tp: int
    fp: int
    fn: int
    tn: int
    positive: Hashable = "Positive"
    negative: Hashable = "Negative"

    def __post_init__(self) -> None:
        vars(self).update({cell: checks.count(cell, getattr(self, cell)) for cell in CELLS})
        positive, negative = class_names([self.positive, self.negative])
        vars(self).update(positive=positive, negative=negative)

    @classmethod
    def from_labels(
        cls, actual: Labels, predicted: Labels, positive: Hashable = None, negative: Hashable = None
    ) -> ConfusionMatrix:
        """Count the four outcomes. Name `positive`, unless the labels are 0/1 or False/True."""
        truth, guess = paired(actual, "predicted", predicted)
        positive, negative = two_classes({"actual": truth, "predicted": guess}, positive, negative)
        is_positive, flagged = truth == positive, guess == positive
        tp = int(np.count_nonzero(is_positive & flagged))
        fp = int(np.count_nonzero(flagged)) - tp
        fn = int(np.count_nonzero(is_positive)) - tp
        tn = len(truth) - tp - fp - fn
        return cls(tp=tp, fp=fp, fn=fn, tn=tn, positive=positive, negative=negative)

    @property
    def total(self) -> int:
        """N, the number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    def f_beta(self, beta: float) -> float:
        """How good are precision and recall together, when one FN counts as β² FPs?

        F-beta = ((1 + β²) × TP) / ((1 + β²) × TP + β² × FN + FP)
        """
        return float(F_BETA.value(symbols(self, checks.number("beta", beta))))

    def interval(
        self,
        measure: str,
        level: float = 0.95,
        method: str = "exact",
        *,
        beta: float | None = None,
        warn: bool = True,
    ) -> Interval:
        """A confidence interval (low, high).

        `method` is "exact" or "wilson" for a proportion of cases, or "bootstrap" for any measure.
        """
        entry, known = find_measure(measure, beta, type(self)), symbols(self, beta)
        checks.interval_method(measure, method, is_proportion=isinstance(entry, Proportion))
        if method != "bootstrap":
            hits, cases = (part.value(known) for part in entry.formula.parts)
            return proportion_interval(hits, cases, level, method)
        resampled = resampling.of_counts(
            [self.tp, self.fp, self.fn, self.tn],
            lambda cells: entry.value({**counted(*cells), "β": beta}),
        )
        return bootstrap_interval(resampled, level).warned(warn)

    def swapped(self) -> ConfusionMatrix:
        """The same predictions, with the other class called positive."""
        counts = {"tp": self.tn, "fp": self.fn, "fn": self.fp, "tn": self.tp}
        return ConfusionMatrix(**counts, positive=self.negative, negative=self.positive)

    def explain(self, measure: str, *, beta: float | None = None) -> View:
        """A measure in words, in symbols and with these counts. "f_beta" needs `beta`."""
        return perfteach.views.formulas.explain(self, measure, beta)

    def report(self) -> View:
        """The printout of R's caret package. `print` it for text; a notebook shows a table."""
        return perfteach.views.reports.binary_report(self)

    def table(self, rows: str = "predicted") -> View:
        """The counts with their totals. `rows="actual"` gives scikit-learn's layout."""
        return perfteach.views.tables.matrix_table(self, rows)

    def plot(self, ax: Axes | None = None, *, rows: str = "predicted") -> Axes:
        """Draw the table with matplotlib."""
        return perfteach.plots.plot_binary(self, ax, rows)

    def to_frame(self) -> Any:
        """The counts as a pandas data frame, with the predictions in rows."""
        return self.table().to_frame()

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
