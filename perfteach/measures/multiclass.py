"""More than two classes. Each class against the rest is a two-class table, measured as before."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

import perfteach
from perfteach.measures import checks
from perfteach.measures.columns import (
    Column,
    as_array,
    as_column,
    as_numbers,
    require_probabilities,
    same_length,
)
from perfteach.measures.definitions import Measures
from perfteach.measures.formula import ratio
from perfteach.measures.labels import MAX_CLASSES, class_names, find_classes, refuse_strays
from perfteach.measures.matrix import ConfusionMatrix, pooled
from perfteach.measures.measure import find_measure, symbols
from perfteach.measures.scores import loss

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from perfteach.views.markup import View


def checked_labels(labels: Iterable[Hashable]) -> tuple[Any, ...]:
    names = as_column("labels", labels).tolist()
    if not 2 <= len(names) <= MAX_CLASSES:
        hint = "Are these ids or scores?" if names[1:] else "Name them all with `labels=`."
        raise ValueError(f"There must be 2 to {MAX_CLASSES} classes, not {len(names)}. {hint}")
    return class_names(names)


def places_in(labels: Sequence[Any], name: str, column: Column) -> Column:
    """Each case's label as its position in `labels`."""
    place = {label: i for i, label in enumerate(labels)}
    places = np.array([place.get(label, -1) for label in column.tolist()])
    if (places < 0).any():
        refuse_strays({name: column}, labels, "a class that is not in `labels`", "")
    return places


@dataclass(frozen=True, init=False)
class MulticlassMatrix:
    """A k by k table. Say whether the `rows` of `counts` are "predicted" or "actual" classes.

    However they were given, `.counts[i][j]` is predicted `labels[i]` and actually `labels[j]`.
    """

    counts: tuple[tuple[int, ...], ...]
    labels: tuple[Any, ...]
    _order_given: bool = field(repr=False, compare=False)

    def __init__(
        self, counts: Iterable[Iterable[int]], labels: Iterable[Hashable], *, rows: str
    ) -> None:
        checks.choice("rows", rows, ["predicted", "actual"])
        names, given = checked_labels(labels), as_array("counts", counts)
        k = len(names)
        if given.shape != (k, k):
            raise ValueError(f"With {k} labels, `counts` must be {k} rows of {k} counts each.")
        table = [
            tuple(checks.count(f"counts[{i}][{j}]", n) for j, n in enumerate(line))
            for i, line in enumerate(given.tolist())
        ]
        by_prediction = tuple(table if rows == "predicted" else zip(*table, strict=True))
        vars(self).update(counts=by_prediction, labels=names, _order_given=True)

    @classmethod
    def from_labels(
        cls,
        actual: Iterable[Any],
        predicted: Iterable[Any],
        labels: Iterable[Hashable] | None = None,
    ) -> MulticlassMatrix:
        """Count the pairs. `labels` sets the classes and their order (default: sorted)."""
        truth, guess = as_column("actual", actual), as_column("predicted", predicted)
        same_length(truth, "predicted", guess)
        found = find_classes({"actual": truth, "predicted": guess})
        names = checked_labels(sorted(found) if labels is None else labels)
        k = len(names)
        actual_places = places_in(names, "actual", truth)
        cells = k * places_in(names, "predicted", guess) + actual_places
        matrix = cls(np.bincount(cells, minlength=k * k).reshape(k, k), names, rows="predicted")
        vars(matrix).update(_order_given=labels is not None)
        return matrix

    @cached_property
    def total(self) -> int:
        """N, the number of cases."""
        return sum(map(sum, self.counts))

    def _agreement(self, credit: Callable[[int, int], int | Fraction]) -> dict[str, Any]:
        """Observed and chance accuracy, when predicting class i for class j earns `credit`."""
        columns = [sum(column) for column in zip(*self.counts, strict=True)]
        observed = expected = Fraction(0)
        for i, line in enumerate(self.counts):
            credits = [credit(i, j) for j in range(len(line))]
            observed += sum(c * n for c, n in zip(credits, line, strict=True))
            expected += sum(line) * sum(c * n for c, n in zip(credits, columns, strict=True))
        return {
            "accuracy": ratio(observed, self.total),
            "expected_accuracy": ratio(expected, self.total**2),
        }

    @property
    def accuracy(self) -> float:
        """The share of cases on the diagonal."""
        return float(self._agreement(int.__eq__)["accuracy"])

    @property
    def kappa(self) -> float:
        """How far accuracy has come from chance towards perfection."""
        return float(Measures.kappa.value(self._agreement(int.__eq__)))

    def weighted_kappa(self, weights: str) -> float:
        """Kappa for ordered grades, where near misses earn credit: "linear" or "quadratic"."""
        power = 1 if checks.choice("weights", weights, ["linear", "quadratic"]) == "linear" else 2
        places: Sequence[int | Fraction] = range(len(self.labels))
        if not self._order_given and isinstance(self.labels[0], int | float):
            places = [Fraction(grade) for grade in self.labels]  # 1, 2, 4 leaves room for a 3
        elif not self._order_given:
            warnings.warn(
                f"Weighted kappa takes the grades in the order {self.labels}. "
                "Pass `labels=` to from_labels to set the order of the scale.",
                stacklevel=2,
            )
        span = places[-1] - places[0]
        agreement = self._agreement(
            lambda i, j: 1 - ratio(abs(places[i] - places[j]), span) ** power
        )
        return float(Measures.kappa.value(agreement))

    def versus_rest(self, label: Hashable) -> ConfusionMatrix:
        """The two-class table with `label` positive and every other class negative."""
        if label not in self.labels:
            hint = checks.suggestion(label, self.labels) or f" The classes are {self.labels}."
            raise ValueError(f"There is no class {label!r}.{hint}")
        i = self.labels.index(label)
        tp = self.counts[i][i]
        fp = sum(self.counts[i]) - tp
        fn = sum(line[i] for line in self.counts) - tp
        tn = self.total - tp - fp - fn
        return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn, positive=label, negative=f"not {label}")

    def average(self, measure: str, how: str) -> float:
        """A measure over all classes: "macro", "micro" or "weighted".

        If it is undefined for a class, so is the average, and a warning names the class.
        """
        value, why = average_and_reason(self, measure, how)
        if why:
            warnings.warn(f"The {how} average of {measure} is undefined: {why}.", stacklevel=2)
        return value

    def report(self) -> View:
        """caret's printout by class, and the averages. `print` it for text."""
        return perfteach.views.reports.multiclass_report(self)

    def plot(self, ax: Axes | None = None, *, rows: str = "predicted") -> Axes:
        """Draw a heat map. A cell's shade is its share of the actual class."""
        return perfteach.views.heatmaps.plot_multiclass(self, ax, rows)

    def _repr_html_(self) -> str:
        return perfteach.views.tables.multiclass_table(self)._repr_html_()


def average_and_reason(matrix: MulticlassMatrix, measure: str, how: str) -> tuple[float, str]:
    """An average over the classes, and the reason if it is undefined."""
    entry = find_measure(measure)
    tables = [matrix.versus_rest(label) for label in matrix.labels]
    if checks.choice("how", how, ["macro", "micro", "weighted"]) == "micro":
        tables = [replace(pooled(tables), positive="all classes pooled")]
    values = [entry.value(symbols(table)) for table in tables]
    undefined: dict[str, list[str]] = {}
    for table, value in zip(tables, values, strict=True):
        if math.isnan(value):
            why = entry.why_not_finite(symbols(table))
            undefined.setdefault(why, []).append(repr(table.positive))
    reasons = [f"for {' and '.join(names)}, {why}" for why, names in undefined.items()]
    weights = [table.tp + table.fn if how == "weighted" else 1 for table in tables]
    total = sum(weight * value for weight, value in zip(weights, values, strict=True))
    return float(ratio(total, sum(weights))), "; ".join(reasons)


def multiclass_log_loss(
    actual: Iterable[Any], probabilities: Iterable[Iterable[float]], labels: Iterable[Hashable]
) -> float:
    """The mean of −ln(the probability given to the actual class). Columns follow `labels`."""
    truth, names = as_column("actual", actual), checked_labels(labels)
    find_classes({"actual": truth})
    given = as_array("probabilities", probabilities)
    if given.shape != (len(truth), len(names)):
        raise ValueError(
            f"`probabilities` must have a row for each of the {len(truth)} cases and a column "
            f"for each of the {len(names)} labels, but its shape is {given.shape}."
        )
    table = np.empty(given.shape)
    for j in range(len(names)):
        table[:, j] = as_numbers(f"probabilities[:, {j}]", given[:, j])
        require_probabilities(f"probabilities[:, {j}]", table[:, j], "Log loss")
    sums = table.sum(axis=1)
    if (off := np.abs(sums - 1) > 1e-3).any():  # room for probabilities that were printed rounded
        at = np.argmax(off)
        raise ValueError(
            f"A case's probabilities must add up to 1, not {sums[at]:g} ({checks.row(at)})."
        )
    return float(loss(table[np.arange(len(truth)), places_in(names, "actual", truth)]).mean())
