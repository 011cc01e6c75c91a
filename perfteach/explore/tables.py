"""Explorers in which the student types the counts."""

from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w

from perfteach import examples
from perfteach.explore.base import Explorer
from perfteach.explore.controls import WIDE_LABEL, Grid, at_most, button, count_box, in_grid
from perfteach.measures import MEASURES, ConfusionMatrix, MulticlassMatrix
from perfteach.measures.checks import count
from perfteach.measures.measure import find_measure
from perfteach.views import count_scenes as scenes
from perfteach.views.formulas import each_measure, explain, lights
from perfteach.views.pictures import Paint
from perfteach.views.reports import binary_printout
from perfteach.views.tables import LAYOUTS, NAMES, ROOMY, matrix_table, multiclass_table

PRESETS = {
    "Cars": examples.cars,
    "Disease": examples.disease,
    "Yes/no": examples.yes_no,
    "Cancer": examples.cancer,
}


class FourBoxes:
    """TP, FP, FN and TN, each in its place in the table."""

    def __init__(self, cm: ConfusionMatrix, width: str = "150px") -> None:
        self.start = cm
        self.boxes = {cell: count_box(cell, getattr(cm, cell.lower())) for cell in NAMES}
        self.grid = Grid(self.places("predicted"), 4, ["minmax(80px, auto)", width, width, "auto"])

    def places(self, rows: str) -> dict[tuple[int, int], Any]:
        return {
            (i, j): self.boxes[cell]
            for i, line in enumerate(LAYOUTS[rows], 1)
            for j, cell in enumerate(line, 1)
        }

    def read(self) -> ConfusionMatrix:
        typed: dict[str, Any] = {x.lower(): count(x, box.value) for x, box in self.boxes.items()}
        return replace(self.start, **typed)


def counts(cm: ConfusionMatrix = examples.cars) -> Explorer[ConfusionMatrix]:
    """Type the four counts, and see every measure follow. `.value` is the table."""
    four = FourBoxes(cm)
    names = [
        w.Text(str(name), description=f"{side} class", style=WIDE_LABEL, layout={"width": "240px"})
        for side, name in (("Positive", cm.positive), ("Negative", cm.negative))
    ]
    flip = w.Checkbox(description="scikit-learn's layout", indent=False, layout={"width": "auto"})
    given = {str(name): name for name in (cm.positive, cm.negative)}  # a class 1 stays a number

    def rows() -> str:
        return "actual" if flip.value else "predicted"

    def read() -> ConfusionMatrix:
        positive, negative = (given.get(name.value, name.value) for name in names)
        return replace(four.read(), positive=positive, negative=negative)

    def draw(cm: ConfusionMatrix, _: Paint) -> str:
        return in_grid(matrix_table(cm, rows()).html, below=scenes.tiles(cm))

    controls = [*four.boxes.values(), *names]

    def load(cm: ConfusionMatrix) -> None:
        values = [cm.tp, cm.fp, cm.fn, cm.tn, cm.positive, cm.negative]
        explorer.set(dict(zip(controls, values, strict=True)))

    def swap() -> None:  # box by box, so that it also works while one holds a bad value
        others = [*reversed(four.boxes.values()), *reversed(names)]
        explorer.set({a: b.value for a, b in zip(controls, others, strict=True)})

    flip.observe(lambda _: four.grid.place(four.places(rows())), "value")
    presets = [button(name, partial(load, preset)) for name, preset in PRESETS.items()]
    top = [
        w.HBox([w.Label("Examples"), *presets, flip]),
        w.HBox([*names, button("Swap classes", swap)]),
    ]
    explorer = Explorer(top, read, draw, grid=four.grid)
    return explorer


def formula(
    cm: ConfusionMatrix = examples.yes_no, measure: str = "sensitivity"
) -> Explorer[ConfusionMatrix]:
    """Pick a measure: its cells light up and its formula fills. `.value` is the table."""
    four, first = FourBoxes(cm), find_measure(measure)
    options = [(m.name, m.key) for m in each_measure() if "p_value" not in m.key or m is first]
    picked = w.Dropdown(options=options, value=first.key, description="Measure")

    def draw(cm: ConfusionMatrix, _: Paint) -> str:
        table = matrix_table(cm, lights=lights(MEASURES[picked.value]))
        return in_grid(table.html, below=explain(cm, picked.value).html)

    return Explorer([picked], four.read, draw, grid=four.grid)


def chance(cm: ConfusionMatrix = examples.cars) -> Explorer[ConfusionMatrix]:
    """The observed table beside the one that chance would give. `.value` is the observed one."""
    four = FourBoxes(cm, width="120px")

    def draw(cm: ConfusionMatrix, _: Paint) -> str:
        table = matrix_table(cm, corner="Observed").html
        return in_grid(table, scenes.chance_table(cm), scenes.kappa_ruler(cm))

    return Explorer([], four.read, draw, grid=four.grid)


def report(cm: ConfusionMatrix = examples.cars) -> Explorer[ConfusionMatrix]:
    """The whole printout, live, with what each line asks. `.value` is the table."""
    four = FourBoxes(cm)

    def draw(cm: ConfusionMatrix, _: Paint) -> str:
        return in_grid(matrix_table(cm).html, below=binary_printout(cm).html)

    return Explorer([], four.read, draw, grid=four.grid)


def classes(
    matrix: MulticlassMatrix = examples.penguins, ordered: bool = False
) -> Explorer[MulticlassMatrix]:
    """Type the counts of a k by k table, for up to 8 classes. `.value` is the table.

    Say `ordered=True` if the classes are grades on a scale, to see weighted kappa too.
    """
    k = len(matrix.labels)
    at_most(ROOMY, "classes", k)
    boxes = {
        (i, j): count_box(f"Row {i}, column {j}", n).add_class("pt-unseen-label")
        for i, line in enumerate(matrix.counts, 1)
        for j, n in enumerate(line, 1)
    }

    def read() -> MulticlassMatrix:
        typed = [count(box.description, box.value) for box in boxes.values()]
        lines = [typed[start : start + k] for start in range(0, k * k, k)]
        return MulticlassMatrix(lines, matrix.labels, rows="predicted")

    def draw(matrix: MulticlassMatrix, _: Paint) -> str:
        return in_grid(multiclass_table(matrix).html, below=scenes.many_classes(matrix, ordered))

    return Explorer(
        [], read, draw, grid=Grid(boxes, k + 2, ["auto", *["minmax(70px, 120px)"] * k, "auto"])
    )
