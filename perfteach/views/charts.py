"""A model's scores as shapes: its ROC curve, its bins, and the axis of its threshold."""

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR, Context
from typing import Any

import numpy as np

from perfteach._core.columns import Columns, Floats
from perfteach.measures import ConfusionMatrix, Scores
from perfteach.measures.ranking import roc_curve
from perfteach.views.canvas import Axis, Canvas, evenly
from perfteach.views.colours import GREEN, INK, RULE
from perfteach.views.reports import why_no_auc
from perfteach.views.wording import short, threshold_words

FPR, TPR = "False positive rate (1 − specificity)", "True positive rate (sensitivity)"
ROC = Canvas(Axis(FPR), Axis(TPR))
DIAGONAL = ROC.line([0, 1], [0, 1], RULE, dashed=True)


def outline(model: Scores) -> Columns:
    """Enough rows of the ROC table to draw it to within a pixel, however many cases there are."""
    spread = [side[:: len(side) // 1000 + 1] for side in model.by_class]
    # The highest scores all stay: precision swings widely among the first few cases.
    highest = [side[-100:] for side in model.by_class]
    return roc_curve(*model.by_class, np.concatenate(spread + highest))


def point_words(cm: ConfusionMatrix) -> str:
    return f"FPR {short(cm.false_positive_rate)}, TPR {short(cm.sensitivity)}"


def auc_words(model: Scores) -> str:
    if why := why_no_auc(model):
        return f"AUC undefined: {why}"
    return f"AUC {short(model.auc)}" + (" (hard labels)" if model.hard_labels else "")


def roc_marks(model: Scores) -> str:
    """The curve, its area, and the size of that area."""
    if math.isnan(model.auc):
        return DIAGONAL
    roc = outline(model)
    words = ROC.label(1, 0, auc_words(model), GREEN, (-0.6, 1.2))
    return DIAGONAL + ROC.line(roc.fpr, roc.tpr, GREEN, shaded=True) + words


def roc_point(cm: ConfusionMatrix, colour: str = INK) -> str:
    return ROC.dot(cm.false_positive_rate, cm.sensitivity, colour)


def score_range(model: Scores) -> tuple[float, float, float]:
    """Round ends for a threshold and a step. The upper end lies above every score."""
    low, high = float(model.score.min()), float(model.score.max())
    if low >= 0 and high <= 1 and high - low > 0.2:
        return 0, 1 if high < 1 else 1.01, 0.01
    span = max(high - low or abs(high) or 1, abs(high) * 1e-12)  # a step must outlast rounding
    digits = 2 - math.floor(math.log10(2 * span))
    step = 10.0**-digits
    return round(round(low, digits) - step, digits), round(round(high, digits) + step, digits), step


def histograms(model: Scores, stops: Sequence[float]) -> tuple[Floats, Floats, Floats]:
    """The outlines of each class's proportions in about 25 bins: x, y up, and y down."""
    edges = np.array([*stops[: -1 : 5 * max(1, round(len(stops) / 150))], stops[-1]])
    up, down = (np.diff(x.searchsorted(edges)) / max(len(x), 1) for x in model.by_class)
    return edges.repeat(2), np.pad(up.repeat(2), 1), -np.pad(down.repeat(2), 1)


class Ruler:
    """Round thresholds, set out evenly. Where one step would pass a crowd, the axis is stretched.

    With 0.5% positives, nearly every score can lie within the first hundredth of the range.
    """

    def __init__(self, model: Scores) -> None:
        self.low, self.high, self.step = low, high, step = score_range(model)
        self.stops = evenly(low, high, step)
        self.middle = self.stops[(len(self.stops) - 1) // 2]
        roc = outline(model)
        scores, flagged = roc.thresholds[:0:-1], (roc.tp + roc.fp)[:0:-1]
        crowd = np.diff(scores.searchsorted(self.stops)).max()
        self.stretched = bool(crowd > max(0.15 * len(scores), 50))
        if self.stretched:
            # A third of the axis goes to the score, a third to the proportion flagged, and a third
            # to the logarithm of the number flagged, which opens up the first few false alarms.
            along = (scores - low) / (high - low) + (1 - flagged / model.total)
            along += 1 - np.log1p(flagged) / math.log1p(model.total)
            even = np.interp(np.linspace(0, 3, 201), [0, *along, 3], [low, *scores, high])
            digits = -np.floor(np.log10(np.maximum(np.gradient(even), math.ulp(0)))).astype(int)
            near = map(round, even, digits.tolist())
            self.stops = sorted({low, high, *(float(x) for x in near if low < x < high)})
        self.places = np.linspace(low, high, len(self.stops))

    def place(self, thresholds: Any) -> Floats:
        """Where thresholds lie on the axis."""
        return np.atleast_1d(np.interp(thresholds, self.stops, self.places))

    def stop_at(self, place: float) -> float:
        return self.stops[int(np.abs(self.places - place).argmin())]

    def axis(self, title: str) -> Axis:
        if not self.stretched:
            return Axis(title, self.low, self.high)
        rough = (f"{self.stop_at(x):.2g}" for x in np.linspace(self.low, self.high, 9)[1::2])
        ticks = {self.place(float(x))[0]: x for x in rough if self.low <= float(x) <= self.high}
        return Axis(f"{title} (stretched where scores are dense)", self.low, self.high, ticks)


def short_threshold(model: Scores, threshold: float) -> str:
    """Four figures, or as many more as it takes for the threshold to give the same table."""
    cut = (float(Context(n, ROUND_FLOOR).create_decimal(str(threshold))) for n in range(4, 17))
    below = (side[: side.searchsorted(threshold)] for side in model.by_class)
    highest = max((side[-1] for side in below if len(side)), default=-math.inf)
    return threshold_words(next((x for x in cut if x > highest), threshold))
