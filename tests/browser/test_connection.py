"""Explorers on a phone, and when messages, Python or an extension go missing."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

import perfteach as pt
from tests.browser.moves import box, settled

LOSSY = """def lose_the_first(action, lost):
    return lambda *args, **more: action(*args, **more) if lost else lost.append(args)

table = pt.explore.counts()
table.comm.on_msg(lose_the_first(table._handle_msg, []))
table"""
SLOW = """from perfteach.explore.widget import Explorer
usual = Explorer._esm
Explorer._esm = "await new Promise((done) => setTimeout(done, 2500));" + usual
display(slow := pt.explore.counts(), slow.follow(lambda cm: f"It has {cm.fn} misses."))
Explorer._esm = usual"""
COUNT = "seen.append(len(_instances))\nprint(len(seen), seen)"


def test_a_finger_moves_a_car_and_the_threshold_on_a_phone(browser, server):
    with server.tab(browser, width=390, has_touch=True) as lab:
        lab.scratch("pt.explore.counts()", "pt.explore.threshold()", app="notebook")
        counts, slider = lab.all_explorers(2)
        counts.get_by_role("button", name="SUV, predicted Hatchback").tap()
        expect(box(counts, "TN")).to_have_value("10")

        picture, fingers = slider.locator("[data-drag]"), lab.page.context.new_cdp_session(lab.page)

        def swipe(*shares):
            picture.scroll_into_view_if_needed()
            at = picture.bounding_box()
            for i, (x, y) in enumerate(shares):
                point = {"x": at["x"] + x * at["width"], "y": at["y"] + y * at["height"]}
                event = {"type": "touchMove" if i else "touchStart", "touchPoints": [point]}
                fingers.send("Input.dispatchTouchEvent", event)
            fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        handle, rate = slider.get_by_role("slider"), slider.locator(".pt-sensitivity")
        handle.evaluate("handle => handle.scrollIntoView()")
        assert rate.bounding_box()["y"] - handle.bounding_box()["y"] < 400  # on one screen

        swipe((0.5, 0.5), (0.7, 0.5), (1.01, 0.5))
        expect(box(slider, "Threshold")).to_have_value("1")
        swipe((0.3, 0.2), (0.3, 0.5), (0.3, 0.9))  # a scroll, which must leave the line alone
        expect(box(settled(slider), "Threshold")).to_have_value("1")


def test_lost_messages_a_slow_page_a_busy_kernel_and_a_restart(lab):
    wait = "import os, time\nwhile os.path.exists('hold'): time.sleep(0.05)"
    setup = "from ipywidgets.widgets.widget import _instances\nseen = []"
    lab.scratch(setup, LOSSY, SLOW, "pt.explore.formula()", wait, COUNT)
    lossy, slow, follower, plain = lab.all_explorers(4)

    lab.run_cell("pt.explore.formula()")  # leaves no widget behind
    expect(lab.run_cell("seen.append")).to_have_text(re.compile(r"2 \[(\d+), \1\]"))

    lossy.locator(".pt-TP .pt-case").first.click()
    expect(box(settled(lossy), "FN")).to_have_value("1")

    box(slow, "FN").fill("20")
    expect(slow.locator(".pt-accuracy b")).to_have_text("0.4750")
    expect(follower).to_have_text("It has 20 misses.")

    (hold := lab.server.folder / "hold").touch()
    lab.page.locator(".cm-content", has_text="os.path").click()
    lab.page.keyboard.press("Control+Enter")
    box(lossy, "FN").fill("21")
    expect(lossy.get_by_role("status")).to_contain_text("Waiting for Python")
    expect(lossy.locator(".pt-accuracy")).to_be_hidden()
    hold.unlink()
    expect(lossy.locator(".pt-accuracy b")).to_have_text("0.4500")
    expect(lossy.locator(".pt-accuracy")).to_be_visible()

    lab.restart()
    box(plain, "FN").fill("3")
    expect(plain.get_by_role("status")).to_contain_text("run this cell again")
    expect(plain.get_by_text("Of the actual positives")).to_be_hidden()


@pytest.fixture
def without_anywidget(browser, server):
    with server.tab(browser) as lab:
        lab.page.route("**/extensions/anywidget/**", lambda route: route.abort())
        yield lab


def test_the_picture_shows_before_a_run_and_without_anywidgets_extension(without_anywidget):
    lab = without_anywidget
    file = lab.write("pt.explore.threshold()").server.folder / "scratch.ipynb"
    untrusted = nbformat.read(file, 4)
    picture = {"text/html": pt.explore.threshold().scene.picture()}
    untrusted.cells[1].outputs = [nbformat.v4.new_output("display_data", picture)]
    nbformat.write(untrusted, file)
    saved = lab.open(file.name).page.get_by_role("img", name="cut at 0.5")
    assert saved.evaluate("async image => (await image.decode(), image.naturalWidth)") > 300
    lab.command("notebook:run-all-cells")
    expect(lab.page.locator(".jupyter-widgets-error-widget")).to_be_attached()
    expect(lab.page.locator(".pt-still").get_by_role("img", name="cut at 0.5")).to_be_visible()
    expect(lab.page.get_by_text("install anywidget")).to_be_visible()
