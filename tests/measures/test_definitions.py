"""A measure is defined once: change the definition, and all that shows it follows."""

import inspect
import pickle
import pydoc

import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from traitlets.config import Config

import perfteach as pt
from perfteach._core import fast
from perfteach._core.formula import Call
from perfteach._core.measure import FN, FP, TP, Measure, N, Proportion
from perfteach.measures import (
    MEASURES,
    ClassProbabilities,
    agreement,
    forecasts,
    inference,
    ranking,
)
from perfteach.measures.comparison import compare_accuracy
from perfteach.measures.definitions import F_BETA
from perfteach.views.reports import BY_CLASS, comparison_report
from perfteach.views.wording import number, p_value, short

CM = pt.examples.yes_no
CARS = pt.examples.load("simulated_cars")
IN_THE_REPORT = {
    "accuracy": short,
    "no_information_rate": short,
    "kappa": short,
    "accuracy_p_value": p_value,
    "mcnemar_p_value": p_value,
} | dict.fromkeys(BY_CLASS.values(), number)


# Each value is made anew, because it keeps what it has worked out.
def cars(column="B"):
    return pt.Scores(CARS["actual"], CARS[column], "Hatchback")


def doctors():
    return pt.MulticlassMatrix([[9, 2, 1], [4, 8, 3], [2, 1, 12]], list("abc"), rows="actual")


def birds():
    table = [[0.5, 0.3, 0.2], [0.2, 0.5, 0.3], [0.3, 0.2, 0.5]] * 3
    return ClassProbabilities(list("abcabbaca"), table, list("abc"))


def title(plot):
    return plot(Figure().subplots()).get_title()


@pytest.mark.parametrize("key", [key for key, entry in MEASURES.items() if key == entry.key])
def test_a_changed_formula_reaches_every_view(key, monkeypatch):
    def views():
        shown = [CM.explain(key), pt.glossary(), *([CM.report()] if key in IN_THE_REPORT else [])]
        shown += [doctors().report()] if key in [*BY_CLASS.values(), "f1", "kappa"] else []
        shown += [] if "p_value" in key else [CM.interval(key, method="bootstrap")]
        shown += [CM.interval(key)] if isinstance(MEASURES[key], Proportion) else []
        return [str(view) for view in shown]

    before, old = views(), MEASURES[key].formula
    new = FN / (N + TP) if isinstance(MEASURES[key], Proportion) else (old + 1) / 7
    monkeypatch.setattr(MEASURES[key], "formula", new)
    assert [old for old, new in zip(before, views(), strict=True) if old == new] == []
    assert short(getattr(CM, key)) in str(CM.explain(key))
    if words := IN_THE_REPORT.get(key):
        assert f" : {words(getattr(CM, key))}\n" in str(CM.report())


def test_a_changed_formula_reaches_curves_and_thresholds(monkeypatch):
    def found():
        model = cars()
        return [
            model.roc.tpr.sum(),
            model.precision_recall.precision.sum(),
            model.average_precision,
            model.best_threshold(),
            model.best_threshold(beta=2),
            CM.f_beta(2),
        ]

    before = found()
    for entry in (MEASURES["sensitivity"], MEASURES["ppv"], F_BETA):
        monkeypatch.setattr(entry, "formula", Call("{}", abs, TP / (TP + 9 * FP + 1)))
    assert not any(old == new for old, new in zip(before, found(), strict=True))


VIEWS = {
    "table": lambda: CM.report(),
    "at": lambda: cars().at(0.5),
    "roc": lambda: cars().roc,
    "scores": lambda: cars().report(),
    "roc plot": lambda: title(cars().plot_roc),
    "pr plot": lambda: title(cars().plot_precision_recall),
    "calibration": lambda: cars().calibration(),
    "delong": lambda: comparison_report(pt.compare_auc(cars(), cars("C")), "B", "C"),
    "mcnemar": lambda: comparison_report(compare_accuracy([0] * 4, [0] * 4, [1] * 4), "B", "C"),
    "classes": lambda: doctors().report(),
    "weighted": lambda: doctors().weighted_kappa("linear"),
    "probabilities": lambda: birds().report(),
}
# A definition, an edit to its source, and the views that must change.
EDITS = [
    (ranking.flagged, "(thresholds)", "(thresholds, 'right')", ["at", "roc", "scores", "pr plot"]),
    (fast.auc, "2 * len", "9 * len", ["scores", "roc plot", "delong", "probabilities"]),
    (ranking.placements, "1 - lost", "0 * lost", ["scores", "delong", "probabilities"]),
    (ranking.standard_error, "ddof=1", "ddof=0", ["scores", "delong", "probabilities"]),
    (ranking.average_precision, "precision.value", "npv.value", ["scores", "pr plot"]),
    (forecasts.loss, "np.log", "np.log2", ["scores", "probabilities"]),
    (forecasts.log_loss, "np.mean", "np.sum", ["scores", "probabilities"]),
    (forecasts.brier, "** 2", "** 4", ["scores"]),
    (forecasts.calibration, "right", "left", ["calibration"]),
    (
        inference.binomial_tail,
        "tail(hits, cases, rate)",
        "tail(hits // 2, cases, rate)",
        ["table", "classes"],
    ),
    (fast.exact_interval, "+ 1, tail", "+ 1, 2 * tail", ["table", "classes"]),
    (inference.mcnemar, "- 1, 0", "- 0, 0", ["table", "mcnemar"]),
    (inference.bowker, "** 2", "** 4", ["classes"]),
    (agreement.accuracy, "diagonal(counts)", "1", ["classes"]),
    (agreement.no_information_rate, "largest", "min", ["classes"]),
    (agreement.expected_accuracy, "p * a", "p * p", ["classes"]),
    (
        agreement.weighted_kappa,
        "** power\n            earned",
        "** 2\n            earned",
        ["weighted"],
    ),
    (agreement.average, "sum(values)", "max(values)", ["classes"]),
]


@pytest.mark.parametrize(
    ("definition", "old", "new", "views"), EDITS, ids=[edit[0].__name__ for edit in EDITS]
)
def test_an_edited_definition_reaches_every_view(definition, old, new, views, monkeypatch):
    plain, edited = definition, {}
    source = inspect.getsource(plain)
    exec(source[source.index("def ") :].replace(old, new), dict(plain.__globals__), edited)
    before = {name: str(VIEWS[name]()) for name in views}
    with monkeypatch.context() as patch:
        patch.setattr(plain, "__code__", edited[plain.__name__].__code__)
        after = {name: str(VIEWS[name]()) for name in views}
    assert [name for name in views if before[name] == after[name]] == []


@pytest.fixture(scope="module")
def shell():
    names = {"cm": CM, "model": cars(), "matrix": doctors(), "birds": birds()}
    return InteractiveShell(user_ns=names, config=Config(HistoryManager={"enabled": False}))


@pytest.mark.parametrize(
    ("name", "question", "formula"),
    [
        ("cm.kappa", "from chance to perfect", "(accuracy − expected accuracy) / (1 − expected"),
        ("cm.recall", "Of the actual positives", "Sensitivity = TP / (TP + FN)"),
        ("cm.f_beta", "How good are", f"F-beta = {F_BETA.formula.written().replace('^2', '²')}"),
        ("model.auc", "higher score than a negative?", "tied pairs / 2"),
        ("model.log_loss", "How surprised", "mean of −ln"),
        ("matrix.accuracy", "predicted correctly?", "diagonal / N"),
        ("birds.auc", "above the rest", "mean over the classes"),
    ],
)
def test_help_gives_the_question_and_the_formula(shell, name, question, formula):
    value, key = name.split(".")
    helped = pydoc.render_doc(getattr(type(shell.user_ns[value]), key))
    for text in (shell.object_inspect_text(name), helped):
        assert question in text
        assert formula in text


def test_a_subclass_keeps_its_measure_to_itself():
    class Mine(pt.ConfusionMatrix):
        threat = Measure("Threat score", TP / (TP + FP + FN), asks="How much overlap?")

    mine = Mine(tp=100, fp=20, fn=5, tn=75)
    assert "threat" not in MEASURES
    assert "100 / (100 + 20 + 5) = 0.8" in str(mine.explain("threat"))
    low, high = mine.interval("threat", method="bootstrap")
    assert low < mine.threat < high


def test_measures_and_intervals_can_be_pickled():
    interval = CM.interval("kappa", method="bootstrap")
    kappa, copy = pickle.loads(pickle.dumps([MEASURES["kappa"], interval]))
    assert (kappa.of(CM), copy, copy.note) == (CM.kappa, interval, "")
