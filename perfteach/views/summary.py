"""What a file of predictions comes to: as a report, as JSON and as saved plots."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perfteach.measures import MEASURES, ConfusionMatrix, MulticlassMatrix, Scores
from perfteach.measures.matrix import CELLS
from perfteach.measures.measure import symbols
from perfteach.measures.multiclass import average_and_reason
from perfteach.views.markup import View, number, paragraph, stack, threshold_words
from perfteach.views.reports import Line, printout

if TYPE_CHECKING:
    from perfteach.files import Predictions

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


def weighted_kappas(matrix: MulticlassMatrix) -> dict[str, float]:
    """Only classes that were listed in order are known to lie on a scale."""
    weights = ("linear", "quadratic") if matrix._order_given else ()
    return {each: matrix.weighted_kappa(each) for each in weights}


def file_report(found: Predictions, threshold: float | None) -> View:
    result, threshold = found.result, threshold_for(found, threshold)
    parts = [*(paragraph(f"Note: {note}") for note in found.notes), result.report()]
    if isinstance(result, MulticlassMatrix):
        if kappas := weighted_kappas(result):
            values = " and ".join(f"{number(x)} ({each})" for each, x in kappas.items())
            parts.append(
                paragraph(f"If the classes are grades in this order, weighted kappa is {values}.")
            )
    elif isinstance(result, ConfusionMatrix):
        parts.append(_beyond_caret(result))
    elif threshold is None:
        parts.append(paragraph("The scores are not all from 0 to 1, so a table needs a threshold."))
    else:
        table = result.at(threshold)
        rule = f"Predicting {result.positive} for a score of {threshold_words(threshold)} or more:"
        parts += [paragraph(rule), table.report(), _beyond_caret(table)]
    return stack(*parts)


def _beyond_caret(table: ConfusionMatrix) -> View:
    return printout(
        [
            Line(
                name, number(getattr(table, key)), entry.asks, entry.why_not_finite(symbols(table))
            )
            for name, key in (("F1", "f1"), ("Matthews correlation", "mcc"))
            for entry in [MEASURES[key]]
        ]
    )


def save_plots(found: Predictions, threshold: float | None, folder: Path) -> list[str]:
    """Write every plot that applies, or none if a name is taken. Gives the files' names."""
    result, threshold = found.result, threshold_for(found, threshold)
    plots: dict[str, Callable[[], Any]] = {}
    if isinstance(result, Scores):
        plots["roc.png"] = partial(result.plot_roc, threshold=threshold)
        plots["precision-recall.png"] = result.plot_precision_recall
        plots["distributions.png"] = partial(result.plot_distributions, threshold=threshold)
        if are_probabilities(result):
            plots["calibration.png"] = result.plot_calibration
        if threshold is not None:
            plots["confusion-matrix.png"] = result.at(threshold).plot
    else:
        plots["confusion-matrix.png"] = result.plot
    if taken := [name for name in plots if (folder / name).exists()]:
        raise FileExistsError(
            f"{folder / taken[0]} is already there, so no plot was saved. "
            "Name another folder, or remove the old plots."
        )
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the plots.")

    from matplotlib import pyplot

    pyplot.switch_backend("agg")  # there may be no screen
    folder.mkdir(parents=True, exist_ok=True)
    for name, plot in plots.items():
        figure = plot().figure
        with (folder / name).open("xb") as file:
            figure.savefig(file, format="png", dpi=200)
        pyplot.close(figure)
    return list(plots)


def as_json(found: Predictions, threshold: float | None = None) -> Any:
    """Keyed by the measures' attribute names. docs/own-data.md lists the keys."""
    result, threshold = found.result, threshold_for(found, threshold)
    notes = found.notes
    if isinstance(result, Scores):
        values = _attributes(result, "positive", "negative", "total", "auc")
        values["auc_interval"] = result.auc_interval()
        values["average_precision"] = result.average_precision
        for key in ("log_loss", "brier"):
            values[key] = getattr(result, key) if are_probabilities(result) else None
        values["threshold"] = threshold
        notes += (result.note,) if result.note else ()
        values |= {} if threshold is None else _two_classes(result.at(threshold))
    elif isinstance(result, MulticlassMatrix):
        values = _attributes(result, "labels", "counts", "total", "accuracy", "kappa")
        for how in ("macro", "micro", "weighted"):
            values[how] = {key: average_and_reason(result, key, how)[0] for key in AVERAGED}
        if kappas := weighted_kappas(result):
            values["weighted_kappa"] = kappas
        values["by_class"] = {
            str(label): _attributes(result.versus_rest(label), *CELLS, *MEASURES)
            for label in result.labels
        }
    else:
        values = _two_classes(result)
    return _strict(values | {"dropped": found.dropped, "notes": notes})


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
