"""What a report says of one model: its table, and each measure with its interval."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from perfteach._core.checks import number
from perfteach._core.measure import Proportion
from perfteach._core.resampling import Interval
from perfteach.measures import MEASURES, ClassProbabilities, ConfusionMatrix, Scores
from perfteach.measures.multiclass import POWERS, average_and_reason
from perfteach.own_data.results import Matrix, Predictions, RawScores, Result

# The bootstrap draws every score anew, or every cell of a table. These take a second or two.
MAX_SCORES, MAX_CELLS = 5000, 10_000
_remembered = lru_cache(16)(Scores.interval)  # so that a report at another threshold is instant


@dataclass
class Estimate:
    key: str
    name: str
    value: float
    method: str  # of the interval, or "" if it would be too slow
    source: Any
    options: dict[str, str] = field(default_factory=dict)

    @cached_property
    def interval(self) -> Interval:
        if not self.method:
            return Interval((math.nan, math.nan))
        again = isinstance(self.source, Scores) and self.method == "bootstrap"
        find = _remembered if again else type(self.source).interval
        options = self.options or {"measure": self.key}
        return find(self.source, method=self.method.lower(), warn=False, **options)


class Model:
    """One model, on all the cases or on a `group`. Its groups are all treated as the whole is."""

    def __init__(
        self, whole: Predictions, name: str, threshold: float | None, group: str | None = None
    ) -> None:
        self.found = whole if group is None else whole.groups[group]
        self.result, pooled = self.found.models[name], whole.models[name]
        self.threshold = 0.5 if threshold is None and type(pooled) is Scores else threshold
        self.notes = [] if self.threshold is None else list(_about(self.threshold, pooled))
        self.table: Matrix | None = getattr(self.result, "likeliest", None)
        if isinstance(self.result, Scores) and self.threshold is not None:
            self.table = self.result.at(self.threshold)
        # A model's own predict() may use another threshold, or break ties otherwise.
        self.own = threshold is None and self.found.tables.get(name, self.table) != self.table
        if self.own:
            self.table, self.threshold = self.found.tables[name], None
        k = 1 if isinstance(pooled, Scores | ConfusionMatrix) else len(pooled.labels)
        of_scores = "bootstrap" * (pooled.total * k * len(whole.models) <= MAX_SCORES)
        of_cells = "bootstrap" * (k * k * len(whole.models) * (1 + len(whole.groups)) <= MAX_CELLS)
        both = (*_of_scores(self.result, of_scores), *_of_table(self.table, of_cells))
        self.estimates = {each.key: each for each in both}
        self.groups = {x: Model(whole, name, threshold, x) for x in self.found.groups}


def _about(threshold: float, model: Result) -> Iterator[str]:
    if not isinstance(model, Scores):
        raise ValueError("A threshold needs scores, and these predictions are classes.")
    low, high = model.score.min(), model.score.max()
    if not low <= number("threshold", threshold) <= high:
        scale = f"The scores run from {low:g} to {high:g}"
        if math.isfinite(threshold) and (0 <= threshold <= 1) == isinstance(model, RawScores):
            raise ValueError(
                f"{scale}, so the threshold {threshold:g} is on another scale. To flag no "
                "case, use inf. To flag every case, use the lowest score."
            )
        yield f"{scale}, so this threshold treats every case alike."


def _of_scores(model: Result, method: str) -> Iterator[Estimate]:
    names = {"auc": "Mean AUC", "log_loss": "Log loss"} if type(model) is ClassProbabilities else {}
    if isinstance(model, Scores):
        yield Estimate("auc", "AUC", model.auc, "DeLong", model)
        names = {"average_precision": "Average precision"}
        names |= {"log_loss": "Log loss", "brier": "Brier score"} if type(model) is Scores else {}
    yield from (Estimate(x, name, getattr(model, x), method, model) for x, name in names.items())


def _of_table(table: Matrix | None, method: str) -> Iterator[Estimate]:
    if isinstance(table, ConfusionMatrix):
        for key in (key for key in MEASURES if not key.endswith("p_value")):
            method = "exact" if isinstance(MEASURES[key], Proportion) else "bootstrap"
            yield Estimate(key, MEASURES[key].name, getattr(table, key), method, table)
    elif table is not None:
        yield Estimate("accuracy", "Accuracy", table.accuracy, "exact", table)
        f1, _ = average_and_reason(table, "f1", "macro")
        yield Estimate("macro_f1", "Macro F1", f1, method, table, {"measure": "f1", "how": "macro"})
        yield Estimate("kappa", "Kappa", table.kappa, method, table)
        # Only classes that were listed in order are known to lie on a scale.
        for each in POWERS if table.ordered else ():
            name, value = f"Weighted kappa, {each}", table.weighted_kappa(each)
            options = {"measure": "weighted_kappa", "weights": each}
            yield Estimate(f"{each}_kappa", name, value, method, table, options)
