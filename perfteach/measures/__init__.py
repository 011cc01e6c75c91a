"""Every measure, written as the lessons teach it.

    definitions.py   two-class tables: accuracy, sensitivity, kappa ...   lessons 2 to 7
    inference.py     confidence intervals, p-values, the bootstrap        lessons 7 and 13
    ranking.py       the ROC curve, AUC, average precision                lessons 8 and 9
    comparison.py    two models on the same cases                         lessons 9 and 13
    forecasts.py     log loss, the Brier score, calibration               lesson 10
    agreement.py     tables of many classes                               lesson 11
    thresholds.py    the best threshold for an aim                        lesson 12

matrix.py, scores.py, multiclass.py and probabilities.py hold the classes that offer them.
Three definitions would be slow: `auc`, `binomial_tail` and `exact_interval`. The classes call the
function of the same name in _core/fast.py, and a test checks that the two agree.
"""

from perfteach._core.measure import Measure as Measure
from perfteach.measures.definitions import MEASURES as MEASURES
from perfteach.measures.matrix import ConfusionMatrix as ConfusionMatrix
from perfteach.measures.multiclass import MulticlassMatrix as MulticlassMatrix
from perfteach.measures.probabilities import ClassProbabilities as ClassProbabilities
from perfteach.measures.scores import Scores as Scores
