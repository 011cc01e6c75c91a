"""Explorers in which a button repeats an experiment."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

import numpy as np

from perfteach import examples
from perfteach._core import resampling
from perfteach._core.checks import choice, kind
from perfteach._core.columns import Column, Floats
from perfteach._core.measure import counted, symbols
from perfteach._core.resampling import RESAMPLES, Interval
from perfteach.explore.controls import Button, Count, Select
from perfteach.explore.scene import Page, Scene, Values
from perfteach.measures import MEASURES, ConfusionMatrix
from perfteach.measures.definitions import find_measure
from perfteach.measures.inference import bootstrap_interval
from perfteach.views.canvas import Axis, Canvas
from perfteach.views.colours import GREEN, MODELS, RULE, tinted
from perfteach.views.markup import Cell, bar, escape, grid, panels, paragraph
from perfteach.views.tables import NAMES
from perfteach.views.wording import decimals, interval_words, number, short

Tables = tuple[ConfusionMatrix, ...]
LISTED = 20  # samples of cars
# The classifier that `more_cars` tests. In real life nobody gets to see this table.
ALL_CARS = ConfusionMatrix(tp=95, fp=15, fn=5, tn=85, positive="Hatchback", negative="SUV")

# For the bootstrap.
MORE = {"Resample once": 1, "Resample 100 times": 100, f"Go on to {RESAMPLES:,}": RESAMPLES}
OFFERED = ["accuracy", "sensitivity", "specificity", "ppv", "f1", "kappa", "mcc"]
FEWEST = 40  # resamples, before the middle 95% leaves any out
MOST_SHOWN = 60  # cases
CHIP = f"width:1.8em;text-align:center;line-height:1.2;border:1px solid {RULE};border-radius:.3em;"


def histogram(values: Floats, edges: Floats, title: str, counted: str) -> tuple[Canvas, str]:
    """How often each value came up, with room above the bars for a label."""
    seen, _ = np.histogram(values[~np.isnan(values)], edges)
    canvas = Canvas(Axis(title, edges[0], edges[-1]), Axis(counted, 0, 1.3 * max(*seen, 4)), 0.4)
    inset = (edges[-1] - edges[0]) / 400  # so that each bar stands apart
    x = np.column_stack([edges[:-1] + inset, edges[1:] - inset]).repeat(2)
    return canvas, canvas.area(x, np.outer(seen, [0, 1, 1, 0]).ravel(), MODELS[1], 0.75)


class Experiment(Scene[Tables]):
    """The buttons only count the runs. Each run is drawn once, so starting again repeats them."""

    def __init__(self, seed: int, start: int, buttons: Mapping[str, int]) -> None:
        self.rng, self.buttons = np.random.default_rng(seed), buttons
        self.drawn: list[ConfusionMatrix] = []
        # Saved values are found by the controls' names, so those stay when a label changes.
        named = (Button(x, x.replace("Draw", "Test"), adds={"runs": n}) for x, n in buttons.items())
        super().__init__(Count("runs", "Runs", start), *named)

    def trial(self) -> ConfusionMatrix:
        raise NotImplementedError

    def read(self, values: Values) -> Tables:
        while len(self.drawn) < values["runs"]:
            self.drawn.append(self.trial())
        return tuple(self.drawn[: values["runs"]])


class Shuffle(Experiment):
    """Deal the same predictions out at random. `.value` is the shuffled tables so far."""

    def __init__(self, cm: ConfusionMatrix = examples.cars) -> None:
        kind(self.name, cm, ConfusionMatrix)
        self.real = cm
        super().__init__(6, 10, {"Shuffle once": 1, "Shuffle 100 times": 100})

    def trial(self) -> ConfusionMatrix:
        cm = self.real
        positives, negatives, flagged = cm.tp + cm.fn, cm.fp + cm.tn, cm.tp + cm.fp
        if max(positives, negatives) < 10**9:
            tp = int(self.rng.hypergeometric(positives, negatives, flagged))
        else:  # too many for numpy to deal; a normal curve with the same mean and spread stands in
            mean = flagged * positives / cm.total
            spread = (mean * negatives * (cm.total - flagged) / cm.total**2) ** 0.5
            tp = round(self.rng.normal(mean, spread))
            tp = min(max(tp, flagged - negatives, 0), positives, flagged)
        return replace(cm, tp=tp, fp=flagged - tp, fn=positives - tp, tn=negatives - flagged + tp)

    def draw(self, values: Values, page: Page) -> str:
        counts = [(x.tp, x.fp, x.fn, x.tn) for x in (self.real, *self.read(values))]
        real, *accuracies = MEASURES["accuracy"].value(counted(*np.array(counts, float).T)).tolist()
        words = (
            f"Shuffles so far: {len(accuracies):,}. Their mean accuracy is "
            f"{short(fmean(accuracies))}; the formula expects "
            f"{short(self.real.expected_accuracy)}. The real accuracy is {short(real)}, and "
            f"{sum(x >= real for x in accuracies):,} of the shuffles did as well."
        )
        edges = np.linspace(-0.025, 1.025, 22)
        canvas, marks = histogram(np.array(accuracies), edges, "Accuracy of a shuffle", "Shuffles")
        marks += canvas.line([real, real], [0, canvas.y.high], GREEN)
        nudge = (-0.4 if real > 0.5 else 0.4, -0.7)
        marks += canvas.label(real, canvas.y.high, f"Real: {short(real)}", GREEN, nudge)
        picture = canvas.figure(marks, f"How often each accuracy came up. {words}", page.live)
        return page.row(*self.buttons) + panels((30, picture), (16, paragraph(words).html))


class MoreCars(Experiment):
    """Test one classifier on sample after sample of 20 cars. `.value` is the tables so far."""

    def __init__(self) -> None:
        super().__init__(7, 3, {"Draw 20 more cars": 1, "Draw 10 such samples": 10})

    def trial(self) -> ConfusionMatrix:
        if not self.drawn:
            return examples.cars
        chances = [symbols(ALL_CARS)[cell] / ALL_CARS.total for cell in NAMES]
        tp, fp, fn, tn = self.rng.multinomial(20, chances)
        return replace(ALL_CARS, tp=tp, fp=fp, fn=fn, tn=tn)

    def draw(self, values: Values, page: Page) -> str:
        tables = self.read(values)
        tp, fp, fn, tn = np.sum([(cm.tp, cm.fp, cm.fn, cm.tn) for cm in tables], axis=0)
        truth, together = ALL_CARS.accuracy, replace(ALL_CARS, tp=tp, fp=fp, fn=fn, tn=tn)
        latest = list(enumerate(tables, 1))[::-1][:LISTED]
        rows: list[Sequence[object]] = [
            ["Sample", "Accuracy", "95% interval, from 0 to 1", f"Contains {short(truth)}?"],
            [f"All {together.total:,} cars", *estimate(together, truth)],
            *([f"Sample\N{NO-BREAK SPACE}{i}", *estimate(cm, truth)] for i, cm in latest),
        ]
        accuracies = [cm.accuracy for cm in tables]
        words = (
            f"The samples' accuracies run from {short(min(accuracies))} to "
            f"{short(max(accuracies))}. Sample 1 is the course's 20 cars. The others are "
            f"simulated, for a classifier whose true accuracy is {short(truth)} "
            "(the vertical line)."
        )
        if len(tables) > LISTED:
            words += f" The latest {LISTED} are listed."
        return page.row(*self.buttons) + paragraph(words).html + grid(rows, "lrlc").html


@lru_cache(2 * LISTED)
def estimate(cm: ConfusionMatrix, truth: float) -> tuple[object, ...]:
    """A sample's accuracy, its interval as a bar, and whether that contains the truth."""
    low, high = cm.interval("accuracy")
    line = f'<div style="margin:-14px 0 0 {truth:.1%};height:18px;border-left:2px solid"></div>'
    html = f"<small>{escape(interval_words(low, high))}</small>{bar(high, start=low)}{line}"
    holds = "yes" if low <= truth <= high else "no"
    return number(cm.accuracy), Cell("", html, "width:22em"), holds


class Resample(Scene[Interval]):
    """Draw the cases again and again, and watch an interval form. `.value` is that interval."""

    def __init__(self, cm: ConfusionMatrix = examples.cars, measure: str = "kappa") -> None:
        kind(self.name, cm, ConfusionMatrix)
        first = choice("measure", find_measure(measure).key, OFFERED)
        self.counts = np.array([symbols(cm)[cell] for cell in NAMES], dtype=object)
        sizes = {"1": f"{cm.total:,}"} | {str(n): f"{n * cm.total:,} like these" for n in (4, 16)}
        # The resamples are those of `cm.interval`, so in the end the two agree.
        self.drawn = {
            times: resampling.of_counts(list(int(times) * self.counts), np.transpose)
            for times in sizes
        }
        super().__init__(
            Select("measure", "Measure", {key: MEASURES[key].name for key in OFFERED}, first),
            Select("times", "Cases in the test set", sizes),
            Count("runs", "Resamples", 1),
            *(Button(label, label, adds={"runs": n}) for label, n in MORE.items()),
        )

    def measured(self, key: str, times: str) -> Floats:
        return np.asarray(MEASURES[key].value(counted(*self.drawn[times].T)))

    def read(self, values: Values) -> Interval:
        resampled = self.measured(values["measure"], values["times"])
        return bootstrap_interval(resampled[: values["runs"]], 0.95)

    def draw(self, values: Values, page: Page) -> str:
        key, times, runs = values["measure"], values["times"], min(values["runs"], RESAMPLES)
        measure, counts = MEASURES[key], int(times) * self.counts
        resampled, latest = self.measured(key, times)[:runs], self.drawn[times][runs - 1]
        real = float(measure.value(counted(*counts)))
        rows = [
            ["", *NAMES, measure.name],
            ["Test set", *(f"{n:,}" for n in counts), decimals(real, 3)],
            [f"Resample {runs:,}", *(f"{int(n):,}" for n in latest), decimals(resampled[-1], 3)],
        ]
        interval = self.read(values) if runs >= FEWEST else None
        if interval is None:
            words = f"Resamples so far: {runs}. It takes at least {FEWEST} to mark the middle 95%."
        elif math.isnan(interval[0]):
            words = interval.note
        else:
            low, high = (float(decimals(end, 3)) for end in interval)
            words = (
                f"The middle 95% of {runs:,} resamples runs from {low:.3f} to {high:.3f}, "
                f"a width of {high - low:.3f}. {interval.note}"
            )
        # The axis is that of the smallest test set, so that a larger one is seen to be surer.
        lowest = np.nanmin(self.measured(key, "1"), initial=0.9)
        edges = np.linspace(math.floor(10 * lowest) / 10, 1, 41)
        canvas, marks = histogram(resampled, edges, measure.name, "Resamples")
        if interval:
            marks += canvas.band(*interval, GREEN)
            marks += canvas.label(interval[1], canvas.y.high, "Middle 95%", GREEN, (-0.3, -0.7))
        picture = canvas.figure(marks, f"{measure.name}. {words}", page.live)
        latest_draw = grid(rows, padding="0.2em 0.4em").html
        latest_draw += cases(counts, latest, runs) if 0 < sum(counts) <= MOST_SHOWN else ""
        controls = page.row("measure", "times") + page.row(*MORE)
        return controls + panels((23, picture + paragraph(words).html), (23, latest_draw))


def cases(counts: Column, drawn: Floats, seed: int) -> str:
    """Each case, with the number of times that a resample with these counts picked it."""
    rng, chips = np.random.default_rng(seed), []
    for cell, n, picks in zip(NAMES, counts, drawn, strict=True):
        for times in rng.multinomial(int(picks), np.full(n, 1 / n)) if n else ():
            style = CHIP + (tinted(cell) if times else "border-style:dashed")
            chips.append(f'<span style="{style}"><small>{cell}</small><br><b>{times}</b></span>')
    key = paragraph("Each box is one case, with the number of times that it was picked.")
    return f'{key.html}<div style="display:flex;flex-wrap:wrap;gap:2px">{"".join(chips)}</div>'
