"""What only a browser can show of the explorers and questions. One notebook serves every test."""

import re

import pytest
from playwright.sync_api import expect

import perfteach as pt
from tests.browser.access import go_dark, serious_faults
from tests.browser.lab import drag, view_of
from tests.browser.moves import CELLS, agrees_with_python, box, settled

NAME = "<b>$x$</b>"
SOURCES = CELLS | {
    "counts": "table = pt.explore.counts()\ntable",
    "follower": "table.follow(lambda cm: f'It has {cm.fn} misses.')",
    "ask": "pt.ask('accuracy/do_nothing')",
    "drill": "drill = pt.drill('rates')\ndrill.scene.seed = 'seeded'\ndrill",
    "progress": "pt.progress()",
    "value": "print('FN is', table.value.fn)",
    "names": f"cm = pt.ConfusionMatrix(tp=1, fp=2, fn=3, tn=4, positive={NAME!r}, negative='=1')\n"
    "display(cm, cm.explain('ppv'), cm.report(), pt.explore.chance(cm))",
    "no file": "mine = pt.explore.upload()\npt.explore.costs(mine.value.result)",
    "maths": "from IPython.display import Math\nMath('y')",
}


@pytest.fixture(scope="module")
def lab(window):
    with window.lent() as tab:
        tab.scratch(*SOURCES.values()).all_explorers(len(SOURCES) - 3)
        yield tab


@pytest.fixture
def fresh(lab):
    """Gives an explorer by its scene's name, with its first values."""

    def fresh(name):
        explorer = lab.explorers.filter(has=lab.page.locator(f"[data-scene={name}]")).first
        for button in explorer.locator("[data-name=reset]").all():
            button.click()
            settled(explorer)
        return explorer

    return fresh


def focused(page):
    return page.evaluate("document.activeElement.dataset.name")


def test_run_all_leaves_the_reader_at_the_start(lab):
    first = lab.page.locator(".jp-Cell").first
    expect(first).to_have_class(re.compile("jp-mod-active"))
    expect(first).to_be_in_viewport()
    assert lab.errors() == []


def test_an_explorer_of_a_file_that_is_not_there_says_so_and_the_rest_runs(lab):
    cell = lab.page.locator(".jp-CodeCell", has_text="mine.value.result")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("There is no file yet")
    expect(lab.page.locator("mjx-container")).to_have_count(1)


@pytest.mark.parametrize("name", CELLS)
def test_each_explorer_shows_what_python_draws(lab, name):
    agrees_with_python(lab.explorers.nth(list(CELLS).index(name)))


def test_a_count_reaches_the_cells_below(lab, fresh):
    box(counts := fresh("counts"), "FN").fill("5")
    expect(counts.locator(".pt-kappa b")).to_have_text("0.5313")  # 17/32, by hand
    expect(fresh("follower")).to_have_text("It has 5 misses.")
    expect(lab.run_cell("print('FN is'")).to_contain_text("FN is 5")


def test_what_is_typed_is_used_or_explained_and_never_changed(lab, fresh):
    counts, slider = fresh("counts"), fresh("threshold")
    for typed in ("5.5", "1e3", "-4"):
        box(counts, "FP").clear()
        box(counts, "FP").press_sequentially(typed)
        expect(settled(counts).get_by_role("alert")).to_contain_text(typed)
        expect(box(counts, "FP")).to_have_value(typed)
        expect(counts.locator(".pt-kappa")).to_be_hidden()
    box(counts, "FP").clear()
    box(counts, "FP").press_sequentially("1234567890")  # faster than Python answers
    box(counts, "FP").hover()
    lab.page.mouse.wheel(0, 120)
    expect(settled(counts)).to_contain_text("1,234,567,909")
    expect(box(counts, "FP")).to_have_value("1234567890")

    box(slider, "Threshold").fill("45")
    expect(slider.get_by_role("alert")).to_contain_text("For 45%, type 0.45")
    box(slider, "Threshold").fill("0,285")  # with no Enter
    expect(slider.get_by_role("img", name="cut at 0.285.")).to_be_visible()
    expect(slider.get_by_role("slider")).to_have_value(re.compile("2[89]"))


def test_cases_can_be_moved_in_a_large_table(fresh):
    counts = fresh("counts")
    for cell, n in {"TP": 40, "FP": 7, "FN": 13, "TN": 140}.items():
        box(counts, cell).fill(str(n))
    settled(counts).locator(".pt-TP .pt-case").first.click()
    expect(box(counts, "FN")).to_have_value("18")


@pytest.mark.parametrize(("motion", "glides"), [("reduce", 0), ("no-preference", 1)])
def test_a_car_glides_unless_the_reader_asks_for_less_motion(lab, fresh, motion, glides):
    lab.page.emulate_media(reduced_motion=motion)
    counts = fresh("counts")
    counts.evaluate("""root => {
        root.glides = 0;
        HTMLButtonElement.prototype.animate = () => root.glides++;
    }""")
    lab.page.wait_for_timeout(400)  # moves in quick succession are a drag, which has no transition
    counts.locator(".pt-TP .pt-case").first.click()
    expect(box(counts, "FN")).to_have_value("1")
    assert counts.evaluate("root => root.glides") == glides
    expect(counts.locator(".pt-bar").first).to_have_css(
        "transition-duration", re.compile("^0.15s" if glides else "^0s")
    )


def test_a_fast_drag_ends_on_the_right_picture(lab, fresh):
    explorer = fresh("threshold")
    dot = explorer.get_by_role("img", name="ROC curve").locator("circle")

    def after_drag(control, *shares):
        drag(lab.page, control, *shares)
        cut = float(box(settled(explorer), "Threshold").input_value())
        cm = pt.examples.car_scores.at(cut)
        for cell in ("TP", "FP", "FN", "TN"):
            count = getattr(cm, cell.lower())
            expect(explorer.locator(f".pt-{cell}")).to_have_text(f"{cell} {count}")
        expect(handle).to_have_value(str(round(100 * cut)))
        return cut, *(float(dot.get_attribute(x).strip("%")) for x in ("cx", "cy"))

    handle, picture = explorer.get_by_role("slider"), explorer.locator("[data-drag]")
    high, left, bottom = after_drag(handle, 0.2, 1)
    low, right, top = after_drag(picture, 0.7, -0.1)
    assert (low, high) == (0, 1)
    for control in (handle, picture):
        cut, x, y = after_drag(control, 0.9, 0.1, 0.8, 0.3)
        assert 0.25 < cut < 0.35
        cm = pt.examples.car_scores.at(cut)
        point = (x - left) / (right - left), (bottom - y) / (bottom - top)
        assert point == pytest.approx((cm.false_positive_rate, cm.sensitivity), abs=0.002)


def test_each_class_can_be_dragged(lab, fresh):
    bells = fresh("separation")
    upper, lower = bells.locator("[data-drag]").all()
    drag(lab.page, upper, 0.6)  # a tenth of an axis of 14, and the other class moves as far
    expect(box(bells, "Gap between the classes")).to_have_value("4.3")
    drag(lab.page, lower, 0.95)
    expect(bells).to_contain_text("AUC = 0.0000")


@pytest.mark.parametrize("end", ["Home", "End"])
def test_the_cost_curve_stays_in_its_plot(fresh, end):
    costs = fresh("costs")
    costs.get_by_role("slider", name="Cost of a miss").press(end)
    curve = settled(costs).locator("path").last.evaluate("x => x.getAttribute('d')")
    assert all(0 <= int(x) <= 400 for x in re.findall(r"-?\d+", curve)) and len(curve) > 200


def test_the_keyboard_alone_is_enough_and_jupyter_keeps_out(lab, fresh):
    counts, formula, slider = map(fresh, ["counts", "formula", "threshold"])
    page, keys = lab.page, lab.page.keyboard
    counts.get_by_label("scikit-learn's layout").focus()
    for key in ("ArrowLeft", "d", "d", "Space"):
        keys.press(key)
    settled(counts)
    stops = []
    for _ in range(8):
        keys.press("Shift+Tab")
        stops.insert(0, focused(page))
    assert stops == ["TN", "move TN", "FP", "move FP", "FN", "TP", "move TP", "swap"]
    counts.locator(".pt-TP .pt-case").first.press("Enter")
    expect(counts.locator(".pt-FN .pt-case")).to_be_focused()
    expect(box(counts, "TP")).to_have_value("9")
    box(counts, "TP").press("ArrowUp")
    expect(box(counts, "TP")).to_have_value("10")

    measure = formula.get_by_role("combobox")
    measure.press("ArrowDown")
    expect(formula).to_contain_text("Specificity. Of the actual negatives")
    for key in "mdd":
        keys.press(key)
    expect(measure).to_be_focused()
    expect(page.locator(".jp-CodeCell")).to_have_count(len(SOURCES) + 1)

    slider.get_by_role("slider", name="Threshold").press("ArrowRight")
    expect(box(slider, "Threshold")).to_have_value("0.51")
    keys.press("Tab")
    expect(box(slider, "Threshold")).to_be_focused()


def test_escape_lets_go_and_shift_enter_runs_on(lab, fresh):
    chance, keys = fresh("chance"), lab.page.keyboard
    active = lab.page.locator(".jp-Cell.jp-mod-active")
    box(chance, "FN").press("Escape")
    keys.press("ArrowDown")
    expect(active).to_contain_text("pt.explore.report()")
    box(chance, "FN").fill("12")
    keys.press("Shift+Enter")
    expect(active).to_contain_text("pt.explore.report()")
    expect(lab.page.locator(".jp-Cell", has=chance).first).not_to_contain_text("[4]:")
    expect(box(chance, "FN")).to_have_value("12")


def test_a_wrong_prediction_gets_its_own_reply_and_only_then_the_result(fresh):
    asked, question = fresh("ask"), pt.ask("accuracy/do_nothing").scene.drawn
    expect(asked).not_to_contain_text("Answer:")
    asked.get_by_role("button", name=question.mistakes[0].value, exact=True).click()
    expect(asked).to_contain_text("✗")
    expect(asked).to_contain_text(f"Answer: {question.answer}")
    expect(asked.get_by_role("button", name=question.answer, exact=True)).to_be_disabled()


def test_the_drill_takes_arithmetic_and_a_double_click_does_no_harm(lab, fresh):
    drill = lab.explorers.filter(has=lab.page.locator("[data-scene=drill]"))
    drill.get_by_role("button", name="Start").click()
    while not box(settled(drill), "Your answer").count():
        drill.get_by_role("button", name="Skip").click()
    number = int(re.search(r"Question (\d+)", drill.inner_text())[1])
    box(drill, "Your answer").press_sequentially("dd\n")  # JupyterLab's "delete this cell"
    expect(drill.get_by_role("alert")).to_contain_text("“dd” is not a number")
    box(drill, "Your answer").fill("262/(262+55)")
    lab.page.keyboard.press("Enter")
    expect(drill).to_contain_text("✗")
    drill.get_by_role("button", name="Show me").click()
    drill.get_by_role("button", name="Next question").dblclick(delay=60)
    expect(settled(drill)).to_contain_text(f"Question {number + 1}")
    expect(drill.get_by_role("button", name="Show me")).to_be_visible()
    assert drill.inner_text().count("↻") == 1


def test_a_class_name_appears_as_typed(lab):
    expect(lab.page.locator("mjx-container")).to_have_count(1)  # MathJax has been, and left ours
    cell = lab.page.locator(".jp-CodeCell", has_text="cm.explain")
    for view in [*cell.locator(".pt:visible").all(), view_of(cell.locator(".pt-live"))]:
        expect(view).to_contain_text(NAME)


def test_all_can_be_read_in_both_themes_even_while_a_box_is_empty(lab, fresh):
    assert serious_faults(lab.page) == []
    box(counts := fresh("counts"), "FN").clear()
    settled(counts)
    assert serious_faults(go_dark(lab.page), only_contrast=True) == []
    expect(box(counts, "TP")).to_have_css("color", re.compile(r"rgba?\(255, 255, 255"))


def test_a_table_too_wide_for_a_phone_takes_no_sentence_out_of_sight(fresh):
    compare = fresh("compare")
    compare.evaluate("x => x.style.width = '220px'")
    parts = compare.locator("table"), compare, compare.get_by_text("fewest false alarms")
    table, edge, sentence = (x.evaluate("x => x.getBoundingClientRect().right") for x in parts)
    compare.evaluate("x => x.style.width = ''")
    assert table > edge >= sentence


def test_progress_links_to_a_lesson_in_the_same_window(lab, fresh):
    lab.page.set_viewport_size({"width": 1280, "height": 900})
    fresh("progress").get_by_role("link", name=re.compile("^3")).click()
    expect(lab.page.locator(".lm-DockPanel-tabBar .lm-TabBar-tab")).to_contain_text(
        ["scratch.ipynb", "03-rates.ipynb"]
    )
    lab.page.wait_for_function("jupyterapp.shell.currentWidget?.title.label === '03-rates.ipynb'")
    lab.ready()  # to close a notebook while its kernel starts would break the shared window


def test_a_wide_table_never_runs_into_its_neighbour(browser):
    names = ["Certain", "Probable", "Possible", "Undetermined"]
    matrix = pt.MulticlassMatrix([[1234567, 5, 0, 1]] * 4, labels=names, rows="predicted")
    spills = """all => all.filter(x =>
        x.getBoundingClientRect().right > x.parentNode.getBoundingClientRect().right + 1).length"""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(pt.explore.classes(matrix).scene.picture())
        for width in range(700, 1100, 50):
            page.set_viewport_size({"width": width, "height": 600})
            assert page.locator("table").evaluate_all(spills) == 0
