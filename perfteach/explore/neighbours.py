"""A model of the tumours, scored on the cases that it was trained on and on the others."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from perfteach import examples
from perfteach._core.columns import Column, Floats
from perfteach.explore.controls import Button, Count, Slider
from perfteach.explore.scene import Page, Scene, Values
from perfteach.measures import ConfusionMatrix
from perfteach.views.canvas import Axis, Canvas
from perfteach.views.colours import COLOURS, MODELS
from perfteach.views.markup import panels, paragraph
from perfteach.views.wording import decimals

KS = [1, 3, 5, 7, 11, 15, 21, 31, 45, 61, 101, 131, 161, 191, 251]  # odd, so no vote is tied
ACROSS, UP = np.linspace(6, 29, 70), np.linspace(9, 40, 56)  # the edges of the map's squares
NEW, SEEN = MODELS[:2]
MAP = Canvas(Axis("Radius", ACROSS[0], ACROSS[-1]), Axis("Texture", UP[0], UP[-1]), 0.75)
K_TICKS = {math.log(k): str(k) for k in (1, 3, 11, 31, 101, 251)}
K_AXIS = Axis("k (flexible on the left, rigid on the right)", 0, math.log(KS[-1]), K_TICKS)
BY_K = Canvas(K_AXIS, Axis("Accuracy", 0.5, 1), 0.75)

TUMOURS = examples.load("breast_cancer")
FEATURES = np.column_stack([TUMOURS["mean_radius"], TUMOURS["mean_texture"]])
MALIGNANT, FIRST_HALF = TUMOURS["diagnosis"] == "malignant", TUMOURS["half"] == "first"
DOTS = MAP.dots(FEATURES[~MALIGNANT, 0], FEATURES[~MALIGNANT, 1], COLOURS["TN"], 1.1)
DOTS += MAP.dots(FEATURES[MALIGNANT, 0], FEATURES[MALIGNANT, 1], COLOURS["TP"], 1.3, square=True)
DOTS += MAP.label(ACROSS[0], UP[-1], "● Benign", COLOURS["TN"], (0.3, -0.8))
DOTS += MAP.label(ACROSS[-1], UP[-1], "■ Malignant", COLOURS["TP"], (-0.3, -0.8))


@lru_cache(2)
def fit(split: int) -> list[Column]:
    """Which tumours are trained on, and each k's predictions for the tumours and for the map.

    The predictions have a column for each k from 1. Split 1 is the lesson's; others are random.
    """
    trained = FIRST_HALF if split == 1 else np.random.default_rng(split).permutation(FIRST_HALF)
    x, actual = FEATURES[trained], MALIGNANT[trained]
    middles = np.meshgrid(*((edges[1:] + edges[:-1]) / 2 for edges in (ACROSS, UP)))
    new = np.vstack([FEATURES, np.reshape(middles, (2, -1)).T])
    distance = sum(((new[:, [j]] - x[:, j]) / x[:, j].std()) ** 2 for j in (0, 1))
    votes = actual[np.argsort(distance, axis=1)].cumsum(axis=1)
    return [trained, *np.split(2 * votes > np.arange(1, len(x) + 1), [len(FEATURES)])]


@lru_cache(2)
def curves(split: int) -> str:
    trained, predicted, _ = fit(split)
    right = predicted[:, np.subtract(KS, 1)] == MALIGNANT[:, None]
    seen, new = right[trained].mean(axis=0), right[~trained].mean(axis=0)
    marks = BY_K.line(np.log(KS), seen, SEEN, dashed=True) + BY_K.line(np.log(KS), new, NEW)
    marks += BY_K.label(math.log(2), 1, "Training set", SEEN, (0.1, -0.5))
    return marks + BY_K.label(0, new[0], "Test set", NEW, (0.4, -1))


class Flexibility(Scene[dict[str, ConfusionMatrix]]):
    """The k nearest tumours vote. `.value` is the tables for "training" and "test"."""

    def __init__(self, k: int = 1) -> None:
        slider = Slider("k", "Neighbours, k", k, 1, KS[-1], 2, KS)
        again = Button("again", "Split again", adds={"split": 1})
        super().__init__(slider, Count("split", "Split", 1), again)

    def read(self, values: Values) -> dict[str, ConfusionMatrix]:
        if values["k"] % 1:
            raise ValueError(f"k is {values['k']:g}, but must be a whole number of neighbours.")
        trained, predicted, _ = fit(values["split"])
        said = predicted[:, int(values["k"]) - 1]

        def table(rows: Column) -> ConfusionMatrix:
            counted = ConfusionMatrix.from_labels(MALIGNANT[rows], said[rows])
            return replace(counted, positive="malignant", negative="benign")

        return {"training": table(trained), "test": table(~trained)}

    def draw(self, values: Values, page: Page) -> str:
        training, test = self.read(values).values()
        k, (*_, squares) = int(values["k"]), fit(values["split"])
        scores = curves(values["split"]) + BY_K.dot(math.log(k), training.accuracy, SEEN)
        scores += BY_K.dot(math.log(k), test.accuracy, NEW)
        words = (
            f"With k = {k} on split {values['split']}, accuracy is "
            f"{decimals(training.accuracy, 3)} on the {training.total} tumours that the model was "
            f"trained on, and {decimals(test.accuracy, 3)} on the other {test.total}."
        )
        key = "The map shows all the tumours. In its shaded part the model says malignant."
        regions = MAP.area(*shaded(squares[:, k - 1]), COLOURS["TP"], 0.2)
        by_k = BY_K.figure(scores, f"Accuracy against k. {words}", page.live)
        pictures = panels((22, MAP.figure(regions + DOTS, key, page.live)), (22, by_k))
        return page.row("k", "again") + page.message + paragraph(words).html + pictures


def shaded(squares: Column) -> tuple[Floats, Floats]:
    """One outline round all the flagged squares. Between them it doubles back on itself."""
    rows, ends = np.diff(squares.reshape(len(UP) - 1, -1), prepend=False, append=False).nonzero()
    row, start, stop = rows[::2], ends[::2], ends[1::2]  # of each run of flagged squares
    across = np.array([0 * start, start, start, stop, stop, 0 * start])
    up = np.array([row, row, row + 1, row + 1, row, row])
    return ACROSS[across.T.ravel()], UP[up.T.ravel()]
