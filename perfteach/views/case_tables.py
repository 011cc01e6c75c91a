"""A few scored cases, one by one: the pairs behind an AUC, and the losses behind a log loss."""

import math
from collections.abc import Mapping

from perfteach.measures import Scores
from perfteach.views.markup import (
    AREA,
    INK,
    RULE,
    Cell,
    bar,
    escape,
    grid,
    number,
    paragraph,
    short,
    threshold_words,
)
from perfteach.views.tables import boxed

FULL_BAR = 3  # the loss that fills a bar: a probability of 0.05 for what then happened


def pair_grid(model: Scores) -> str:
    def heading(name: object, score: float) -> Cell:
        return Cell("", boxed(threshold_words(score)) + f"<small>{escape(name)}</small>")

    def contest(ours: float, theirs: float) -> Cell:
        points, shade = ("1", AREA) if ours > theirs else ("0", "#fff")
        if ours == theirs:
            points, shade = "½", f"linear-gradient(to bottom right, #fff 50%, {AREA} 50%)"
        return Cell("", points, f"background:{shade};color:{INK};border:1px solid {RULE}")

    # The first positive goes at the bottom, so sorted scores lie as they do under the ROC curve.
    positives, negatives = model.score[model.is_positive][::-1], model.score[~model.is_positive]
    rows = [[Cell("", ""), *(heading(model.negative, score) for score in negatives)]]
    rows += [[heading(model.positive, a), *(contest(a, b) for b in negatives)] for a in positives]
    return grid(rows, "c" * len(rows[0])).html


def pair_sum(model: Scores) -> str:
    pairs = int(model.is_positive.sum()) * int((~model.is_positive).sum())
    if not pairs:
        return paragraph("AUC is undefined: with one class there are no pairs.").html
    points = short(round(2 * model.auc * pairs) / 2)
    words = f"1 if the {model.positive} scores higher, ½ for a tie, 0 if it scores lower."
    total = f"AUC = {points} points / {pairs} pairs = <b>{short(model.auc)}</b>"
    return f"{paragraph(words).html}<div>{total}</div>"


def loss_table(models: Mapping[str, Scores]) -> str:
    first = next(iter(models.values()))
    rows: list[list[object]] = [["Case"]]
    for i, is_positive in enumerate(first.is_positive):
        rows.append([f"{i + 1}: actually {first.positive if is_positive else first.negative}"])
    for name, model in models.items():
        rows[0] += [f"{name} says", f"{name}'s loss"]
        for row, score, loss in zip(rows[1:], model.score, model.losses, strict=True):
            row.append(Cell("", boxed(threshold_words(score))))
            row.append(Cell("", escape(number(loss)) + bar(loss / FULL_BAR, "150px", height=6)))
    return grid(rows, "l" + "cl" * len(models)).html


def loss_summary(models: Mapping[str, Scores]) -> str:
    rows = [["Model", "Accuracy at 0.5", "AUC", "Log loss", "Brier score"]] + [
        [name, *map(number, (m.at(0.5).accuracy, m.auc, m.log_loss, m.brier))]
        for name, m in models.items()
    ]
    words = f"A full bar is a loss of {FULL_BAR} or more."
    if any(math.isinf(model.log_loss) for model in models.values()):
        words += " A forecast that is certain and wrong has an infinite loss."
    return grid(rows).html + paragraph(words).html
