import math

import numpy as np
import pytest
from pytest import approx

import perfteach as pt
from perfteach import compare_accuracy
from perfteach.views.reports import comparison_report
from tests.reference import cases


@pytest.mark.parametrize("case", cases("paired"))
def test_agrees_with_r(case):
    scores = np.array([case["score"], case["rival_score"]])
    delong = pt.compare_auc(*(pt.Scores(case["actual"], score) for score in scores))
    assert delong.p_value == approx(case["delong_p_value"], rel=1e-9)
    assert delong.interval(case["level"]) == approx(case["delong_interval"], abs=1e-9)
    mcnemar = compare_accuracy(case["actual"], *(scores >= 0.5))
    assert mcnemar.p_value == approx(case["mcnemar_p_value"], rel=1e-9)
    assert mcnemar.interval(case["level"]) == approx(case["accuracy_interval"], abs=1e-9)
    assert delong.note == mcnemar.note == ""


def test_with_many_classes_two_wrong_answers_favour_neither():
    found = compare_accuracy(list("aabbcc"), list("aabbac"), list("abcbbc"))
    assert (found.only_model, found.only_rival, found.total) == (2, 0, 6)
    assert found.difference == 2 / 6
    assert "Only A is right : 2" in str(comparison_report(found, "A", "B"))


def test_a_comparison_that_cannot_tell_says_so():
    same = compare_accuracy([1, 0, 1], [1, 1, 1], [1, 1, 1])
    assert math.isnan(same.p_value)
    assert "nothing to test" in str(comparison_report(same, "A", "B"))
    perfect = pt.compare_auc(pt.examples.m1, pt.examples.m2)
    assert perfect.interval() == (0, 0)
    assert "no width" in perfect.interval().note
    lone = pt.Scores([1, 0, 0], [3, 2, 1])
    assert "two cases of each class" in str(comparison_report(pt.compare_auc(lone, lone), "A", "B"))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: compare_accuracy([1, 0], [1, 0], [1]), "2 values and `rival` has 1"),
        (lambda: compare_accuracy([1, 0], [1, 0], [0.9, 0.2]), "`rival` has 0.9.*probability"),
        (lambda: compare_accuracy([1, 0], [1, 0], ["1", "0"]), "different types"),
        (lambda: compare_accuracy(["a", "b"], ["a", None], ["a", "b"]), "missing label"),
        (lambda: compare_accuracy(["a", "b"], ["a", "b"], ["A", "B"]), "`rival` has 'A'.*mean 'a'"),
        (lambda: pt.compare_auc(pt.examples.m1, pt.examples.cars), "`compare_auc` takes a Scores"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
