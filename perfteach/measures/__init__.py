"""Counts, scores and every measure. Start reading at definitions.py."""

from perfteach.measures.matrix import ConfusionMatrix
from perfteach.measures.measure import MEASURES, Measure
from perfteach.measures.multiclass import MulticlassMatrix, multiclass_log_loss
from perfteach.measures.ranking import compare_auc
from perfteach.measures.scores import Scores

__all__ = [
    "MEASURES",
    "ConfusionMatrix",
    "Measure",
    "MulticlassMatrix",
    "Scores",
    "compare_auc",
    "multiclass_log_loss",
]
