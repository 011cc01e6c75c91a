import math

import numpy as np
import pandas as pd
import polars as pl
import pytest

import perfteach as pt

from_labels = pt.ConfusionMatrix.from_labels
KINDS = [list, tuple, iter, np.array, pd.Series, pd.Categorical, pd.array, pl.Series]


def counts(cm):
    return cm.tp, cm.fp, cm.fn, cm.tn


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("yes", "no"), [("SUV", "car"), (1, 0), (True, False), (2.0, 7.0)])
def test_every_kind_of_column_counts_alike(kind, yes, no):
    actual, predicted = [no, yes, yes, yes, no, no], [yes, yes, no, no, no, no]
    cm = from_labels(kind(actual), kind(predicted), positive=yes)
    assert (counts(cm), cm.positive, cm.negative) == ((1, 1, 2, 2), yes, no)
    assert pt.Scores(kind(actual), kind([1, 2, 3, 4, 0, 2]), positive=yes).auc == 8.5 / 9


def test_one_and_true_are_one_class():
    assert counts(from_labels([1, 1.0, True, 0], np.array([True, True, False, False]))) == (
        2,
        0,
        1,
        1,
    )


def test_a_sample_may_hold_one_class():
    assert counts(from_labels([1, 1, 1], [1, 1, 1])) == (3, 0, 0, 0)
    assert counts(from_labels([0, 0], [0, 0])) == (0, 0, 0, 2)
    assert counts(from_labels(["SUV"], ["SUV"], positive="Hatchback")) == (0, 0, 0, 1)
    assert counts(from_labels(["normal"], ["normal"], "abnormal", "normal")) == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("actual", "predicted", "positive", "words"),
    [
        ([], [], None, "`actual` is empty"),
        ([1, 0], [1], None, "2 values and `predicted` has 1"),
        (["a", "b"], ["a", "b"], None, "Say which class is positive"),
        ([1, 2], [1, 2], None, "Say which class is positive"),
        (["1", "0"], ["1", "0"], None, "Say which class is positive"),
        (["1", "0", "1"], [1, 0, 1], None, r"\(str.*\(int|\(int.*\(str"),
        (["a", 1], ["a", "a"], "a", "different types"),
        ([1, None, 0], [1, 0, 0], None, "missing label, None .row 2"),
        (["a", "b"], ["a", math.nan], "a", "`predicted` has a missing label, nan .row 2"),
        (np.array([np.nan, 1]), [0, 1], None, "missing label, nan .row 1"),
        (["a", ""], ["a", "b"], "a", "missing label, '' .row 2"),
        (pd.array(["a", None]), ["a", "b"], "a", "missing label.*row 2"),
        (pd.array([True, None]), [1, 0], None, "missing label.*row 2"),
        (pl.Series([1, None]), [1, 0], None, "missing label.*row 2"),
        (np.ma.array([1, 0], mask=[0, 1]), [1, 0], None, "missing label.*row 2"),
        (["Hatchback", "SUV"], ["SUV", "SUV"], "hatchback", "Did you mean 'Hatchback'"),
        (["Hatchback"], ["Hatchback"], "hatchback", "Did you mean 'Hatchback'"),
        ([1, 0], [1, 0], "1", "not among the labels"),
        ([1, 0, 1], [0.9, 0.2, 1.0], None, "0.9 .row 1.*Scores"),
        (["a", "b"], [0.9, 0.2], "a", "Scores"),
        (["H", "SUV", "SUV"], ["Suv", "SUV", "H"], "H", "third class, 'Suv' .row 1.*mean 'SUV'"),
        (["Suv", "SUV", "H"], ["SUV", "SUV", "H"], "H", "`actual` has a third class, 'Suv'"),
        ([0, 1, 0], [0, 1, 2], None, "third class, 2 .row 3.*MulticlassMatrix"),
        ([2, 2, 2, 0, 1], [2, 2, 2, 0, 1], None, "third class, 2"),
        ([[1, 0], [0, 1]], [1, 0], None, "one column"),
    ],
)
def test_labels_that_cannot_be_trusted_are_refused(actual, predicted, positive, words):
    with pytest.raises(ValueError, match=words):
        from_labels(actual, predicted, positive=positive)


@pytest.mark.parametrize("column", ["101", {0, 1}, {"a": 1}, 1, None])
def test_what_is_no_column_is_refused(column):
    with pytest.raises(TypeError, match="must be a list or a column"):
        from_labels(column, [1, 0])
