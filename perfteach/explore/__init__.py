"""The explorers: controls wired to views. Each has a `.value` for the next cell to use."""

from perfteach.explore.experiments import balance, f_beta, more_cars, population, shuffle
from perfteach.explore.scores import (
    compare,
    costs,
    pairs,
    probabilities,
    roc_steps,
    separation,
    threshold,
)
from perfteach.explore.tables import chance, classes, counts, formula, report
from perfteach.explore.upload import upload

__all__ = [
    "balance",
    "chance",
    "classes",
    "compare",
    "costs",
    "counts",
    "f_beta",
    "formula",
    "more_cars",
    "pairs",
    "population",
    "probabilities",
    "report",
    "roc_steps",
    "separation",
    "shuffle",
    "threshold",
    "upload",
]
