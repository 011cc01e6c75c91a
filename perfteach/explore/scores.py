"""Explorers in which the student changes the scores themselves."""

import math
from collections.abc import Hashable, Mapping, Sequence
from statistics import NormalDist

import numpy as np

from perfteach import examples
from perfteach._core.checks import by_name, kind
from perfteach._core.columns import require_same_cases
from perfteach.explore.controls import Button, Number, Slider
from perfteach.explore.scene import Page, Scene, Values, at_most
from perfteach.measures import Scores, ranking
from perfteach.views.canvas import Axis, Canvas
from perfteach.views.charts import ROC, roc_marks
from perfteach.views.colours import COLOURS
from perfteach.views.markup import Cell, bar, escape, grid, panels, paragraph
from perfteach.views.wording import number, short

# Four classifiers, and how far apart the classes must be to give each.
GAPS = {"Apart": 7, "Overlapping": 0.954, "Alike": 0, "Backwards": -7}
BELLS = Canvas(Axis("Score", -7, 7), Axis("", -1.4, 1.4, {}), 0.52)
SPREAD = np.linspace(-3.2, 3.2, 33)  # about the middle of a bell
# 500 values spread evenly under the normal curve: a sample with the luck taken out.
SAMPLE = np.array([NormalDist().inv_cdf((i + 0.5) / 500) for i in range(500)])
FULL_BAR = 3  # the loss that fills a bar: a probability of 0.05 for what then happened

# How a pair looks, by the points that it gives the positive.
WON, LOST = "rgba(0,158,115,0.3)", "rgba(128,128,128,0.12)"
TIED = f"linear-gradient(to bottom right, {LOST} 50%, {WON} 50%)"
POINTS = {1: ("1", WON), 0.5: ("½", TIED), 0: ("0", LOST)}


def rescored(model: Scores, scores: Sequence[float]) -> Scores:
    actual = [model.positive if x else model.negative for x in model.is_positive]
    return Scores(actual, scores, model.positive, model.negative)


class Separation(Scene[Scores]):
    """Pull two classes' scores apart, and watch the area. `.value` is the simulated scores."""

    def __init__(self, *, positive: Hashable = "Positive", negative: Hashable = "Negative") -> None:
        self.classes = positive, negative
        self.presets = {name: {"gap": gap} for name, gap in GAPS.items()}
        gap = Slider("gap", "Gap between the classes", 1.5, -7, 7, 0.1)
        super().__init__(gap, *(Button(name, name) for name in GAPS))

    def move(self, name: str, text: str) -> None:
        if sign := {"upper bell": 1, "lower bell": -1}.get(name):
            gap = 2 * sign * BELLS.x.at(float(text))
            self.put({"gap": round(min(max(gap, -7), 7), 1) + 0})  # adding 0 turns -0 into 0
        else:
            super().move(name, text)

    def read(self, values: Values) -> Scores:
        """Two bells of the same spread, with the positives' `gap` above the negatives'."""
        actual = [name for name in self.classes for _ in SAMPLE]
        scores = np.append(SAMPLE + values["gap"] / 2, SAMPLE - values["gap"] / 2)
        return Scores(actual, scores, *self.classes)

    def draw(self, values: Values, page: Page) -> str:
        model, gap, marks = self.read(values), values["gap"], ""
        sides = [("upper bell", 1, "TP", model.positive), ("lower bell", -1, "TN", model.negative)]
        for move, sign, cell, name in sides:
            middle, colour = sign * gap / 2, COLOURS[cell]
            marks += BELLS.area(middle + SPREAD, sign * np.exp(-(SPREAD**2) / 2), colour, 0.8)
            marks += BELLS.label(middle, sign, f"◂ {name} ▸", colour, (0, 0.9 * sign))
            marks += BELLS.handle(move, min(0, 1.4 * sign), max(0, 1.4 * sign), middle)
        words = f"AUC = {number(model.auc)}, for these simulated scores."
        bells = BELLS.figure(marks, f"Two classes' scores, {gap:g} apart.", page.live)
        curve = ROC.figure(roc_marks(model), f"Their ROC curve. {words}", page.live)
        controls = page.row(*GAPS) + page.column("gap") + page.message
        return controls + panels((26, bells + paragraph(words).html), (17, curve))


class Pairs(Scene[Scores]):
    """Every positive against every negative, up to 10 of each. `.value` is the edited scores."""

    def __init__(self, model: Scores = examples.ten_cars) -> None:
        kind(self.name, model, Scores)
        at_most(10, "cases of each class", max(map(len, model.by_class)))
        self.model = model
        scores = enumerate(model.score.tolist(), 1)
        super().__init__(*(Number(str(i), f"Score of case {i}", x, unseen=True) for i, x in scores))

    def read(self, values: Values) -> Scores:
        return rescored(self.model, list(values.values()))

    def draw(self, values: Values, page: Page) -> str:
        def heading(case: str, name: object) -> Cell:
            return Cell("", f"<div>{page.control(case)}</div><small>{escape(name)}</small>")

        def contest(ours: str, theirs: str) -> Cell:
            points, colour = POINTS[ranking.auc([values[ours]], [values[theirs]])]
            return Cell("", points, f"background:{colour}")

        model = self.read(values)
        # The first positive goes at the bottom, so sorted scores lie as they do under the curve.
        cases = np.array(list(values))
        positives, negatives = cases[model.is_positive][::-1], cases[~model.is_positive]
        rows = [[Cell("", ""), *(heading(case, model.negative) for case in negatives)]]
        for ours in positives:
            rows.append([heading(ours, model.positive), *(contest(ours, x) for x in negatives)])
        return grid(rows, "c" * len(rows[0]), "3px 6px").html + page.message + pair_sum(model)


def pair_sum(model: Scores) -> str:
    pairs = math.prod(map(len, model.by_class))
    if not pairs:
        return paragraph("AUC is undefined: with one class there are no pairs.").html
    points = short(round(2 * model.auc * pairs) / 2)
    words = f"1 if the {model.positive} scores higher, ½ for a tie, 0 if it scores lower."
    total = f"AUC = {points} points / {pairs} pairs = <b>{short(model.auc)}</b>"
    return f"{paragraph(words).html}<div>{total}</div>"


class Probabilities(Scene[dict[str, Scores]]):
    """Edit up to 3 models' probabilities for up to 12 cases. `.value` is the models, by name."""

    def __init__(self, models: Mapping[str, Scores]) -> None:
        self.cases, *_ = by_name(models, Scores).values()
        at_most(3, "models", len(models))
        at_most(12, "cases", self.cases.total)
        self.columns: dict[str, list[str]] = {name: [] for name in models}
        boxes = []
        for m, (name, model) in enumerate(models.items(), 1):
            require_same_cases(self.cases.is_positive, model.is_positive)
            for i, x in enumerate(model.score.tolist(), 1):
                boxes.append(Number(f"{m},{i}", f"Model {name}, case {i}", x, 0, 1, unseen=True))
                self.columns[name].append(f"{m},{i}")
        super().__init__(*boxes)

    def read(self, values: Values) -> dict[str, Scores]:
        typed = {name: [values[box] for box in column] for name, column in self.columns.items()}
        return {name: rescored(self.cases, scores) for name, scores in typed.items()}

    def draw(self, values: Values, page: Page) -> str:
        models, cases = self.read(values), self.cases
        rows: list[list[object]] = [["", *(f"{name} says" for name in models)]]
        for i, is_positive in enumerate(cases.is_positive, 1):
            actual = escape(cases.positive if is_positive else cases.negative)
            rows.append([Cell("", f"Case&nbsp;{i}<br> <small>actually&nbsp;{actual}</small>")])
        for name, model in models.items():
            for row, box, loss in zip(rows[1:], self.columns[name], model.losses, strict=True):
                words = f'<span style="white-space:nowrap">&nbsp;loss {escape(number(loss))}</span>'
                html = f"{page.control(box)} {words}{bar(loss / FULL_BAR, height=6)}"
                row.append(Cell("", html, "width:14em"))
        summary = [["Model", "Accuracy at 0.5", "AUC", "Log loss", "Brier score"]]
        for name, m in models.items():
            summary.append([name, *map(number, (m.at(0.5).accuracy, m.auc, m.log_loss, m.brier))])
        key = f"A full bar is a loss of {FULL_BAR} or more."
        if any(math.isinf(model.log_loss) for model in models.values()):
            key += " A forecast that is certain and wrong has an infinite loss."
        boxes = grid(rows, "l" * len(rows[0])).html
        return panels((30, boxes + page.message), (31, grid(summary).html + paragraph(key).html))
