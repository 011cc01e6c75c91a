"""What a file of predictions comes to: as a report, as JSON and as saved plots."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from perfteach.files import Predictions
from perfteach.measures import MEASURES, ConfusionMatrix, MulticlassMatrix, Scores
from perfteach.measures.matrix import CELLS
from perfteach.measures.multiclass import average_and_reason

AVERAGED = ("sensitivity", "recall", "specificity", "ppv", "precision", "npv", "f1")


def are_probabilities(model: Scores) -> bool:
    return bool(model.score.min() >= 0 and model.score.max() <= 1)


def threshold_for(found: Predictions, threshold: float | None) -> float | None:
    """0.5 is a default only for probabilities. On any other scale it would mean nothing."""
    if not isinstance(found.result, Scores):
        if threshold is not None:
            raise ValueError("A threshold needs scores, but this file was read for its classes.")
        return None
    return 0.5 if threshold is None and are_probabilities(found.result) else threshold


def as_json(found: Predictions, threshold: float | None = None) -> Any:
    """Keyed by the measures' attribute names. docs/own-data.md lists the keys."""
    result, threshold = found.result, threshold_for(found, threshold)
    if isinstance(result, Scores):
        values = _attributes(result, "positive", "negative", "total", "auc", "average_precision")
        values["auc_interval"] = result.auc_interval()
        for key in ("log_loss", "brier"):
            values[key] = getattr(result, key) if are_probabilities(result) else None
        values["threshold"] = threshold
        values |= {} if threshold is None else _two_classes(result.at(threshold))
    elif isinstance(result, MulticlassMatrix):
        values = _attributes(result, "labels", "counts", "total", "accuracy", "kappa")
        for how in ("macro", "micro", "weighted"):
            values[how] = {key: average_and_reason(result, key, how)[0] for key in AVERAGED}
        values["by_class"] = {
            str(label): _attributes(result.versus_rest(label), *CELLS, *MEASURES)
            for label in result.labels
        }
    else:
        values = _two_classes(result)
    return _strict(values | _attributes(found, "dropped", "notes"))


def _attributes(value: object, *names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _two_classes(table: ConfusionMatrix) -> dict[str, Any]:
    values = _attributes(table, "positive", "negative", "total", *CELLS, *MEASURES)
    return values | {"accuracy_interval": table.interval("accuracy")}


def _strict(value: Any) -> Any:
    """JSON has no nan and no infinity."""
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_strict(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value
