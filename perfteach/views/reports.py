"""Whole reports. The two for tables follow the printout of R's caret package."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from perfteach.measures import MEASURES, ConfusionMatrix, MulticlassMatrix, Scores
from perfteach.measures.definitions import NO_NEGATIVES, NO_POSITIVES, Measures
from perfteach.measures.formula import ratio
from perfteach.measures.inference import binomial_tail, bowker, share_interval
from perfteach.measures.measure import symbols
from perfteach.measures.multiclass import average_and_reason
from perfteach.views.markup import (
    Cell,
    View,
    escape,
    grid,
    number,
    paragraph,
    printable,
    short,
    stack,
)
from perfteach.views.tables import matrix_table, multiclass_table

BY_CLASS = {
    "Sensitivity": "sensitivity",
    "Specificity": "specificity",
    "Pos Pred Value": "ppv",
    "Neg Pred Value": "npv",
    "Prevalence": "prevalence",
    "Detection Rate": "detection_rate",
    "Detection Prevalence": "detection_prevalence",
    "Balanced Accuracy": "balanced_accuracy",
}
EMPTY = "the table is empty"


class Line(NamedTuple):
    name: str
    value: str
    asks: str = ""
    why: str = ""  # shown only if the value is undefined or infinite

    @property
    def shown(self) -> str:
        finite = self.value not in ("undefined", "infinite")
        return self.value if finite or not self.why else f"{self.value} ({self.why})"


def printout(*groups: Sequence[Line]) -> View:
    """Text as R sets it out, and a table that also says what each line asks."""
    width = 1 + max(len(line.name) for group in groups for line in group)
    text = "\n\n".join(
        "\n".join(f"{line.name:>{width}} : {printable(line.shown)}" for line in group)
        for group in groups
    )

    def cell(words: str) -> Cell:
        return Cell(words, escape(words), "white-space:nowrap" * (len(words) < 25))

    rows = [[cell(line.name), cell(line.shown), line.asks] for group in groups for line in group]
    return View(text, grid([["Line", "Value", "The question it answers"], *rows], "lll").html)


def p_value(p: float) -> str:
    return "undefined" if math.isnan(p) else "< 2.2e-16" if p < 2.2e-16 else f"{p:.4g}"


def interval_words(low: float, high: float) -> str:
    return "undefined" if math.isnan(low) else f"({short(low)}, {short(high)})"


def positive_line(name: object) -> Line:
    return Line("'Positive' Class", str(name), "Which class counts as positive?")


def r_table(matrix: MulticlassMatrix) -> str:
    counts, names = matrix.counts, [printable(label) for label in matrix.labels]
    longest = max(map(len, names))
    side = max(len("Prediction"), 2 + longest)
    digits = max(len(str(n)) for line in counts for n in line)

    def line(first: str, cells: Sequence[object]) -> str:
        pairs = zip(cells, names, strict=True)
        return first.ljust(side) + "".join(f" {x:>{max(digits, len(name))}}" for x, name in pairs)

    body = [
        line(name.ljust(longest).rjust(side), row) for name, row in zip(names, counts, strict=True)
    ]
    top = ["Confusion Matrix and Statistics", "", " " * side + "Reference"]
    return "\n".join([*top, line("Prediction", names), *body])


def overall(matrix: MulticlassMatrix) -> list[list[Line]]:
    """The top of caret's printout, which is the same for any number of classes."""
    counts, total = matrix.counts, matrix.total
    right = sum(line[i] for i, line in enumerate(counts))
    baseline = ratio(max(map(sum, zip(*counts, strict=True))), total)
    errors = [(counts[i][j], counts[j][i]) for i, j in combinations(range(len(counts)), 2)]
    interval = share_interval(right, total, 0.95, "exact")

    def line(name: str, key: str, value: str, why: str = "") -> Line:
        return Line(
            name, value, MEASURES[key].asks, (why or MEASURES[key].zero) if total else EMPTY
        )

    unconfused = "two of the classes were never confused" if len(errors) > 1 else ""
    luck = binomial_tail(right, total, baseline)
    return [
        [
            line("Accuracy", "accuracy", short(matrix.accuracy)),
            Line("95% CI", interval_words(*interval), "Which true accuracies fit this?", EMPTY),
            line("No Information Rate", "no_information_rate", short(baseline)),
            line("P-Value [Acc > NIR]", "accuracy_p_value", p_value(luck)),
        ],
        [line("Kappa", "kappa", short(matrix.kappa))],
        [line("Mcnemar's Test P-Value", "mcnemar_p_value", p_value(bowker(errors)), unconfused)],
    ]


def as_multiclass(cm: ConfusionMatrix) -> MulticlassMatrix:
    counts = [[cm.tp, cm.fp], [cm.fn, cm.tn]]
    return MulticlassMatrix(counts, [cm.positive, cm.negative], rows="predicted")


def binary_printout(cm: ConfusionMatrix) -> View:
    by_class = [
        Line(name, number(getattr(cm, key)), entry.asks, entry.why_not_finite(symbols(cm)))
        for name, key in BY_CLASS.items()
        for entry in [MEASURES[key]]
    ]
    return printout(*overall(as_multiclass(cm)), by_class, [positive_line(cm.positive)])


def binary_report(cm: ConfusionMatrix) -> View:
    return stack(View(r_table(as_multiclass(cm)), matrix_table(cm).html), binary_printout(cm))


def class_by_class(matrix: MulticlassMatrix, measures: dict[str, str]) -> View:
    """Each class against the rest, then the three averages, then why any value is undefined."""
    classes = [
        [label, *(number(getattr(table, key)) for key in measures.values())]
        for label in matrix.labels
        for table in [matrix.versus_rest(label)]
    ]
    averages, notes = [], []
    for how in ("macro", "micro", "weighted"):
        found = {name: average_and_reason(matrix, key, how) for name, key in measures.items()}
        averages.append([f"{how.capitalize()} average", *(number(x) for x, _ in found.values())])
        if how == "macro":
            notes = [paragraph(f"{x} is undefined {why}.") for x, (_, why) in found.items() if why]
    # A page scrolls downwards, so it gets a row for each class. Text has R's columns, in fives.
    columns = [[f"Class: {label}", *values] for label, *values in classes]
    blocks = [*(columns[i : i + 5] for i in range(0, len(columns), 5)), averages]
    text = stack(*(grid(zip(["", *measures], *block, strict=True)) for block in blocks)).text
    return stack(View(text, grid([["Class", *measures], *classes, *averages]).html), *notes)


def multiclass_report(matrix: MulticlassMatrix) -> View:
    return stack(
        View(r_table(matrix), multiclass_table(matrix).html),
        paragraph("Overall Statistics"),
        printout(*overall(matrix)),
        paragraph("Statistics by Class:"),
        class_by_class(matrix, BY_CLASS | {"F1": "f1"}),
    )


def why_no_auc(model: Scores) -> str:
    """The reason that there is no ROC curve, or "" if there is one."""
    everyone = model.at(-math.inf)
    return NO_POSITIVES if not everyone.tp else "" if everyone.fp else NO_NEGATIVES


def scores_report(model: Scores) -> View:
    everyone, why = model.at(-math.inf), why_no_auc(model)
    ranking = [
        Line("Cases", short(model.total), "How many cases were scored?"),
        Line("Prevalence", number(everyone.prevalence), Measures.prevalence.asks),
        Line("AUC", number(model.auc), "How often does a positive outscore a negative?", why),
        Line(
            "95% CI (DeLong)",
            interval_words(*model.auc_interval()),
            "Which true AUCs fit this?",
            why or "it needs two cases of each class",
        ),
        Line(
            "Average precision",
            number(model.average_precision),
            "What is the precision, on average, as each positive is reached?",
            why,
        ),
    ]
    if model.score.min() >= 0 and model.score.max() <= 1:
        log_loss, brier, why = model.log_loss, model.brier, "a forecast was certain and wrong"
    else:
        log_loss, brier, why = math.nan, math.nan, "the scores are not all from 0 to 1"
    forecasts = [
        Line("Log loss", number(log_loss), "How surprised was the model by what happened?", why),
        Line("Brier score", number(brier), "What is the mean squared error of its forecasts?", why),
    ]
    notes = [paragraph(f"Note: {model.note}")] if model.note else []
    return stack(printout(ranking, forecasts, [positive_line(model.positive)]), *notes)
