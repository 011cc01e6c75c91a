"""Explorers in which sliders set the rates, and how much each kind of error counts."""

import math
import uuid
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import cycle
from typing import Any

import numpy as np

from perfteach import examples
from perfteach._core.checks import by_name
from perfteach._core.measure import counted, symbols
from perfteach.explore.controls import Button, Slider
from perfteach.explore.scene import Page, Scene, Values
from perfteach.measures import ConfusionMatrix
from perfteach.measures.definitions import Measures
from perfteach.views.canvas import Axis, Canvas, evenly, image
from perfteach.views.colours import COLOURS, MODELS, RULE, themed, tinted
from perfteach.views.formulas import worked
from perfteach.views.markup import Cell, bar, escape, grid, panels, paragraph
from perfteach.views.tables import NAMES
from perfteach.views.wording import number, short

# A person's sign and outline. The shape is the actual class, filled if the test was positive.
CIRCLE, SQUARE = "M1.7,5a3.3,3.3 0 1 0 0-.1z", "M2,2h6v6h-6z"
PEOPLE = {"TP": ("●", CIRCLE), "FN": ("○", CIRCLE), "FP": ("■", SQUARE), "TN": ("□", SQUARE)}
RATES = ("Prevalence", "Sensitivity", "Specificity")
PLANE = Canvas(Axis("Recall"), Axis("Precision"))


def thousand_people(rates: Sequence[float], whole: bool = True) -> dict[str, Any]:
    """The counts for a prevalence, sensitivity and specificity. In `whole` people, a half is 1."""

    def part(people: Decimal, rate: float) -> Decimal:
        exact = people * Decimal(str(rate))
        return exact.to_integral_value(ROUND_HALF_UP) if whole else exact

    prevalence, sensitivity, specificity = rates
    sick = part(Decimal(1000), prevalence)
    tp, tn = part(sick, sensitivity), part(1000 - sick, specificity)
    counts = {"tp": tp, "fp": 1000 - sick - tn, "fn": sick - tp, "tn": tn}
    return {cell: float(n) if n % 1 else int(n) for cell, n in counts.items()}


class Balance(Scene[dict[str, ConfusionMatrix]]):
    """A real test against one that always says no. `.value` is their tables, by name."""

    def __init__(
        self,
        prevalence: float = 0.5,
        *,
        positive: Hashable = "Cancer",
        negative: Hashable = "No cancer",
    ) -> None:
        self.like = replace(examples.cancer, positive=positive, negative=negative)
        label, self.found = f"Proportion actually {positive}", f"{positive} found"
        if positive == examples.cancer.positive:
            label, self.found = "Proportion with cancer", "Cancers found"
        super().__init__(Slider("share", label, prevalence, 0, 1, 0.01))

    def read(self, values: Values) -> dict[str, ConfusionMatrix]:
        share = values["share"]
        tests = {"Screening test": (share, 0.8, 0.9), "Always says no": (share, 0, 1)}
        return {name: replace(self.like, **thousand_people(x)) for name, x in tests.items()}

    def draw(self, values: Values, page: Page) -> str:
        models = self.read(values)
        rows: list[list[object]] = [["Classifier", self.found, "False alarms", "Accuracy"]]
        for name, cm in models.items():
            found = Cell("", f"{cm.tp} of {cm.tp + cm.fn}", f"{tinted('TP')};white-space:nowrap")
            alarms = Cell("", f"{cm.fp} of {cm.fp + cm.tn}", f"{tinted('FP')};white-space:nowrap")
            accuracy = Cell("", number(cm.accuracy) + bar(cm.accuracy), "width:14em")
            rows.append([name, found, alarms, accuracy])
        best = max(cm.accuracy for cm in models.values())
        first, *tied = (name for name, cm in models.items() if cm.accuracy == best)
        verdict = "The two are equally accurate." if tied else f"More accurate here: {first}."
        who = "patients" if self.like.positive == examples.cancer.positive else "cases"
        words = paragraph(f"1,000 simulated {who}, in whole numbers. {verdict}")
        return page.column("share") + page.message + grid(rows, "lrrl").html + words.html


class Population(Scene[ConfusionMatrix]):
    """1,000 people take a test, shown as icons and as a tree. `.value` is their table.

    `presets` gives a button for each {name: (prevalence, sensitivity, specificity)}.
    """

    def __init__(
        self,
        prevalence: float = 0.01,
        sensitivity: float = 0.9,
        specificity: float = 0.9,
        *,
        positive: Hashable = "Sick",
        negative: Hashable = "Healthy",
        presets: Mapping[str, Sequence[float]] | None = None,
    ) -> None:
        self.like = replace(examples.disease, positive=positive, negative=negative)
        self.token = uuid.uuid4().hex  # a pattern's name must be unique in the whole page
        start, presets = (prevalence, sensitivity, specificity), presets or {}
        for name, rates in presets.items():
            if np.shape(rates) != (len(RATES),) or not all(0 <= x <= 1 for x in rates):
                wanted = "(prevalence, sensitivity, specificity), each from 0 to 1"
                raise ValueError(f"The preset {name!r} must be {wanted}, not {rates!r}.")
        self.presets = {f"preset {x}": dict(zip(RATES, presets[x], strict=True)) for x in presets}
        super().__init__(
            *(Slider(name, name, x, 0, 1, 0.01) for name, x in zip(RATES, start, strict=True)),
            *(Button(f"preset {name}", str(name)) for name in presets),
        )

    def read(self, values: Values) -> ConfusionMatrix:
        return replace(self.like, **thousand_people([values[name] for name in RATES]))

    def draw(self, values: Values, page: Page) -> str:
        cm, rates = self.read(values), [values[name] for name in RATES]
        exact = counted(**thousand_people(rates, whole=False)) | {"N": 1000}
        worked_out = panels(*((23, worked(x, exact).html) for x in (Measures.ppv, Measures.npv)))
        note = "A simulated town."
        if exact != symbols(cm):
            note += " The marks are rounded to whole people; the tree and the measures are not."
        controls = page.row(*self.presets) + page.column(*RATES) + page.message
        pictures = panels((24, icon_array(cm, self.token, page.live)), (22, tree(exact, cm)))
        return controls + worked_out + pictures + paragraph(note).html


def icon_array(cm: ConfusionMatrix, token: str, live: bool) -> str:
    """One mark a person, in rows of 40. A browser draws a pattern faster than 1,000 shapes."""
    known, marks, end = symbols(cm), "", 0
    for cell, (_, outline) in PEOPLE.items():
        colour, name, start = themed(COLOURS[cell]), f"pt-{cell}-{token if live else ''}", end
        look = f"fill:{colour}" if "P" in cell else "fill:none;stroke-width:.7"
        marks += f'<pattern id="{name}" width="10" height="10" patternUnits="userSpaceOnUse">'
        marks += f'<path d="{outline}" style="stroke:{colour};{look}"/></pattern>'
        end += known[cell]
        (top, left), (bottom, right) = divmod(10 * start, 400), divmod(10 * end, 400)
        steps = f"M0,{10 * top + 10}H{left}v-10H400V{10 * bottom}H{right}v10H0z"
        marks += f'<path d="{steps}" fill="url(#{name})"/>'
    alt = f"{cm.total:,} people: " + ", ".join(f"{known[x]} {NAMES[x]}s" for x in PEOPLE)
    return image(marks, 400, 250, alt, "pt-people", live)


def tree(known: Mapping[str, float], names: ConfusionMatrix) -> str:
    def fork(people: float, who: object, *branches: str) -> str:
        return (
            '<div style="display:flex;align-items:center;margin:8px 0">'
            f'<div style="width:4.8em;overflow-wrap:anywhere"><b>{short(people)}</b><br> '
            f'{escape(who)}</div><div style="flex:1;border-left:2px solid {RULE};padding-left:8px">'
            f"{''.join(branches)}</div></div>"
        )

    def leaf(cell: str, result: str) -> str:
        return (
            f'<div style="margin:0.3em 0;padding:0.5em;border-radius:0.3em;{tinted(cell)}">'
            f"{PEOPLE[cell][0]} <b>{short(known[cell])}</b> test {result} ({cell})</div>"
        )

    def branch(who: object, flagged: str, cleared: str) -> str:
        leaves = leaf(flagged, "positive"), leaf(cleared, "negative")
        return fork(known[flagged] + known[cleared], who, *leaves)

    branches = branch(names.positive, "TP", "FN"), branch(names.negative, "FP", "TN")
    return fork(known["N"], "people", *branches)


class FBeta(Scene[float]):
    """Models on the precision-recall plane, ranked by F-beta. `.value` is beta."""

    def __init__(self, models: Mapping[str, ConfusionMatrix], beta: float = 1) -> None:
        self.models = by_name(models, ConfusionMatrix)
        super().__init__(Slider("beta", "Beta", beta, 0.001, 1000, 0.05, evenly(0.1, 5, 0.05)))

    def read(self, values: Values) -> float:
        return float(values["beta"])

    def draw(self, values: Values, page: Page) -> str:
        beta = self.read(values)
        scores = {name: cm.f_beta(beta) for name, cm in self.models.items()}
        rows = [["Model", "Precision", "Recall", f"F{short(beta)}"]] + [
            [name, number(cm.precision), number(cm.recall), number(scores[name])]
            for name, cm in self.models.items()
        ]
        best = max((f for f in scores.values() if not math.isnan(f)), default=math.nan)
        ahead = " and ".join(str(name) for name, f in scores.items() if f == best) or "none"
        words = paragraph(f"Best at β = {short(beta)}: {ahead}.").html
        words += paragraph("A dashed line joins points with the same F-beta.").html
        marks, table = "", grid(rows)
        for (name, cm), colour in zip(self.models.items(), cycle(MODELS)):
            marks = equal_f(scores[name], beta, colour) + marks
            nudge = (-0.7 if cm.recall > 0.4 else 0.7, -0.7 if cm.precision > 0.1 else 0.7)
            marks += PLANE.dot(cm.recall, cm.precision, colour)
            marks += PLANE.label(cm.recall, cm.precision, name, colour, nudge)
        picture = PLANE.figure(marks, f"Precision against recall. {table.text}", page.live)
        return page.column("beta") + page.message + panels((19, picture), (22, table.html + words))


def equal_f(f: float, beta: float, colour: str) -> str:
    """The points of the plane whose F-beta is `f`."""
    # F-beta is a weighted harmonic mean: 1/F = weight/recall + (1 - weight)/precision.
    weight = beta**2 / (1 + beta**2)
    spare = 1 / f - 1 if f > 0 else math.nan
    part = (1 - np.cos(np.linspace(0, math.pi, 60))) / 2
    recall, precision = (1 / (1 + spare * x) for x in (part / weight, (1 - part) / (1 - weight)))
    return PLANE.line(recall, precision, colour, dashed=True)
