"""The report on a user's predictions, as JSON. docs/own-data.md lists the keys."""

import json
from typing import Any

from perfteach.measures import MEASURES, ClassProbabilities, MulticlassMatrix, Scores
from perfteach.measures.comparison import AucComparison
from perfteach.measures.matrix import CELLS
from perfteach.measures.multiclass import AVERAGES, POWERS, average_and_reason
from perfteach.own_data.estimates import Model
from perfteach.own_data.results import Comparison, Predictions, Result

AVERAGED = ("sensitivity", "recall", "specificity", "ppv", "precision", "npv", "f1")
STRICT = {"NaN": None, "Infinity": "inf", "-Infinity": "-inf"}  # JSON has no such numbers

Json = dict[str, Any]


def as_json(found: Predictions, threshold: float | None = None) -> Any:
    """Keyed by the measures' attribute names."""
    models = {name: _model(Model(found, name, threshold)) for name in found.models}
    values = _compared(found, models) if len(models) > 1 else models.popitem()[1]
    return json.loads(json.dumps(values), parse_constant=STRICT.get)


def _compared(found: Predictions, models: Json) -> Json:
    values: Json = {"total": found.result.total, "dropped": found.dropped, "notes": found.notes}
    values["models"] = models
    values["comparisons"] = [_comparison(*pair, each) for pair, each in found.comparisons.items()]
    for label, group in found.groups.items():
        in_group = {name: model["groups"][label] for name, model in models.items()}
        values.setdefault("groups", {})[label] = _compared(group, in_group)
    return values


def _comparison(model: str, rival: str, comparison: Comparison) -> Json:
    by_auc = isinstance(comparison, AucComparison)
    measure, test = ("auc", "delong") if by_auc else ("accuracy", "mcnemar")
    values = {"model": model, "rival": rival, "measure": measure, "test": test}
    interval = {"difference_interval": comparison.interval()}
    return values | _attributes(comparison, "difference", "p_value", "note") | interval


def _model(model: Model) -> Json:
    result, table, measured = model.result, model.table, model.estimates
    values, notes = _attributes(result, "total"), [*model.found.notes]
    if isinstance(result, Scores):
        values |= _attributes(result, "positive", "negative") | {"threshold": model.threshold}
        values |= dict.fromkeys(["log_loss", "log_loss_interval", "brier", "brier_interval"])
    if isinstance(table, MulticlassMatrix):
        values |= _many_classes(table)
    elif table is not None:
        values |= _attributes(table, "positive", "negative", *CELLS, *MEASURES)
    if isinstance(result, ClassProbabilities):
        for label in result.labels:
            values["by_class"][str(label)] |= _auc(result.versus_rest(label))
    if isinstance(result, Scores | ClassProbabilities):
        values |= {key: each.value for key, each in measured.items() if hasattr(result, key)}
        notes += filter(None, [result.note, measured["auc"].interval.note, *model.notes])
    intervals = {f"{key}_interval": x.interval if x.method else None for key, x in measured.items()}
    cautions = {key: each.note for key, each in intervals.items() if each and each.note}
    values |= intervals | {"cautions": cautions, "dropped": model.found.dropped, "notes": notes}
    groups = {label: _model(part) for label, part in model.groups.items()}
    return values | {"groups": groups} if groups else values


def _auc(model: Scores) -> Json:
    interval = model.interval("auc", method="delong", warn=False)
    cautions = {"auc_interval": interval.note} if interval.note else {}
    return {"auc": model.auc, "auc_interval": interval, "cautions": cautions}


def _many_classes(matrix: MulticlassMatrix) -> Json:
    values = _attributes(matrix, "labels", "counts", "total", "accuracy", "kappa")
    for how in AVERAGES:
        values[how] = {key: average_and_reason(matrix, key, how)[0] for key in AVERAGED}
    if matrix.ordered:
        values["weighted_kappa"] = {each: matrix.weighted_kappa(each) for each in POWERS}
    values["by_class"] = {
        str(label): _attributes(matrix.versus_rest(label), *CELLS, *MEASURES)
        for label in matrix.labels
    }
    return values


def _attributes(value: Result | Comparison, *names: str) -> Json:
    return {name: getattr(value, name) for name in names}
