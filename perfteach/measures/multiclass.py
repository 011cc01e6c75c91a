"""More than two classes. Each class against the rest is a two-class table, measured as before."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, Any

import numpy as np

import perfteach
from perfteach._core import checks, resampling
from perfteach._core.columns import Labels, Rows, as_array, paired
from perfteach._core.labels import find_classes, many_classes, place_of, places_in, spacing
from perfteach._core.measure import Attribute, measure, symbols
from perfteach._core.resampling import Interval
from perfteach.measures import agreement
from perfteach.measures.agreement import Table
from perfteach.measures.definitions import MEASURES, find_measure
from perfteach.measures.inference import bootstrap_interval, proportion_interval
from perfteach.measures.matrix import ConfusionMatrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from perfteach.views.markup import View

AVERAGES = ("macro", "micro", "weighted")
OVERALL = ("accuracy", "no_information_rate", "expected_accuracy", "kappa")
POWERS = {"linear": 1, "quadratic": 2}


def of_counts(definition: Callable[[Table], Any]) -> Attribute:
    """A function of agreement.py as an attribute, with the name and question of two classes."""
    entry = MEASURES[definition.__name__]
    return measure(entry.name, entry.asks)(wraps(definition)(lambda m: definition(m.counts)))


@dataclass(frozen=True, init=False)
class MulticlassMatrix:
    """A k by k table. Say whether the `rows` of `counts` are "predicted" or "actual" classes.

    However they were given, `.counts[i][j]` is predicted `labels[i]` and actually `labels[j]`.
    `ordered=False` says that the order of `labels` is not meant as a scale of grades.
    """

    counts: tuple[tuple[int, ...], ...]
    labels: tuple[Any, ...]
    ordered: bool = field(repr=False, compare=False)
    _scale: tuple[int, ...] = field(repr=False)  # where each class lies, for weighted kappa

    def __init__(self, counts: Rows, labels: Labels, *, rows: str, ordered: bool = True) -> None:
        checks.choice("rows", rows, ["predicted", "actual"])
        names = many_classes(labels)
        given, k = as_array("counts", counts), len(names)
        if given.shape != (k, k):
            raise ValueError(f"With {k} labels, `counts` must be {k} rows of {k} counts each.")
        table = [
            tuple(checks.count(f"counts[{i}][{j}]", n) for j, n in enumerate(line))
            for i, line in enumerate(given.tolist())
        ]
        by_prediction = tuple(table if rows == "predicted" else zip(*table, strict=True))
        scale = tuple(range(k)) if ordered else spacing(names)
        vars(self).update(counts=by_prediction, labels=names, ordered=ordered, _scale=scale)

    @classmethod
    def from_labels(
        cls, actual: Labels, predicted: Labels, labels: Labels | None = None
    ) -> MulticlassMatrix:
        """Count the pairs. `labels` sets the classes and their order (default: sorted)."""
        truth, guess = paired(actual, "predicted", predicted)
        found = find_classes({"actual": truth, "predicted": guess})
        names = many_classes(sorted(found) if labels is None else labels)
        k = len(names)
        actual_places = places_in(names, "actual", truth)
        cells = k * places_in(names, "predicted", guess) + actual_places
        counts = np.bincount(cells, minlength=k * k).reshape(k, k)
        return cls(counts, names, rows="predicted", ordered=labels is not None)

    @cached_property
    def total(self) -> int:
        """N, the number of cases."""
        return int(agreement.total(self.counts))

    accuracy = of_counts(agreement.accuracy)
    no_information_rate = of_counts(agreement.no_information_rate)
    expected_accuracy = of_counts(agreement.expected_accuracy)
    kappa = of_counts(agreement.kappa)
    accuracy_p_value = of_counts(agreement.accuracy_p_value)
    mcnemar_p_value = of_counts(agreement.mcnemar_p_value)

    def weighted_kappa(self, weights: str) -> float:
        """Kappa for ordered grades, where a prediction that is nearly right gets partial credit.

        The credit is 1 − distance / greatest distance for "linear" `weights`,
        and 1 − (distance / greatest distance)² for "quadratic".
        """
        return float(self._weighted_kappa(weights)(self.counts))

    def _weighted_kappa(self, weights: Any) -> Callable[[Table], Any]:
        power = POWERS[checks.choice("weights", weights, list(POWERS))]
        if not self.ordered and not isinstance(self.labels[0], int | float):
            warnings.warn(
                f"Weighted kappa takes the grades in the order {self.labels}. "
                "Pass `labels=` to from_labels to set the order of the scale.",
                stacklevel=3,
            )
        return partial(agreement.weighted_kappa, scale=self._scale, power=power)

    @cached_property
    def _against_the_rest(self) -> list[dict[str, Any]]:
        return agreement.against_the_rest(self.counts)

    def versus_rest(self, label: Hashable) -> ConfusionMatrix:
        """The two-class table with `label` positive and every other class negative."""
        counts = self._against_the_rest[place_of(label, self.labels)]
        return ConfusionMatrix(**counts, positive=label, negative=f"not {label}")

    def average(self, measure: str, how: str) -> float:
        """A measure over all classes: "macro", "micro" or "weighted".

        If it is undefined for a class that has weight, so is the average, and a warning says why.
        """
        value, why = average_and_reason(self, measure, how)
        if why:
            warnings.warn(f"The {how} average of {measure} is undefined: {why}.", stacklevel=2)
        return value

    def interval(
        self,
        measure: str,
        level: float = 0.95,
        method: str = "exact",
        *,
        how: str | None = None,
        weights: str | None = None,
        warn: bool = True,
    ) -> Interval:
        """A confidence interval (low, high). All but accuracy need `method="bootstrap"`.

        "weighted_kappa" needs `weights`, and an average over the classes needs `how`.
        """
        if weights is not None:
            checks.choice("measure", measure, ["weighted_kappa"])
        checks.interval_method(measure, method, is_proportion=measure == "accuracy" and how is None)
        if method != "bootstrap":
            return proportion_interval(agreement.diagonal(self.counts), self.total, level, method)
        definition: Callable[[Table], Any]
        if measure == "weighted_kappa":
            definition = self._weighted_kappa(weights)
        elif measure in OVERALL and how is None:
            definition = getattr(agreement, measure)
        else:
            entry, how = find_measure(measure), checks.choice("how", how, AVERAGES)
            definition = partial(agreement.average, measure=entry, how=how)
        k = len(self.labels)
        resampled = resampling.of_counts(
            [n for row in self.counts for n in row],
            lambda cells: definition(list(cells.reshape(k, k, -1))),
        )
        return bootstrap_interval(resampled, level).warned(warn)

    def report(self) -> View:
        """caret's printout by class, and the averages. `print` it for text."""
        return perfteach.views.reports.multiclass_report(self)

    def plot(self, ax: Axes | None = None, *, rows: str = "predicted") -> Axes:
        """Draw a heat map. A cell's shade is its proportion of the actual class."""
        return perfteach.plots.plot_multiclass(self, ax, rows)

    def to_frame(self) -> Any:
        """The counts as a pandas data frame, with the predictions in rows."""
        return perfteach.views.tables.multiclass_table(self).to_frame()

    def _repr_html_(self) -> str:
        return perfteach.views.tables.multiclass_table(self)._repr_html_()


def average_and_reason(matrix: MulticlassMatrix, measure: str, how: str) -> tuple[float, str]:
    """An average over the classes, and the reason if it is undefined."""
    entry = find_measure(measure)
    value = float(agreement.average(matrix.counts, entry, checks.choice("how", how, AVERAGES)))
    if not math.isnan(value):
        return value, ""
    undefined: dict[str, list[str]] = {}
    for table in map(matrix.versus_rest, matrix.labels):
        if math.isnan(entry.of(table)) and (how != "weighted" or table.prevalence != 0):
            why = entry.why_not_finite(symbols(table))
            undefined.setdefault(why, []).append(repr(table.positive))
    return value, "; ".join(f"for {' and '.join(names)}, {why}" for why, names in undefined.items())
