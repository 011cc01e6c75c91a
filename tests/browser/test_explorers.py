import re

import pytest
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

import perfteach as pt
from tests.browser.lab import drag, view_of

LESSON_1 = "notebooks/01-confusion-matrix.ipynb"


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_typing_a_count_changes_kappa_and_the_next_cell(lab, app):
    explorer = lab.open(LESSON_1, app).run_all().explorers.first
    kappa = explorer.locator(".pt-kappa b")
    expect(kappa).to_have_text("0.9000")
    explorer.get_by_label("FN", exact=True).fill("5")
    counts = [10, 1, 5, 9]
    expected = cohen_kappa_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts)
    expect(kappa).not_to_have_text("0.9000")
    assert float(kappa.text_content()) == pytest.approx(expected, abs=6e-5)
    expect(lab.run_cell("mine = table.value")).to_contain_text("wrong: 6")


def test_a_negative_count_is_named_in_place(lab):
    explorer = lab.scratch("pt.explore.counts()").explorers.first
    explorer.get_by_label("FP", exact=True).fill("-4")
    expect(explorer.get_by_role("alert")).to_contain_text("cannot be negative")
    expect(explorer.locator(".pt-kappa")).to_be_hidden()
    explorer.get_by_label("FP", exact=True).fill("1000000000")
    expect(explorer).to_contain_text("1,000,000,019")


def test_a_fast_drag_ends_with_table_and_curve_in_step(lab):
    lab.open("notebooks/08-roc-curve.ipynb").run_all()
    explorer = lab.explorers.filter(has=lab.page.get_by_role("slider", name="Threshold"))
    box, dot = explorer.get_by_role("spinbutton"), explorer.locator("circle")

    def after_drag(*shares):
        drag(lab.page, explorer.locator(".widget-slider"), *shares)
        expect(box).to_have_value(f"{shares[-1]:g}")
        cm = pt.examples.car_scores.at(shares[-1])
        cells = [f"TP {cm.tp}", f"FP {cm.fp}", f"FN {cm.fn}", f"TN {cm.tn}"]
        expect(explorer.locator(".pt-boxed")).to_have_text(cells)
        return float(dot.get_attribute("cx")), float(dot.get_attribute("cy"))

    (left, bottom), (right, top) = after_drag(0.2, 1), after_drag(0.7, 0)
    x, y = after_drag(0.9, 0.1, 0.8, 0.3)
    point = (x - left) / (right - left), (bottom - y) / (bottom - top)
    assert point == pytest.approx((0.54, 0.87), abs=0.002)


def test_a_slider_and_its_box_work_from_the_keyboard(lab):
    explorer = lab.scratch("pt.explore.threshold()").explorers.first
    explorer.get_by_role("slider", name="Threshold").press("ArrowRight")
    box = explorer.get_by_role("spinbutton", name="Threshold")
    expect(box).to_have_value("0.51")
    lab.page.keyboard.press("Tab")
    expect(box).to_be_focused()
    box.fill("0.285")
    box.press("Enter")
    expect(explorer.get_by_role("img")).to_have_attribute("aria-label", re.compile("at 0.285,"))
    expect(box).to_have_value("0.285")


def test_a_reopened_lesson_shows_its_picture_and_how_to_wake_it(lab):
    picture = lab.page.locator(".pt-still")
    lab.open("notebooks/05-precision-recall.ipynb")
    expect(picture.get_by_role("img")).to_be_visible()  # untrusted, as it was handed out
    lab.run_all().command("docmanager:save")
    lab.page.goto("about:blank")
    lab.server.stop_kernels()

    lab.open("notebooks/05-precision-recall.ipynb")
    expect(lab.page.get_by_text("model not found")).to_be_attached()
    expect(picture.get_by_role("img")).to_be_visible()
    expect(picture.get_by_text("Run All Cells")).to_be_visible()
    expect(lab.run_all().explorers).to_be_visible()


def test_running_a_cell_again_leaves_nothing_behind(lab):
    lab.scratch(
        "from ipywidgets.widgets.widget import _instances",
        "from matplotlib import pyplot\nseen = []",
        "display(pt.explore.threshold(), pt.explore.counts(), pt.examples.m1.plot_roc())",
        "seen.append((len(_instances), len(pyplot.get_fignums())))\nprint(len(seen), seen)",
    )
    lab.run_cell("display(")
    counted = lab.run_cell("seen.append")
    expect(counted).to_have_text(re.compile(r"2 \[\((\d+), 0\), \(\1, 0\)\]"))
    expect(lab.explorers).to_have_count(2)


def test_a_class_name_appears_as_typed(lab):
    name = "<b>$x$</b>"
    lab.scratch(
        f"cm = pt.ConfusionMatrix(tp=1, fp=2, fn=3, tn=4, positive={name!r}, negative='=1+1')",
        "display(cm, cm.explain('ppv'), cm.report(), pt.explore.counts(cm))",
        "from IPython.display import Math\nMath('y')",
    )
    expect(lab.page.locator("mjx-container")).to_have_count(1)  # MathJax has been, and left ours
    for view in [*lab.page.locator(".pt:visible").all(), view_of(lab.explorers)]:
        expect(view).to_contain_text(name)
