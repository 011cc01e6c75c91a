"""What the explorers of scores and curves show.

A scene with a picture draws its still part once. It returns its canvas, and a function that gives
the HTML for one setting of the controls.
"""

import math
from collections.abc import Callable, Mapping
from itertools import cycle
from typing import TypeVar

import numpy as np

from perfteach.measures import ConfusionMatrix, Scores
from perfteach.measures.definitions import Measures
from perfteach.measures.measure import symbols
from perfteach.measures.thresholds import error_cost
from perfteach.views import curves, distributions
from perfteach.views.count_scenes import tiles
from perfteach.views.markup import (
    INK,
    RULE,
    Cell,
    escape,
    grid,
    number,
    paragraph,
    short,
    side_by_side,
    threshold_words,
    tinted,
)
from perfteach.views.pictures import Canvas, Mark, Paint, draw, legend
from perfteach.views.tables import matrix_table

T = TypeVar("T")
Scene = tuple[Canvas, Callable[[T, Paint], str]]


def rates(cm: ConfusionMatrix) -> str:
    shown = [Measures.sensitivity, Measures.false_positive_rate, Measures.specificity, Measures.ppv]
    return f'<div style="width:262px">{tiles(cm, shown)}</div>'


def f_beta_plane(models: Mapping[str, ConfusionMatrix]) -> Scene[float]:
    canvas = Canvas(3.9, height=3.7)
    (ax,) = canvas.axes
    curves.unit_square(ax, "Recall", "Precision")
    styled = list(zip(models.values(), cycle(curves.MODELS), cycle("os^D")))
    dots = [
        ax.plot(cm.recall, cm.precision, shape, color=colour, ms=11)[0]
        for cm, (colour, _), shape in styled
    ]
    legend(ax, dots, [str(name) for name in models], loc="lower left")

    def equal_score(f: float, beta: float, colour: str) -> Mark:
        # F-beta is a weighted harmonic mean: 1/F = weight/recall + (1 - weight)/precision.
        weight = beta**2 / (1 + beta**2)
        spare = 1 / f - 1 if f > 0 else math.nan
        part = (1 - np.cos(np.linspace(0, math.pi, 60))) / 2
        recall, precision = (
            1 / (1 + spare * x) for x in (part / weight, (1 - part) / (1 - weight))
        )
        return Mark(ax, "dashes", recall, precision, colour)

    def show(beta: float, paint: Paint) -> str:
        scores = {name: cm.f_beta(beta) for name, cm in models.items()}
        rows = [["Model", "Precision", "Recall", f"F{short(beta)}"]] + [
            [name, number(cm.precision), number(cm.recall), number(scores[name])]
            for name, cm in models.items()
        ]
        best = max((f for f in scores.values() if not math.isnan(f)), default=math.nan)
        ahead = " and ".join(str(name) for name, f in scores.items() if f == best) or "none"
        words = paragraph(f"Ahead at β = {short(beta)}: {ahead}.").html
        words += paragraph("A dashed line joins points with the same F-beta.").html
        marks = [equal_score(cm.f_beta(beta), beta, colour) for cm, (colour, _), _ in styled]
        table = grid(rows)
        return side_by_side(
            paint(marks, f"Precision against recall. {table.text}"), table.html + words
        )

    return canvas, show


def roc_steps(model: Scores) -> Scene[float]:
    canvas = Canvas(3.9, height=3.7)
    (ax,) = canvas.axes
    curves.roc_frame(ax)
    curves.diagonal(ax).draw()
    roc, order = model.roc, np.argsort(-model.score, kind="stable")

    def show(threshold: float, paint: Paint) -> str:
        cm, done = model.at(threshold), roc.thresholds >= threshold
        rows: list[list[object]] = [["Score", "Actual", "Outcome"]]
        for score, is_positive in zip(model.score[order], model.is_positive[order], strict=True):
            flagged = score >= threshold
            cell = ("T" if flagged == is_positive else "F") + ("P" if flagged else "N")
            outcome = Cell(cell, f"<b>{cell}</b>" if flagged else cell, tinted(cell))
            rows.append(
                [threshold_words(score), model.positive if is_positive else model.negative, outcome]
            )
        x, y = roc.fpr[done], roc.tpr[done]
        marks = [Mark(ax, "line", x, y, curves.MODELS[0][0]), curves.operating_point(ax, cm)]
        words = (
            f"Threshold: {threshold_words(threshold)}. The curve is at {curves.point_words(cm)}."
        )
        return side_by_side(grid(rows, "llc").html, paint(marks, words) + paragraph(words).html)

    return canvas, show


def threshold(model: Scores) -> Scene[float]:
    canvas = Canvas(4.6, 3.3, height=3.1)
    left, right = canvas.axes
    edges = distributions.bin_edges(model)
    sides = distributions.heights(model, edges)
    distributions.distribution_frame(left, model, edges, outcomes=True)
    curves.roc_frame(right)
    draw(curves.roc_marks(right, model))

    def show(threshold: float, paint: Paint) -> str:
        cm = model.at(threshold)
        marks = distributions.distribution_marks(left, edges, sides, threshold)
        words = (
            f"Scores by class, cut at {threshold_words(threshold)}, and the ROC curve "
            f"({auc}) with a dot at {curves.point_words(cm)}."
        )
        picture = paint([*marks, curves.operating_point(right, cm)], words)
        return picture + side_by_side(matrix_table(cm).html, rates(cm))

    auc = curves.auc_words(model)
    return canvas, show


def separation(widest: Scores) -> Scene[Scores]:
    canvas = Canvas(4.6, 3.3, height=3.1)
    left, right = canvas.axes
    edges = np.linspace(-7, 7, 43)
    distributions.distribution_frame(left, widest, edges, outcomes=False)
    curves.roc_frame(right)

    def show(model: Scores, paint: Paint) -> str:
        sides = distributions.heights(model, edges)
        marks = distributions.distribution_marks(left, edges, sides, None)
        words = f"AUC = {number(model.auc)}"
        picture = paint(marks + curves.roc_marks(right, model), f"Two classes' scores. {words}.")
        return f"{picture}<div><b>{escape(words)}</b> (simulated scores)</div>"

    return canvas, show


def equal_sensitivity(models: Mapping[str, Scores]) -> Scene[Mapping[str, float]]:
    canvas = Canvas(3.7, height=3.7 + 0.2 * len(models))
    (ax,) = canvas.axes
    curves.plot_roc_curves(models, ax)

    def show(thresholds: Mapping[str, float], paint: Paint) -> str:
        tables = {name: model.at(thresholds[name]) for name, model in models.items()}
        rows = [["Model", "Threshold", "Sensitivity", "Specificity"]] + [
            [
                name,
                threshold_words(thresholds[name]),
                number(cm.sensitivity),
                number(cm.specificity),
            ]
            for name, cm in tables.items()
        ]
        level = min(cm.sensitivity for cm in tables.values())
        marks = [Mark(ax, "dashes", [0, 1], [level, level], RULE)] + [
            curves.operating_point(ax, cm, colour)
            for cm, (colour, _) in zip(tables.values(), cycle(curves.MODELS))
        ]
        table = grid(rows)
        words = paragraph("The dot furthest left raises the fewest false alarms.").html
        return side_by_side(paint(marks, f"ROC curves. {table.text}"), table.html + words)

    return canvas, show


def costs(model: Scores) -> Scene[tuple[float, float, float]]:
    from matplotlib.ticker import MaxNLocator

    round_ticks = MaxNLocator(5, steps=[1, 2, 5, 10], integer=True).tick_values
    canvas = Canvas(7.6, height=2.8)
    (ax,) = canvas.axes
    low, high, _ = distributions.score_range(model)
    ax.set(xlim=(low, high), ylim=(0, 1.05), xlabel="Threshold", yticks=[])
    ax.set_ylabel("Total cost", labelpad=44)
    ax.spines[["top", "right"]].set_visible(False)
    roc = model._outline
    xs = np.minimum(roc.thresholds, high)
    flagged = Measures.detection_prevalence.value(symbols(roc))

    def show(choice: tuple[float, float, float], paint: Paint) -> str:
        best, fn_cost, limit = choice
        total = error_cost(roc, 1, fn_cost)
        ticks = round_ticks(0, max(float(total.max()), 2))
        top = ticks[-1]  # the axis stays put, so the curve is scaled to it
        barred = xs[flagged > limit].max(initial=low)
        marks = [
            Mark(ax, "area", [low, barred, barred, low], [0, 0, 1.05, 1.05], "#8c8c8c44"),
            Mark(ax, "line", np.repeat(xs, 2)[1:], np.repeat(total / top, 2)[:-1].tolist(), INK),
            Mark(
                ax,
                "dot",
                [min(best, high)],
                [error_cost(model.at(best), 1, fn_cost) / top],
                curves.MODELS[0][0],
            ),
        ] + [Mark(ax, "text", low - (high - low) / 100, y / top, words=f"{y:,.0f}") for y in ticks]
        rows = [["Choice", "Threshold", "Misses", "False alarms", "Share flagged", "Total cost"]]
        habit = {"The usual 0.5": 0.5} if low <= 0.5 <= high else {}
        for name, cut in ({"Cheapest allowed (the dot)": best} | habit).items():
            cm = model.at(cut)
            share, cost = number(cm.detection_prevalence), short(error_cost(cm, 1, fn_cost))
            rows.append([name, threshold_words(cut), short(cm.fn), short(cm.fp), share, cost])
        table = grid(rows)
        words = paragraph(
            "A false alarm costs 1. A threshold in the grey area flags too many."
        ).html
        return paint(marks, f"Total cost against threshold. {table.text}") + table.html + words

    return canvas, show
