"""Two models on the same cases: could the difference between them be luck?

A difference is the first model's value minus its rival's, and a p-value is two-sided.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from perfteach._core import checks
from perfteach._core.columns import Labels, paired, require_same_cases
from perfteach._core.formula import ratio
from perfteach._core.labels import require_known_classes
from perfteach._core.resampling import Interval
from perfteach.measures.inference import NO_WIDTH, around, mcnemar, two_sided_p
from perfteach.measures.ranking import placements, standard_error
from perfteach.measures.scores import Scores


@dataclass(frozen=True)
class AucComparison:
    """DeLong's paired test of two AUCs."""

    difference: float
    standard_error: float
    p_value: float
    note: str = field(repr=False)  # a caution, or ""

    def interval(self, level: float = 0.95) -> Interval:
        """The true differences that fit these cases."""
        return Interval(around(self.difference, self.standard_error, level), self.note)


def compare_auc(model: Scores, rival: Scores) -> AucComparison:
    """DeLong's paired test: could two models' AUCs on the same cases differ by luck alone?"""
    for each in (model, rival):
        checks.kind("compare_auc", each, Scores)
    require_same_cases(model.is_positive, rival.is_positive)
    ours, theirs = (
        placements(m.score[m.is_positive], m.score[~m.is_positive]) for m in (model, rival)
    )
    error = standard_error(ours - theirs, int(model.is_positive.sum()))
    difference = model.auc - rival.auc
    # Two models that rank every pair alike show no difference at all; R's pROC also gives 1.
    z = 0.0 if difference == error == 0 else ratio(abs(difference), error)
    note = "DeLong's test needs two cases of each class." if math.isnan(error) else ""
    if error == 0:
        note = NO_WIDTH + "in this sample, the gap between the models is the same for every case."
    return AucComparison(difference, error, two_sided_p(z), note)


@dataclass(frozen=True, kw_only=True)
class AccuracyComparison:
    """McNemar's paired test. Only the cases that one model alone got right can tell them apart."""

    difference: float = field(init=False)
    p_value: float = field(init=False)
    only_model: int
    only_rival: int
    total: int

    def __post_init__(self) -> None:
        won, lost = self.only_model, self.only_rival
        vars(self).update(difference=(won - lost) / self.total, p_value=mcnemar(won, lost))

    @property
    def note(self) -> str:
        """A caution, or ""."""
        same = "The models are right on exactly the same cases, so there is nothing to test."
        return "" if self.only_model or self.only_rival else same

    def interval(self, level: float = 0.95) -> Interval:
        """Agresti and Min's interval: half a case is added to each of the four outcomes."""
        won, lost, n = self.only_model + 0.5, self.only_rival + 0.5, self.total + 2
        error = math.sqrt(won + lost - (won - lost) ** 2 / n) / n
        return Interval(around((won - lost) / n, error, level), self.note)


def compare_accuracy(actual: Labels, predicted: Labels, rival: Labels) -> AccuracyComparison:
    """McNemar's paired test: could two models' accuracies on the same cases differ by luck?"""
    right = []
    for name, given in {"predicted": predicted, "rival": rival}.items():
        actual, guess = paired(actual, name, given)
        require_known_classes(actual, name, guess)
        right.append(guess == actual)
    ours, theirs = right
    only_model, only_rival = int(np.sum(ours & ~theirs)), int(np.sum(theirs & ~ours))
    return AccuracyComparison(only_model=only_model, only_rival=only_rival, total=len(ours))
