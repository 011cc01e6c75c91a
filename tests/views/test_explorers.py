"""Each explorer's Python half, moved by the messages that a page sends. No browser is needed."""

import base64
import html
import json
import pickle
import re
import subprocess
import sys
from functools import cache
from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pytest
from sklearn import metrics

import perfteach as pt
from perfteach.explore import controls
from perfteach.measures.thresholds import error_cost
from perfteach.views.canvas import GRID
from perfteach.views.charts import short_threshold
from perfteach.views.colours import COLOURS
from perfteach.views.markup import paragraph
from tests.browser.moves import MOVES

YES, NO = "<b>$x$</b>", "=1+1"
NAMES = {"positive": YES, "negative": NO}
TABLE = pt.ConfusionMatrix(tp=8, fp=3, fn=2, tn=7, **NAMES)
MODEL = pt.Scores([YES, NO] * 3, [1, 0.3, 0.3, 0.6, 0.8, 0], positive=YES)
ARGUMENTS = {
    "more_cars": {},
    "shuffle": {"cm": TABLE},
    **dict.fromkeys(["balance", "population", "separation"], NAMES),
    **{
        x: {"cm": TABLE, "presets": {YES: TABLE}} for x in ("counts", "formula", "chance", "report")
    },
    **{x: {"model": MODEL} for x in ("roc_steps", "threshold", "pairs", "costs")},
    **{x: {"models": {YES: MODEL, NO: MODEL}} for x in ("compare", "probabilities")},
    "f_beta": {"models": {YES: TABLE, NO: pt.examples.cancer}},
    "classes": {
        "matrix": pt.MulticlassMatrix.from_labels([YES, NO, "c"], [YES, NO, NO]),
        "ordered": True,
    },
}
EVERY = [name for name in pt.explore.__all__ if name not in ("upload", "slide")]


@cache
def pickled(name):
    explorer = getattr(pt.explore, name)(**ARGUMENTS.get(name, {}))
    assert isinstance(explorer, ipywidgets.DOMWidget)
    return pickle.dumps(explorer.scene)


def make(name):
    return pickle.loads(pickled(name))


def move(scene, *moves):
    """The HTML after these moves. A name alone is a button."""
    sent = [[x, ""] if isinstance(x, str) else list(x) for x in moves]
    return json.loads(json.dumps(scene.receive({"moves": sent})))["html"]


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def message(page):
    return words("".join(re.findall(r'class="pt-alert"[^>]*>(.*?)</div>', page)))


def ends(control):
    """The moves that take a control to each extreme."""
    if isinstance(control, controls.Slider):
        return [(f"{control.name}:handle", str(i)) for i in (0, len(control.places) - 1)]
    texts = {
        controls.Button: [""],
        controls.Count: ["0", "1000000000"] * (control.name != "runs"),
        controls.Number: ["0", "1"],
        controls.Tick: ["True", "False"],
        controls.Select: getattr(control, "options", ()),
    }
    return [(control.name, text) for text in texts.get(type(control), ())]


def rare_positives(n=10_000):
    actual = np.arange(n) < n // 200
    score = 1 / (1 + np.exp(6 - np.random.default_rng(0).normal(3.0 * actual, 1.2)))
    return pt.Scores(actual, score)


def test_every_explorer_has_moves_for_the_browser_tests():
    assert set(EVERY) <= set(MOVES)
    assert [make(name).name for name in EVERY] == EVERY


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EVERY)
def test_the_view_holds_at_the_ends_of_every_control(name):
    scene, rng = make(name), np.random.default_rng(0)
    each = [moves for control in scene.controls.values() if (moves := ends(control))]
    settings = [[moves[i] for moves in each] for i in (0, -1)]
    settings += [[one] for moves in each for one in moves]
    settings += [[x[rng.integers(len(x))] for x in each if x[1:]] for _ in range(3)]
    for setting in settings:
        page = move(scene, *setting)
        assert message(page) == ""
        assert not re.search(r"\b(nan|inf)\b", page)
    assert not re.search("<(svg|input|button|select|style)", scene.picture())
    for drawing in re.findall(r'base64,([^"]+)', scene.picture()):
        ElementTree.fromstring(base64.b64decode(drawing))  # a browser shows nothing of bad XML
    again, fresh = make(name), make(name)
    again.resume(json.loads(json.dumps(scene.state())))
    assert (again.typed, again.state()) == (scene.typed, scene.state())
    move(scene, "reset")
    assert (scene.typed, scene.state()) == (fresh.typed, None)


def test_every_scene_moves_with_only_numpy(tmp_path):
    for name in EVERY:
        moves = [x for control in make(name).controls.values() for x in ends(control)[-1:]]
        (tmp_path / name).write_bytes(pickle.dumps((pickled(name), moves)))
    script = """if True:
        import json, pathlib, pickle, sys
        sys.modules.update(dict.fromkeys(sys.argv[2:]))
        found = {}
        for path in pathlib.Path(sys.argv[1]).iterdir():
            scene, moves = pickle.loads(path.read_bytes())
            found[path.name] = moves, pickle.loads(scene).receive({"moves": moves})["html"]
        print(json.dumps(found))
    """
    barred = ["ipywidgets", "anywidget", "IPython", "traitlets", "matplotlib", "scipy"]
    found = json.loads(subprocess.check_output([sys.executable, "-c", script, tmp_path, *barred]))
    assert sorted(found) == sorted(EVERY)
    for name, (moves, page) in found.items():
        assert page == move(make(name), *moves)


@pytest.mark.parametrize("name", [name for name in ARGUMENTS if ARGUMENTS[name]])
def test_names_stay_text(name):
    scene = make(name)
    for shown in (move(scene), scene.picture()):
        assert YES not in shown
        assert html.escape(YES) in shown or name in ("shuffle", "costs", "separation")
        assert "mathjax_ignore" in shown


@pytest.mark.parametrize(
    ("name", "box", "typed", "said"),
    [
        ("counts", "FN", "5.5", "FN is “5.5”. A count is a whole number, written in digits."),
        ("counts", "FN", "1e3", "FN is “1e3”. A count is a whole number, written in digits."),
        ("counts", "FN", "1,5", "FN is “1,5”. A count is a whole number, written in digits."),
        ("counts", "FN", "-3", "FN is -3, but a count of cases cannot be negative."),
        ("counts", "FN", " ", "FN is empty. Type a count; for none, type 0."),
        ("counts", "FN", "9" * 5000, "FN has room for 30 digits."),
        ("counts", "negative", YES, "Give each class a name of its own."),
        ("threshold", "cut", "45", "For 45%, type 0.45."),
        ("compare", "wanted", "99", "is 99, but must be from 0 to 1. For 99%, type 0.99."),
        ("compare", "wanted", "nan", "is “nan”, which is not a number."),
        ("costs", "miss", "1,000", "has two readings. Type 1000 or 1.000."),
        ("costs", "miss", "2e9", "must be from 0 to 1,000,000,000."),
        ("roc_steps", "step", "1.5", "The step must be a whole number, not 1.5."),
        ("probabilities", "1,1", "<i>", "is “<i>”, which is not a number."),
    ],
    ids=lambda x: x[:12],
)
def test_what_cannot_be_used_is_kept_and_explained(name, box, typed, said):
    scene = make(name)
    before, picture = scene.typed[box], scene.picture()
    page = move(scene, (box, typed))
    assert message(page).endswith(said)
    assert f'data-text="{html.escape(typed)}"' in page
    assert "pt-stale" in page
    with pytest.raises(ValueError, match=re.escape(said)):
        scene.value  # noqa: B018
    assert scene.picture() == picture
    assert "pt-stale" not in move(scene, (box, before))


@pytest.mark.parametrize(
    ("name", "box", "typed", "value"),
    [
        ("counts", "FN", " 1,000 ", 1000),
        ("compare", "wanted", "0,2", 0.2),
        ("compare", "wanted", "45%", 0.45),
        ("threshold", "cut", "0.3135", 0.3135),
        ("costs", "miss", "200", 200),
        ("f_beta", "beta", "10", 10),
    ],
)
def test_what_can_be_used_is_used_as_typed(name, box, typed, value):
    scene = make(name)
    assert message(move(scene, (box, typed))) == ""
    assert (scene.values[box], scene.typed[box]) == (value, typed)


def test_handles_and_arrow_keys_do_not_drift():
    scene = make("threshold")
    move(scene, ("cut:handle", "30"))
    assert scene.typed["cut"] == "0.3"
    move(scene, *[("cut:step", "-1")] * 23)
    assert scene.typed["cut"] == "0.07"
    move(scene, *[("cut:step", "-1")] * 23)
    assert scene.typed["cut"] == "0"


def test_the_counts_explorer_follows_its_controls():
    scene = pt.explore.counts().scene
    assert "Kappa 0.7778" in words(move(scene, "preset Disease"))
    assert scene.value == pt.examples.disease
    move(scene, "swap")
    assert scene.value == pt.examples.disease.swapped()
    page = move(scene, ("positive", "Well"), ("layout", "True"))
    assert scene.value.positive == "Well"
    assert re.findall(r'data-name="([TF][PN])"', page) == ["TN", "FP", "FN", "TP"]  # Tab's order
    assert "Actual Sick TN 80" in words(scene.picture())


def test_a_class_that_is_a_number_stays_a_number():
    cm = pt.ConfusionMatrix.from_labels([1, 0, 0], [1, 1, 0])
    scene = pt.explore.counts(cm).scene
    move(scene, "swap")
    assert scene.value == cm.swapped()


def marks_in(page):
    return [page.count(f'data-name="move {cell}"') for cell in ("TP", "FP", "FN", "TN")]


def test_a_click_changes_one_prediction_and_no_actual_class():
    scene = pt.explore.counts().scene
    assert marks_in(move(scene)) == [10, 1, 0, 9]
    assert marks_in(move(scene, "move TP", "move TN")) == [9, 2, 1, 8]
    assert (scene.value.tp, scene.value.fp, scene.value.fn, scene.value.tn) == (9, 2, 1, 8)
    move(scene, "move FN", "move FN", "move FP")  # the second click comes when FN is empty
    assert scene.value == pt.examples.cars


@pytest.mark.parametrize(
    ("name", "box", "button"), [("counts", "FP", "move TP"), ("flexibility", "k", "again")]
)
def test_a_press_beside_an_empty_box_leaves_the_explorer_working(name, box, button):
    assert "is empty" in message(move(make(name), (box, ""), button))


@pytest.mark.parametrize(("scale", "each"), [(1, 5), (10**20, 5 * 10**20)])
def test_cases_can_be_moved_at_any_size(scale, each):
    cm = pt.ConfusionMatrix(tp=40 * scale, fp=7 * scale, fn=13 * scale, tn=140 * scale)
    scene = pt.explore.counts(cm).scene
    assert marks_in(page := move(scene)) == [8, 2, 3, 28] and f"up to {each:,} cases" in page
    move(scene, "move TP", "move FP", "move FP")
    after = scene.value
    assert [after.tp, after.fp, after.fn, after.tn] == [n * scale for n in (35, 0, 18, 147)]


def test_a_few_measures_come_first_and_the_rest_on_request():
    scene = pt.explore.counts(measures=["recall"]).scene
    assert re.findall(r'class="pt-(\w+)" style="flex', move(scene)) == ["sensitivity"]
    assert "Kappa 0.9000" in words(move(scene, ("every", "True")))


def test_an_instructors_presets_and_class_names():
    names = {"positive": "Spam", "negative": "Ham"}
    town = pt.explore.population(**names, presets={"Inbox": (0.2, 0.5, 1)}).scene
    move(town, "preset Inbox")
    assert town.value == pt.ConfusionMatrix(tp=100, fp=0, fn=100, tn=800, **names)
    assert "cancer" not in move(pt.explore.balance(**names).scene).lower()
    assert make("separation").value.positive == YES
    with pytest.raises(ValueError, match="The preset 'Inbox' must be"):
        pt.explore.population(presets={"Inbox": (20, 50, 100)})


@pytest.mark.parametrize(("sensitivity", "caught"), [(0.95, 10), (0.85, 9)])
def test_rounding_people_leaves_the_predictive_values_alone(sensitivity, caught):
    town = pt.explore.population(0.01, sensitivity, 0.9)
    npv = 0.9 * 0.99 / (0.9 * 0.99 + (1 - sensitivity) * 0.01)
    assert town.value.tp == caught
    page = words(move(town.scene))
    assert f"= {npv:.4f}" in page and "The marks are rounded" in page


def test_the_bars_of_a_table_worse_than_chance_agree_with_the_words():
    page = move(pt.explore.chance(pt.ConfusionMatrix(tp=2, fp=8, fn=6, tn=4)).scene)
    bars = re.findall(r"margin-left:([\d.]+)%;width:([\d.]+)%;height:10px", page)
    assert [tuple(map(float, x)) for x in bars] == [(0, 30), (0, 50), (30, 20), (50, 50)]
    assert "Gain over chance -0.2000 Largest possible gain 0.5000" in words(page)


def test_the_buttons_give_four_classifiers():
    scene = make("separation")
    for name, auc in {"Apart": 1, "Overlapping": 0.75, "Alike": 0.5, "Backwards": 0}.items():
        move(scene, name)
        assert scene.value.auc == pytest.approx(auc, abs=5e-5)


def test_shuffles_keep_the_totals_and_settle_on_the_expected_accuracy():
    cm = pt.examples.yes_no
    scene = pt.explore.shuffle(cm).scene
    move(scene, *["Shuffle 100 times"] * 5)
    deals = scene.value
    assert {(x.tp + x.fp, x.tp + x.fn, x.total) for x in deals} == {(120, 105, 200)}
    assert sum(x.accuracy for x in deals) / 510 == pytest.approx(cm.expected_accuracy, abs=0.005)
    move(scene, "reset")
    assert scene.value == deals[:10]


def test_a_dozen_draws_all_stay_in_view_and_come_again():
    scene, dozen = make("more_cars"), ["Draw 20 more cars"] * 12
    page = move(scene, *dozen)
    assert re.findall(r"Sample\xa0(\d+)", page) == [str(i) for i in range(15, 0, -1)]
    assert move(scene, "reset", *dozen) == page


@pytest.mark.parametrize("count", [0, 10**9])
def test_a_shuffle_survives_nothing_and_a_billion(count):
    cm = pt.ConfusionMatrix(tp=count, fp=count, fn=0, tn=count)
    explorer = pt.explore.shuffle(cm)
    assert [x.total for x in explorer.value] == [cm.total] * 10
    assert "Shuffles so far: 10" in words(move(explorer.scene))


def test_the_line_goes_where_the_picture_is_touched():
    scene = pt.explore.threshold(threshold=0.28).scene
    knob = float(re.search(r'<circle cx="([\d.]+)%"', move(scene))[1]) / 100
    for share, cut in [(-0.5, 0), (1.5, 1), (knob, 0.28)]:
        move(scene, ("picture", str(share)))
        assert scene.value == pt.examples.car_scores.at(cut)
    assert scene.typed["cut"] == "0.28"


def test_with_rare_positives_the_handle_reaches_what_matters():
    model = rare_positives()
    alarms = [model.at(x).fp for x in pt.explore.threshold(model).scene.controls["cut"].places]
    assert (alarms[0], alarms[-1]) == (9950, 0)
    assert -np.diff(alarms).min() < 250
    assert -np.diff([n for n in alarms if n <= 100]).min() <= 15


def test_each_dot_has_the_colour_of_its_cell_and_stands_on_its_side_of_the_line():
    scene = pt.explore.threshold(threshold=0.28).scene
    paths = re.findall(r'd="([^"]*h\.1)" style="stroke:[^#]*(#\w+)', move(scene))
    dots = {colour: [int(x) / GRID for x in re.findall(r"M(\d+)", d)] for d, colour in paths}
    for cell, colour in COLOURS.items():
        assert len(dots[colour]) == getattr(scene.value, cell.lower())
        assert min(dots[colour]) >= 0.28 if "P" in cell else max(dots[colour]) <= 0.28


@pytest.mark.parametrize("miss", [0, 0.5, 10, 10**9])
@pytest.mark.parametrize("limit", [0, 1])
def test_the_whole_cost_curve_is_in_view(miss, limit):
    scene = pt.explore.costs(rare_positives(), miss, limit).scene
    least = error_cost(scene.model.at(scene.value), 1, miss)
    _, marks = scene.chart(scene.value, least, miss, limit)
    points = np.array(re.findall(r"(-?\d+),(-?\d+) ", marks), int)
    assert len(points) > 50 and points.min() >= 0 and points.max() <= GRID
    dot = float(re.search(r'cy="([-\d.]+)%', marks)[1])
    assert 0 <= dot <= 100
    if (miss, limit) == (10, 1):  # the dip below the cost of flagging nothing can be seen
        assert dot - 100 * points[4, 1] / GRID > 8


def test_the_usual_threshold_is_only_for_probabilities_and_is_held_to_the_limit():
    raw = pt.Scores([1, 0, 1, 0], [2.5, -1, 0.2, 0.7])
    assert "usual" not in move(pt.explore.costs(raw).scene)
    scene = make("costs")
    assert "The usual 0.5 Threshold" in words(move(scene, ("limit", "0.5")))
    assert "The usual 0.5 (not allowed)" in words(move(scene, ("limit", "0.4")))


@pytest.mark.parametrize("digits", [1, 3, 12])
def test_the_quick_searches_find_what_a_full_search_does(digits):
    rng = np.random.default_rng(digits)
    actual = rng.random(3000) < 0.3
    model = pt.Scores(actual, rng.normal(actual).round(digits))
    costs, compare = pt.explore.costs(model).scene, pt.explore.compare({"a": model}).scene
    for miss in (0, 0.1, 1, 2.5, 200):
        for share in (0, 0.01, *rng.random(4), 1):
            best = model.best_threshold(fp_cost=1, fn_cost=miss, max_flagged=share)
            assert costs.read({"miss": miss, "limit": share}) == best
            assert compare.read({"wanted": share})["a"] == model.best_threshold(sensitivity=share)


def test_a_threshold_is_written_short_and_gives_the_same_table():
    model = rare_positives(1000)
    for threshold in model.roc.thresholds[1::25].tolist():
        written = short_threshold(model, threshold)
        assert len(written.lstrip("0.")) <= 8
        assert (model.score >= float(written)).sum() == (model.score >= threshold).sum()


def test_edited_scores_give_scikit_learns_numbers():
    pairs, forecasts = make("pairs"), make("probabilities")
    actual, scores = [1, 0] * 3, [0.3, 0.3, 0.3, 0.6, 0.8, 0]
    auc, loss = metrics.roc_auc_score(actual, scores), metrics.log_loss(actual, scores)
    assert f"9 pairs = {auc:.4f}" in words(move(pairs, ("1", "0.3")))
    assert f"{auc:.4f} {loss:.4f}" in words(move(forecasts, ("1,1", "0.3")))


def test_a_message_in_place_of_the_data_is_shown():
    waiting = paragraph("No file has been read yet.")
    assert pt.explore.costs(waiting) is pt.explore.chance(waiting) is waiting


def test_the_front_end_asks_of_its_model_only_what_anywidget_specifies():
    used = set(re.findall(r"\bmodel\.(\w+)", pt.explore.counts()._esm))
    assert {"get", "send"} <= used <= {"get", "set", "save_changes", "on", "off", "send"}


def test_too_much_for_an_explorer_is_refused():
    with pytest.raises(ValueError, match="room for 30 cases, and there are 200"):
        pt.explore.roc_steps(pt.examples.car_scores)


@pytest.mark.parametrize("wrong", [np.array([0.1, 0.9]), None])
@pytest.mark.parametrize("name", [x for x in ARGUMENTS if {"cm", "model"} & set(ARGUMENTS[x])])
def test_an_explorer_says_what_it_takes(name, wrong):
    kind, other = ("ConfusionMatrix", MODEL) if "cm" in ARGUMENTS[name] else ("Scores", TABLE)
    with pytest.raises(TypeError, match=f"`{name}` takes a {kind}, such as"):
        getattr(pt.explore, name)(other if wrong is None else wrong)


@pytest.mark.parametrize("name", ["compare", "probabilities", "f_beta"])
@pytest.mark.parametrize("models", [{}, [MODEL]])
def test_models_must_come_by_name(name, models):
    with pytest.raises(ValueError, match="by name"):
        getattr(pt.explore, name)(models)
