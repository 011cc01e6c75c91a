"""Every measure of a two-class table, each defined once.

To add one, follow "Add a measure" in docs/development.md. In an entry, `also` gives the other
names, `symbol` is what the lecture writes, and `zero` says why the formula may divide by zero.
"""

from perfteach._core.formula import Call, largest, sqrt
from perfteach._core.measure import BETA, FN, FP, TN, TP, Measure, N, Proportion, find, measures_of
from perfteach.measures.inference import binomial_tail, mcnemar

NO_POSITIVES = "no case is actually positive"
NO_NEGATIVES = "no case is actually negative"
ONLY_TN = "no case is positive, actually or by prediction"


class Measures:
    """The measures that a `ConfusionMatrix` has as attributes."""

    accuracy = Proportion(
        "Accuracy",
        (TP + TN) / N,
        asks="Of all cases, what proportion was predicted correctly?",
        also="observed accuracy (OA), percent agreement",
        symbol="A",
    )
    misclassification_rate = Proportion(
        "Misclassification rate",
        (FP + FN) / N,
        asks="Of all cases, what proportion was predicted wrongly?",
        also="error rate",
        lower_is_better=True,
    )
    no_information_rate = Measure(
        "No-information rate",
        Call("max({}, {})", largest, TP + FN, FP + TN) / N,
        asks="What accuracy comes from always predicting the most common class?",
        also="do-nothing baseline, NIR",
    )
    sensitivity = recall = Proportion(
        "Sensitivity",
        TP / (TP + FN),
        asks="Of the actual positives, what proportion was predicted positive?",
        also="recall, true positive rate, TPR, power",
        symbol="Se",
        zero=NO_POSITIVES,
    )
    specificity = Proportion(
        "Specificity",
        TN / (TN + FP),
        asks="Of the actual negatives, what proportion was predicted negative?",
        also="true negative rate, TNR, selectivity",
        symbol="Sp",
        zero=NO_NEGATIVES,
    )
    false_positive_rate = Proportion(
        "False positive rate",
        FP / (TN + FP),
        asks="Of the actual negatives, what proportion was wrongly predicted positive?",
        also="FPR, fall-out, type I error rate",
        lower_is_better=True,
        zero=NO_NEGATIVES,
    )
    false_negative_rate = Proportion(
        "False negative rate",
        FN / (TP + FN),
        asks="Of the actual positives, what proportion was wrongly predicted negative?",
        also="FNR, miss rate, type II error rate",
        lower_is_better=True,
        zero=NO_POSITIVES,
    )
    balanced_accuracy = Measure(
        "Balanced accuracy",
        (sensitivity + specificity) / 2,
        asks="What would accuracy be if the two classes were the same size?",
        symbol="BA",
    )
    youden_j = Measure(
        "Youden's J",
        sensitivity + specificity - 1,
        asks="How much higher is the true positive rate than the false positive rate?",
        also="informedness",
    )
    prevalence = Proportion(
        "Prevalence",
        (TP + FN) / N,
        asks="Of all cases, what proportion is actually positive?",
        also="base rate",
        symbol="P",
    )
    ppv = precision = Proportion(
        "PPV",
        TP / (TP + FP),
        asks="Of the cases predicted positive, what proportion is actually positive?",
        also="positive predictive value, precision",
        zero="nothing was predicted positive",
    )
    npv = Proportion(
        "NPV",
        TN / (TN + FN),
        asks="Of the cases predicted negative, what proportion is actually negative?",
        also="negative predictive value",
        zero="nothing was predicted negative",
    )
    detection_rate = Proportion(
        "Detection rate",
        TP / N,
        asks="Of all cases, what proportion is a true positive?",
        symbol="DR",
    )
    detection_prevalence = Proportion(
        "Detection prevalence",
        (TP + FP) / N,
        asks="Of all cases, what proportion was predicted positive?",
        also="proportion flagged, workload",
        symbol="DP",
    )
    positive_likelihood_ratio = Measure(
        "Positive likelihood ratio",
        sensitivity / false_positive_rate,
        asks="By what factor does a positive result multiply the odds of being positive?",
        also="LR+",
        zero="the false positive rate is 0",
    )
    negative_likelihood_ratio = Measure(
        "Negative likelihood ratio",
        false_negative_rate / specificity,
        asks="By what factor does a negative result multiply the odds of being positive?",
        also="LR−",
        lower_is_better=True,
        zero="specificity is 0",
    )
    diagnostic_odds_ratio = Measure(
        "Diagnostic odds ratio",
        (TP * TN) / (FP * FN),
        asks="How many times higher are the odds after a positive result than after a negative?",
        also="DOR, LR+ divided by LR−",
        zero="FP or FN is 0",
    )
    f1 = Measure(
        "F1",
        2 * TP / (2 * TP + FP + FN),
        asks="How good are precision and recall together, when they matter equally?",
        also="F-score, harmonic mean of precision and recall",
        zero=ONLY_TN,
    )
    expected_accuracy = Measure(
        "Expected accuracy",
        ((TP + FP) * (TP + FN) + (FN + TN) * (FP + TN)) / N**2,
        asks="What accuracy would the same predictions get if they were shuffled among the cases?",
        also="chance agreement",
        symbol="EA",
    )
    kappa = Measure(
        "Kappa",
        (accuracy - expected_accuracy) / (1 - expected_accuracy),
        asks="How much of the distance from chance to perfect accuracy has been covered?",
        also="Cohen's kappa, κ",
        zero="every case and every prediction is of one class, so chance is already perfect",
    )
    mcc = Measure(
        "MCC",
        (TP * TN - FP * FN) / sqrt((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)),
        asks="How strongly do the predictions correlate with the actual classes?",
        also="Matthews correlation coefficient, phi",
        zero="a whole row or column of the table is empty",
    )
    accuracy_p_value = Measure(
        "P-value of accuracy",
        Call(
            "chance of {} or more right out of {}, if the chance of each is {}",
            binomial_tail,
            *(TP + TN, N, no_information_rate),
        ),
        asks="How often would a classifier no better than the baseline do at least this well?",
        also="P-Value [Acc > NIR]",
        lower_is_better=True,
    )
    mcnemar_p_value = Measure(
        "McNemar's p-value",
        Call("chance of a split as uneven as {} to {}", mcnemar, FP, FN),
        asks="If FP and FN were equally likely, how often would their counts differ this much?",
        zero="there are no errors to compare",
    )


MEASURES = measures_of(Measures)

F_BETA = Measure(
    "F-beta",
    (1 + BETA**2) * TP / ((1 + BETA**2) * TP + BETA**2 * FN + FP),
    asks="How good are precision and recall together, when one FN counts as β² FPs?",
    also="F0.5, F1, F2",
    zero=ONLY_TN,
)
F_BETA.key = "f_beta"


def find_measure(name: str, beta: float | None = None, owner: type = Measures) -> Measure:
    """The measure of that name. F-beta is not an attribute, because it needs a `beta`."""
    if (name == F_BETA.key) != (beta is not None):
        raise ValueError('"f_beta" needs `beta`, as in ("f_beta", beta=2); no other measure does.')
    return find(name, measures_of(owner)) if beta is None else F_BETA
