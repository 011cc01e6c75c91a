"""Explorers in which a threshold turns scores into a table."""

import math
import re
from collections.abc import Mapping
from itertools import cycle

import numpy as np

from perfteach import examples
from perfteach._core.checks import by_name, kind
from perfteach._core.columns import Columns, Floats
from perfteach._core.measure import symbols
from perfteach.explore.controls import Slider
from perfteach.explore.scene import Page, Scene, Values, at_most
from perfteach.measures import ConfusionMatrix, Scores
from perfteach.measures.definitions import Measures
from perfteach.measures.thresholds import best_threshold, error_cost
from perfteach.views import charts
from perfteach.views.canvas import Axis, Canvas, evenly
from perfteach.views.charts import DIAGONAL, ROC, Ruler, roc_point, short_threshold
from perfteach.views.colours import COLOURS, GREEN, INK, MODELS, RULE, themed, tinted
from perfteach.views.markup import Cell, escape, grid, panels, paragraph
from perfteach.views.tables import matrix_table, tiles
from perfteach.views.wording import number, short, threshold_words

BLOCK = 256  # rows of a long ROC table that the search for the lowest cost takes or leaves at once
MOST_DOTS, MOST_ROWS = 400, 14  # beyond these, the scores are drawn as bars
DOT = 2.1  # its width, as a percentage of the axis


class RocSteps(Scene[ConfusionMatrix]):
    """Build the ROC curve case by case, for up to 30 cases. `.value` is the table at this step."""

    def __init__(self, model: Scores = examples.ten_cars, step: int = 0) -> None:
        kind(self.name, model, Scores)
        at_most(30, "cases", model.total)
        self.model = model
        cases = zip(model.score.tolist(), model.is_positive.tolist(), strict=True)
        self.cases = sorted(cases, key=lambda case: -case[0])
        self.words = {x: short_threshold(model, x) for x in model.roc.thresholds.tolist()}
        super().__init__(Slider("step", "Step", step, 0, len(self.words) - 1, 1))

    def threshold(self, values: Values) -> float:
        if values["step"] % 1:
            raise ValueError(f"The step must be a whole number, not {values['step']:g}.")
        return float(self.model.roc.thresholds[int(values["step"])])

    def read(self, values: Values) -> ConfusionMatrix:
        return self.model.at(self.threshold(values))

    def draw(self, values: Values, page: Page) -> str:
        cm, cut, roc = self.read(values), self.threshold(values), self.model.roc
        rows: list[list[object]] = [["Score", "Actual", "Outcome"]]
        for score, is_positive in self.cases:
            flagged = score >= cut
            cell = ("T" if flagged == is_positive else "F") + ("P" if flagged else "N")
            outcome = Cell(cell, f"<b>{cell}</b>" if flagged else cell, tinted(cell))
            rows.append([self.words[score], cm.positive if is_positive else cm.negative, outcome])
        done = roc.thresholds >= cut
        marks = DIAGONAL + ROC.line(roc.fpr[done], roc.tpr[done], GREEN) + roc_point(cm)
        words = f"Threshold: {self.words[cut]}. The curve is at {charts.point_words(cm)}."
        table = grid(rows, "llc", "0.1em 0.7em").html
        below = panels((19, ROC.figure(marks, words, page.live)), (16, table))
        return page.column("step") + page.message + paragraph(words).html + below


class Threshold(Scene[ConfusionMatrix]):
    """One threshold moves the cut, the table and the point on the curve. `.value` is the table."""

    def __init__(
        self, model: Scores = examples.car_scores, *, threshold: float | None = None
    ) -> None:
        kind(self.name, model, Scores)
        self.model, self.auc = model, charts.auc_words(model)
        self.ruler = ruler = Ruler(model)
        start = ruler.middle if threshold is None else threshold
        # Probabilities keep their limits, so that 45 is met with a hint and not with an empty row.
        limited = (ruler.low, ruler.step) == (0, 0.01)
        low, high = (0, ruler.high) if limited else (-math.inf, math.inf)
        super().__init__(Slider("cut", "Threshold", start, low, high, ruler.step, ruler.stops))
        self.curve = charts.roc_marks(model)
        self.canvas = Canvas(ruler.axis("Score"), Axis("", -1, 1, {}), 0.6)
        x, up, down = charts.histograms(model, ruler.stops)
        self.bars = [(ruler.place(x), 0.65 * y / np.max([up, -down])) for y in (up, down)]
        self.dots = self.stacked() if model.total <= MOST_DOTS else []

    def stacked(self) -> list[tuple[Floats, Floats]]:
        """Where each class's dots stand, or nothing if a pile would be too high."""
        places = [self.ruler.place(scores) for scores in self.model.by_class]
        rows = [free_rows(self.canvas.x.along(x)) for x in places]
        highest = max(side.max(initial=0) for side in rows)
        up, down = (min(0.08, 0.7 / (1 + highest)) * (side + 0.8) for side in rows)
        return [(places[0], up), (places[1], -down)] if highest < MOST_ROWS else []

    def move(self, name: str, text: str) -> None:
        if name == "picture":
            self.put({"cut": self.ruler.stop_at(self.canvas.x.at(float(text)))})
        else:
            super().move(name, text)

    def read(self, values: Values) -> ConfusionMatrix:
        return self.model.at(values["cut"])

    def cases(self, side: int, cut: float, below: str, above: str) -> str:
        """One class: positives (side 0) over the middle line, and negatives under it."""
        canvas, at = self.canvas, self.ruler.place(cut)
        if self.dots:
            (x, y), flagged = self.dots[side], self.model.by_class[side] >= cut
            left = canvas.dots(x[~flagged], y[~flagged], COLOURS[below], DOT)
            return left + canvas.dots(x[flagged], y[flagged], COLOURS[above], DOT)
        x, y = self.bars[side]
        left = canvas.area(np.minimum(x, at), y, COLOURS[below], 1)
        return left + canvas.area(np.maximum(x, at), y, COLOURS[above], 1)

    def piles(self, cm: ConfusionMatrix, cut: float) -> str:
        canvas, at = self.canvas, self.ruler.place(cut)[0]
        low, high = canvas.x.low, canvas.x.high
        marks = canvas.band(at, high, RULE, 0.1) + canvas.line([at, at], [-1, 1])
        classes = (cm.positive, 1, "FN", "TP"), (cm.negative, -1, "TN", "FP")
        for side, (name, y, below, above) in enumerate(classes):
            marks += self.cases(side, cut, below, above)
            marks += canvas.label(low, y, f"Actually {name}", INK, (0.3, -0.8 * y))
            for cell, x, right in [(below, low, 0.3), (above, high, -0.3)]:
                words = f"{cell} {short(symbols(cm)[cell])}"
                marks += canvas.label(x, y, words, COLOURS[cell], (right, -2.1 * y))
        marks += canvas.dot(at, 1) + canvas.label(at, 1, "◂ drag ▸", INK, (0, 1.2))
        return marks + canvas.handle("picture", -1, 1.3)

    def draw(self, values: Values, page: Page) -> str:
        cm, cut = self.read(values), values["cut"]
        cut_at = f"Scores by class, cut at {threshold_words(cut)}."
        dot_at = f"The ROC curve ({self.auc}), with a dot at {charts.point_words(cm)}."
        piles = self.canvas.figure(self.piles(cm, cut), cut_at, page.live)
        rates = tiles(cm, ["sensitivity", "false_positive_rate", "specificity", "ppv"])
        curve = ROC.figure(self.curve + roc_point(cm), dot_at, page.live)
        views = (24, piles + rates), (17, curve), (25, matrix_table(cm).html)
        return page.column("cut") + page.message + panels(*views)


def free_rows(along: Floats) -> Floats:
    """For each of these rising places, the first row in which its dot touches no other."""
    ends: dict[int, float] = {}
    rows = []
    for x in along:
        rows.append(next((i for i, end in ends.items() if x - end >= DOT / 100), len(ends)))
        ends[rows[-1]] = x
    return np.array(rows, float)


def some_rows(roc: Columns, rows: object) -> Columns:
    """The rows of a ROC table in which a search can succeed, between its first and its last."""
    kept = np.r_[0, rows, len(roc.tp) - 1].astype(np.intp)
    return Columns(**{name: column[kept] for name, column in vars(roc).items()})


class Compare(Scene[dict[str, float]]):
    """Several models, each made to reach one sensitivity. `.value` is their thresholds, by name."""

    def __init__(self, models: Mapping[str, Scores], sensitivity: float = 0.8) -> None:
        self.models = by_name(models, Scores)
        super().__init__(Slider("wanted", "Required sensitivity", sensitivity, 0, 1, 0.01))
        lines, names = DIAGONAL, ""
        for i, ((name, model), colour) in enumerate(zip(models.items(), cycle(MODELS))):
            roc = charts.outline(model)
            lines += ROC.line(roc.fpr, roc.tpr, colour)
            # Each name stands at another distance along its curve, so that none hides another.
            at = 0.8 + 0.7 * (i + 0.5) / len(models)
            x, y = (np.interp(at, roc.fpr + roc.tpr, rate) for rate in (roc.fpr, roc.tpr))
            names += ROC.label(float(x), float(y), name, colour, (0.3, -0.6))
        self.curves = lines + names

    def read(self, values: Values) -> dict[str, float]:
        wanted, found = values["wanted"], {}
        for name, model in self.models.items():
            first = min(int(model.roc.tpr.searchsorted(wanted)), len(model.roc.tpr) - 1)
            found[name] = best_threshold(some_rows(model.roc, first), sensitivity=wanted)
        return found

    def draw(self, values: Values, page: Page) -> str:
        rows: list[list[object]] = [["Model", "AUC", "Threshold", "Sensitivity", "Specificity"]]
        marks = self.curves + ROC.line([0, 1], [values["wanted"]] * 2, RULE, dashed=True)
        for (name, cut), colour in zip(self.read(values).items(), cycle(MODELS)):
            model = self.models[name]
            cm, words = model.at(cut), short_threshold(model, cut)
            dot = f'<span aria-hidden="true" style="color:{themed(colour)}">●</span> '
            rates = number(cm.sensitivity), number(cm.specificity)
            rows.append([Cell(str(name), dot + escape(name)), number(model.auc), words, *rates])
            marks += roc_point(cm, colour)
        table = grid(rows, padding="0.2em 0.5em")
        picture = ROC.figure(marks, f"ROC curves. {table.text}", page.live)
        key = paragraph("The dot furthest to the left has the fewest false alarms.").html
        return page.column("wanted") + page.message + panels((17, picture), (24, table.html + key))


class Costs(Scene[float]):
    """The cheapest threshold within a limit on workload. `.value` is that threshold."""

    def __init__(self, model: Scores, fn_cost: float = 1, max_flagged: float = 1) -> None:
        kind(self.name, model, Scores)
        self.model, self.outline, self.ruler = model, charts.outline(model), Ruler(model)
        self.places = self.ruler.place(self.outline.thresholds)
        self.flagged = Measures.detection_prevalence.value(symbols(self.outline))
        self.usual = model.at(0.5) if model.score.min() >= 0 and model.score.max() <= 1 else None
        # With rare positives, little changes until a miss costs as much as many false alarms.
        positives, negatives = map(len, model.by_class)
        step = 5 if negatives > 25 * positives else 0.5
        super().__init__(
            Slider("miss", "Cost of a miss", fn_cost, 0, 10**9, step, evenly(0, 100 * step, step)),
            Slider("limit", "Largest proportion flagged", max_flagged, 0, 1, 0.01),
        )

    def read(self, values: Values) -> float:
        roc, miss, limit = self.model.roc, values["miss"], values["limit"]
        # No row of a block has fewer false alarms than its first, or fewer misses than its last.
        firsts = np.arange(0, len(roc.tp), BLOCK)
        lasts = np.minimum(firsts + BLOCK, len(roc.tp)) - 1
        coarse = some_rows(roc, firsts)
        allowed = Measures.detection_prevalence.value(symbols(coarse)) <= limit
        to_beat = error_cost(coarse, 1, miss)[allowed].min() * (1 + 1e-12)
        hopeful = allowed[1:-1] & (roc.fp[firsts] + miss * roc.fn[lasts] <= to_beat)
        rows = (firsts[hopeful, None] + np.arange(BLOCK)).ravel()
        near = some_rows(roc, rows[rows < len(roc.tp)])
        return best_threshold(near, fp_cost=1, fn_cost=miss, max_flagged=limit)

    def chart(self, best: float, least: float, miss: float, limit: float) -> tuple[Canvas, str]:
        total, low = error_cost(self.outline, 1, miss), self.ruler.low
        up = cost_axis(0.8 * min(total.min(), least), total.max())  # with room for a label
        canvas = Canvas(self.ruler.axis("Threshold"), up, 0.62)
        x, y = self.places.repeat(2)[1:], np.log1p(total).repeat(2)[:-1]
        barred = self.places[self.flagged > limit].max(initial=low)
        marks = canvas.band(low, barred, RULE, 0.25) + canvas.line(x, y)
        dot = self.ruler.place(best)[0], math.log1p(least)
        marks += canvas.dot(*dot, GREEN) + canvas.label(*dot, short(least), GREEN, (0, -1.1))
        return canvas, marks

    def draw(self, values: Values, page: Page) -> str:
        best, miss, limit = self.read(values), values["miss"], values["limit"]
        cheapest, columns = self.model.at(best), []
        choices = {"Cheapest allowed": (short_threshold(self.model, best), cheapest)}
        if self.usual:
            over = self.usual.detection_prevalence > limit
            choices["The usual 0.5" + (" (not allowed)" if over else "")] = "0.5", self.usual
        for name, (words, cm) in choices.items():
            flagged, cost = number(cm.detection_prevalence), short(error_cost(cm, 1, miss))
            columns.append([name, words, short(cm.fn), short(cm.fp), flagged, cost])
        rows = ["Choice", "Threshold", "Misses", "False alarms", "Proportion flagged", "Total cost"]
        table = grid(zip(rows, *columns, strict=True))
        canvas, marks = self.chart(best, error_cost(cheapest, 1, miss), miss, limit)
        picture = canvas.figure(marks, f"Total cost against threshold. {table.text}", page.live)
        key = "A false alarm costs 1. The dot is the cheapest; the grey area flags too many."
        below = panels((22, picture), (24, table.html + paragraph(key).html))
        return page.column("miss", "limit") + page.message + below


def cost_axis(least: float, most: float) -> Axis:
    """Logarithmic, so that the whole curve is in view and its dip can still be seen."""
    rounds = [0, *(x * 10**zeros for zeros in range(len(f"{most:.0f}") + 1) for x in (1, 2, 5))]
    low = max(x for x in rounds if x <= least)
    high = min(x for x in rounds if x >= most and x > low)
    ticks = [x for x in rounds if low <= x <= high]
    ticks = ticks[:: len(ticks) // 7 + 1]
    # From 10,000 up, only a form such as 2e4 fits beside the axis.
    words = {math.log1p(x): re.sub(r"\+0?", "", f"{x:.4g}") for x in ticks}
    return Axis("Total cost (logarithmic scale)", math.log1p(low), math.log1p(high), words)
