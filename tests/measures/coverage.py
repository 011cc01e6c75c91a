"""How often each 95% interval holds the true value: `python -m tests.measures.coverage`.

It prints the table in docs/intervals.md, in a few minutes.
"""

from statistics import NormalDist

import numpy as np

import perfteach as pt
from perfteach import compare_accuracy

BALANCED = pt.ConfusionMatrix(tp=40, fp=10, fn=10, tn=40)
RARE = pt.ConfusionMatrix(tp=45, fp=50, fn=5, tn=900)
GRADES = pt.MulticlassMatrix([[40, 6, 2], [7, 20, 3], [3, 4, 15]], list("abc"), rows="predicted")
SIZES = [20, 100, 1000]


def sample(counts, n, rng):
    return rng.multinomial(n, np.ravel(counts) / np.sum(counts))


def table(truth, measure, method="bootstrap"):
    def draw(n, rng):
        tp, fp, fn, tn = sample([truth.tp, truth.fp, truth.fn, truth.tn], n, rng)
        cm = pt.ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
        return cm.interval(measure, method=method, warn=False)

    return draw, getattr(truth, measure)


def macro_f1(n, rng):
    counts = sample(GRADES.counts, n, rng).reshape(3, 3)
    matrix = pt.MulticlassMatrix(counts, GRADES.labels, rows="predicted")
    return matrix.interval("f1", method="bootstrap", how="macro", warn=False)


def bells(n, rng, auc):
    """Calibrated probabilities from two normal classes of equal size."""
    gap, actual = 2**0.5 * NormalDist().inv_cdf(auc), rng.random(n) < 0.5
    return pt.Scores(actual, 1 / (1 + np.exp(-gap * rng.normal(gap * (actual - 0.5)))))


def scores(auc, measure, method="bootstrap"):
    population = bells(2_000_000, np.random.default_rng(0), auc)
    truth = auc if measure == "auc" else getattr(population, measure)
    return lambda n, rng: bells(n, rng, auc).interval(measure, method=method, warn=False), truth


def accuracy_gap(n, rng):
    ours, theirs = np.array([[1, 1], [1, 0], [0, 1], [0, 0]])[rng.choice(4, n, p=PAIRED)].T
    return compare_accuracy(np.ones(n, int), ours, theirs).interval()


PAIRED = [0.75, 0.1, 0.05, 0.1]


def coverage(draw, truth, n, trials):
    """An undefined interval counts as a miss."""
    rng = np.random.default_rng(n)
    return np.mean([low <= truth <= high for low, high in (draw(n, rng) for _ in range(trials))])


def rows():
    yield "Accuracy 0.8, exact", *table(BALANCED, "accuracy", "exact"), 2000
    yield "Accuracy 0.8", *table(BALANCED, "accuracy"), 2000
    yield "Kappa 0.6", *table(BALANCED, "kappa"), 2000
    yield "F1 0.8", *table(BALANCED, "f1"), 2000
    yield "Sensitivity 0.9, 5% positives", *table(RARE, "sensitivity"), 2000
    yield "Kappa 0.59, 5% positives", *table(RARE, "kappa"), 2000
    yield "Macro F1 0.73, three classes", macro_f1, GRADES.average("f1", "macro"), 2000
    yield "Gap in accuracy 0.05, Agresti and Min", accuracy_gap, PAIRED[1] - PAIRED[2], 2000
    yield "AUC 0.8, DeLong", *scores(0.8, "auc", "delong"), 2000
    yield "AUC 0.97, DeLong", *scores(0.97, "auc", "delong"), 2000
    yield "AUC 0.8", *scores(0.8, "auc"), 400
    yield "Log loss 0.54", *scores(0.8, "log_loss"), 400


if __name__ == "__main__":
    for name, draw, truth, trials in rows():
        shares = " | ".join(f"{coverage(draw, truth, n, trials):.0%}" for n in SIZES)
        print(f"| {name} | {shares} |", flush=True)
