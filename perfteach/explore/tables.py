"""Explorers in which the student types the counts."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from perfteach import examples
from perfteach._core.checks import by_name, kind
from perfteach._core.formula import ratio
from perfteach._core.measure import symbols
from perfteach.explore import cases
from perfteach.explore.controls import Button, Control, Count, Select, Text, Tick
from perfteach.explore.scene import Page, Scene, Values, at_most
from perfteach.measures import MEASURES, ConfusionMatrix, MulticlassMatrix
from perfteach.measures.definitions import Measures, find_measure
from perfteach.views.colours import tinted
from perfteach.views.formulas import explain, lights, worked
from perfteach.views.markup import Cell, bar, grid, panels, paragraph
from perfteach.views.reports import caret_lines, class_by_class, printout
from perfteach.views.tables import NAMES, ROOMY, matrix_table, multiclass_table, tiles
from perfteach.views.wording import number

Presets = Mapping[str, ConfusionMatrix] | None
PRESETS = {
    "Cars": examples.cars,
    "Disease": examples.disease,
    "Yes/no": examples.yes_no,
    "Cancer": examples.cancer,
}
# Every measure once, but not the tests, which lesson 7 introduces.
EVERY = [key for key, measure in MEASURES.items() if key == measure.key and "p_value" not in key]
WIDE = {cell: (NAMES[cell], f"{tinted(cell)};width:15em") for cell in NAMES}  # for five cars


def settings(cm: ConfusionMatrix) -> Values:
    names = {"positive": cm.positive, "negative": cm.negative}
    return {cell: symbols(cm)[cell] for cell in NAMES} | names


class FourCounts(Scene[ConfusionMatrix]):
    """TP, FP, FN and TN, each typed in its place in the table."""

    more: Sequence[Control] = ()  # an explorer's other controls

    def __init__(self, cm: ConfusionMatrix = examples.cars, *, presets: Presets = None) -> None:
        kind(self.name, cm, ConfusionMatrix)
        presets = by_name(presets, ConfusionMatrix) if presets else {}
        self.presets = {f"preset {name}": settings(table) for name, table in presets.items()}
        # A box holds text, but a class that was given as the number 1 stays a number.
        tables = [*presets.values(), cm]
        self.classes = {str(name): name for x in tables for name in (x.negative, x.positive)}
        super().__init__(
            *(Count(cell, cell, symbols(cm)[cell]) for cell in NAMES),
            Text("positive", "Positive class", str(cm.positive)),
            Text("negative", "Negative class", str(cm.negative)),
            *(Button(f"preset {name}", str(name)) for name in presets),
            *self.more,
        )

    def read(self, values: Values) -> ConfusionMatrix:
        names = {side: values[side] for side in ("positive", "negative")}
        if not all(name.strip() for name in names.values()) or len(set(names.values())) < 2:
            raise ValueError("Give each class a name of its own.")
        given: dict[str, Any] = {side: self.classes.get(name, name) for side, name in names.items()}
        return ConfusionMatrix(**{cell.lower(): values[cell] for cell in NAMES}, **given)

    def table(self, cm: ConfusionMatrix, page: Page, **options: Any) -> str:
        boxes = {cell: page.control(cell) for cell in NAMES}
        return matrix_table(cm, faces=boxes, **options).html + page.message


class Counts(FourCounts):
    """Type the four counts or move a case, and see the measures follow. `.value` is the table.

    `measures` names those to show at first. `presets` gives a button for each table, by name.
    """

    def __init__(
        self,
        cm: ConfusionMatrix = examples.cars,
        *,
        measures: Sequence[str] | None = None,
        presets: Presets = PRESETS,
    ) -> None:
        measures = [measures] if isinstance(measures, str) else measures
        self.few = None if measures is None else [find_measure(x).key for x in measures]
        self.more = [
            Button("swap", "Swap classes"),
            Tick("layout", "scikit-learn's layout"),
            Tick("every", "Show every measure", measures is None),
        ]
        super().__init__(cm, presets=presets)

    def move(self, name: str, text: str) -> None:
        if name == "swap":  # box by box, so that it also works while one holds a bad value
            pairs = [("TP", "TN"), ("FP", "FN"), ("positive", "negative")]
            self.put({a: self.typed[b] for pair in pairs for a, b in (pair, pair[::-1])})
        elif name.startswith("move "):
            with suppress(ValueError):  # while a box holds a bad value, no case is on show
                counts, other = self.values, cases.OTHER_PREDICTION[cell := name[-2:]]
                moved = min(cases.per_mark(self.value), counts[cell])
                self.put({cell: counts[cell] - moved, other: counts[other] + moved})
                self.focus = f"move {other}"
        else:
            super().move(name, text)

    def draw(self, values: Values, page: Page) -> str:
        cm = self.read(values)
        faces = {cell: page.control(cell) + cases.marks(cm, cell, page.live) for cell in NAMES}
        table = matrix_table(cm, "actual" if values["layout"] else "predicted", WIDE, faces=faces)
        few, every = ([], EVERY) if values["every"] else (self.few or [], [])
        names = page.row("positive", "negative") if page.live else ""
        ticks = page.row("swap", "layout", *["every"] * (self.few is not None))
        moved = table.html + page.message + cases.caption(cm, page.live)
        beside = tiles(cm, few) + ticks + tiles(cm, every) + names
        return page.row(*self.presets) + panels((41, moved), (27, beside))


class Formula(FourCounts):
    """Pick a measure: its cells light up and its formula fills. `.value` is the table."""

    def __init__(
        self,
        cm: ConfusionMatrix = examples.yes_no,
        measure: str = "sensitivity",
        *,
        presets: Presets = None,
    ) -> None:
        first = find_measure(measure).key
        options = {key: find_measure(key).name for key in [*EVERY, first]}
        self.more = [Select("measure", "Measure", options, first)]
        super().__init__(cm, presets=presets)

    def draw(self, values: Values, page: Page) -> str:
        cm, key = self.read(values), values["measure"]
        table = self.table(cm, page, lights=lights(find_measure(key)))
        return page.row("measure", *self.presets) + panels((29, table), (32, explain(cm, key).html))


class Chance(FourCounts):
    """The observed table beside the one that chance would give. `.value` is the observed one."""

    def draw(self, values: Values, page: Page) -> str:
        cm = self.read(values)
        # What each cell would hold, on average, if the predictions were dealt out at random.
        totals = product((cm.tp + cm.fp, cm.fn + cm.tn), (cm.tp + cm.fn, cm.fp + cm.tn))
        expected = [ratio(row * column, cm.total or 1) for row, column in totals]
        dealt = matrix_table(cm, counts=dict(zip(NAMES, expected, strict=True)), corner="By chance")
        tables = panels((23, self.table(cm, page, corner="Observed")), (23, dealt.html))
        kappa = worked(Measures.kappa, symbols(cm)).html + tiles(cm, ["mcc"])
        return page.row(*self.presets) + tables + panels((23, kappa_ruler(cm)), (23, kappa))


def kappa_ruler(cm: ConfusionMatrix) -> str:
    """Stretches of the way from 0 to perfect accuracy. Kappa is the third, divided by the last."""
    luck, accuracy = cm.expected_accuracy, cm.accuracy
    stretches = {
        "Accuracy": (0.0, accuracy),
        "Expected accuracy": (0.0, luck),
        "Gain over chance": (luck, accuracy),
        "Largest possible gain": (luck, 1.0),
    }
    rows: list[list[object]] = [["", "Value", "From 0 to 1"]]
    for name, (start, end) in stretches.items():
        stretch = bar(max(start, end), start=min(start, end)) if cm.total else ""
        rows.append([name, number(end - start), Cell("", stretch, "width:8em")])
    return grid(rows, "lrl").html


class Report(FourCounts):
    """The whole printout, live, with what each line asks. `.value` is the table."""

    def draw(self, values: Values, page: Page) -> str:
        cm = self.read(values)
        lines = f'<div class="pt-lines">{printout(*caret_lines(cm)).html}</div>'
        return page.row(*self.presets) + panels((27, self.table(cm, page)), (38, lines))


class Classes(Scene[MulticlassMatrix]):
    """Type the counts of a k by k table, for up to 8 classes. `.value` is the table.

    Say `ordered=True` if the classes are grades on a scale, to see weighted kappa too.
    """

    def __init__(self, matrix: MulticlassMatrix = examples.penguins, ordered: bool = False) -> None:
        kind(self.name, matrix, MulticlassMatrix)
        at_most(ROOMY, "classes", len(matrix.labels))
        self.labels, self.ordered = matrix.labels, ordered
        places, boxes = range(len(self.labels)), []
        self.places = [[f"{i},{j}" for j in places] for i in places]
        for i, j in product(places, places):
            label = f"Predicted {self.labels[i]}, actual {self.labels[j]}"
            boxes.append(Count(self.places[i][j], label, matrix.counts[i][j], unseen=True))
        super().__init__(*boxes)

    def read(self, values: Values) -> MulticlassMatrix:
        counts = [[values[name] for name in line] for line in self.places]
        return MulticlassMatrix(counts, self.labels, rows="predicted")

    def draw(self, values: Values, page: Page) -> str:
        matrix = self.read(values)
        table = multiclass_table(matrix, [[page.control(x) for x in line] for line in self.places])
        whole = {"Accuracy": matrix.accuracy, "Kappa": matrix.kappa}
        for weights in ("linear", "quadratic") if self.ordered else ():
            whole[f"Kappa, {weights} weights"] = matrix.weighted_kappa(weights)
        rows = [["Whole table", "Value"], *([name, number(x)] for name, x in whole.items())]
        why = Measures.kappa.zero if matrix.total else "the table is empty"
        note = paragraph(f"Kappa is undefined: {why}.").html if math.isnan(matrix.kappa) else ""
        each = class_by_class(matrix, {"Precision": "ppv", "Recall": "sensitivity", "F1": "f1"})
        typed = 8 + 5 * len(self.labels), table.html + page.message
        return panels(typed, (23, each.html + grid(rows).html + note))
