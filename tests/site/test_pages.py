"""The pages, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect
from sklearn.metrics import accuracy_score, recall_score

from perfteach.teaching.tutor.drilling import Drill, ideas
from perfteach.teaching.tutor.lessons import questions_of
from tests.browser.moves import play, settled
from tests.site import offline
from tests.site.looking import cut_off, serious_faults


@pytest.mark.parametrize("size", [(390, 700), (1366, 640)])
def test_the_first_screen_has_the_cars_and_one_button(url, waiting, size):
    page = waiting
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(f"{url}/index.html")
    for part in (".matrix", ".go", ".companion"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.fonts.ready.then(x => [...x][0].status)") == "loaded"


def test_the_cars_move_by_click_drag_and_key_and_the_measures_follow(url, waiting):
    page = waiting
    page.goto(f"{url}/index.html")
    hatchbacks, suvs = (page.locator(f".{x} input") for x in ("Hatchback", "SUV"))
    hatchbacks.nth(0).click()
    hatchbacks.nth(1).drag_to(page.locator(".matrix .FN span"))
    suvs.nth(4).press("Space")
    suvs.nth(5).press("Space")
    actual, predicted = [1] * 10 + [0] * 10, [0] * 2 + [1] * 11 + [0] * 7
    rates = [recall_score(actual, predicted, pos_label=x) for x in (1, 0)]
    measures = [f"{x:.2f}" for x in (accuracy_score(actual, predicted), *rates)]
    expect(page.locator(".cars [data-shows]")).to_have_text(["8", "2", "3", "7", *measures])
    assert hatchbacks.first.bounding_box()["y"] > page.locator(".matrix .FN").bounding_box()["y"]


def test_a_car_glides_unless_the_reader_asks_for_less_motion(url, waiting):
    waiting.goto(f"{url}/index.html")
    press = "x => { x.click(); return x.parentNode.getAnimations().length }"
    assert waiting.locator(".car input").first.evaluate(press) == 0
    waiting.emulate_media(reduced_motion="no-preference")
    assert waiting.locator(".car input").last.evaluate(press) > 0


def test_light_or_dark_follows_the_system_until_the_reader_chooses(url, waiting):
    def is_dark():
        colour = waiting.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    waiting.emulate_media(color_scheme="dark")
    waiting.goto(f"{url}/index.html")
    assert is_dark()
    assert serious_faults(waiting) == []
    waiting.get_by_role("button", name="Dark colours").click()
    waiting.goto(f"{url}/slides/02-accuracy.html")
    assert not is_dark()


def test_a_page_that_cannot_load_python_shows_its_pictures_and_says_so(browser, url):
    parts = ["worker.js", "pyodide.mjs", "pyodide.asm.wasm", "perfteach.zip", ".pickle", "numpy-"]
    with offline.tab(browser, url) as page:
        for lost in parts:
            page.context.route(re.compile(re.escape(lost)), lambda route: route.abort())
            page.goto(f"{url}/notebooks/00-start-here.html")
            page.wait_for_selector(".explorer[data-state=failed]")
            for explorer in page.locator(".explorer").all():
                expect(explorer.locator(".picture")).to_be_visible()
                expect(explorer).to_contain_text("Python could not be loaded")
            page.context.unroute_all()


def test_a_page_with_no_javascript_says_why_it_has_pictures(browser, url):
    with offline.tab(browser, url, java_script_enabled=False) as page:
        page.goto(f"{url}/notebooks/08-roc-curve.html")
        expect(page.locator("[data-shows=threshold] img").first).to_be_visible()
        expect(page.get_by_text("need JavaScript").first).to_be_visible()


def test_one_link_hides_the_code_on_every_page_and_slide(url, waiting):
    page, code = waiting, waiting.locator(".cell .highlight:visible")
    page.goto(f"{url}/index.html?code=hide")
    page.locator("main [href='notebooks/01-confusion-matrix.html']").click()
    expect(page.get_by_role("button", name="Show the code")).to_be_visible()
    expect(code).to_have_count(0)
    expect(page.get_by_role("heading", name="In scikit-learn")).to_have_count(0)

    page.get_by_role("link", name="Slides").click()
    page.wait_for_function("window.Reveal?.isReady()")
    fewer = page.evaluate("Reveal.getTotalSlides()")
    assert page.locator(".cell .highlight").count() == 0
    page.get_by_role("button", name="Show the code").click()
    assert page.evaluate("Reveal.getTotalSlides()") > fewer
    page.locator("footer a").click()
    expect(page.get_by_role("heading", name="In scikit-learn")).to_be_visible()
    expect(code.filter(has_text="from sklearn")).to_have_count(1)
    expect(code.filter(has_text="for said in")).to_have_count(1)
    page.locator("nav").get_by_text("Glossary").click()
    expect(page.locator("h2:target")).to_be_in_viewport()


@pytest.mark.parametrize("part", ["notebooks", "slides"])
def test_with_no_python_yet_a_wrong_prediction_gets_its_own_reply_and_is_kept(url, waiting, part):
    predictions = [x for x in questions_of("accuracy") if x.kind == "predict"]
    question = next(x for x in predictions if x.draw("").form == "choice")
    task = question.draw("")
    mistake, other, *_ = task.mistakes
    waiting.goto(f"{url}/{part}/02-accuracy.html#ask-accuracy-{question.name}")
    ask = waiting.locator(".pt-live", has_text=task.parts[0])
    expect(ask).to_be_in_viewport()
    expect(ask).not_to_contain_text("Answer:")
    ask.locator("button", has_text=re.compile(f"^{re.escape(mistake.value)}$")).click()
    expect(ask.get_by_text(mistake.feedback)).to_be_in_viewport()
    if part == "slides":
        waiting.wait_for_url(re.compile(r"#/\d+$"))  # reveal.js is in no hurry to write it
    waiting.reload()
    expect(ask).to_contain_text(f"Answer: {task.answer}")
    expect(ask).not_to_contain_text(other.feedback)
    ask.locator("[data-name=reset]").click()
    expect(ask).not_to_contain_text("Answer:")


@pytest.mark.parametrize("part", ["notebooks", "slides"])
def test_a_link_leads_to_a_heading(url, waiting, part):
    waiting.goto(f"{url}/{part}/03-rates.html#summary")
    expect(waiting.get_by_role("heading", name="Summary")).to_be_in_viewport()


def test_a_drill_on_a_phone_draws_every_topic_and_sends_nothing(url, live):
    live.set_viewport_size(offline.PHONE)
    drill = offline.visit(live, f"{url}/drill.html").locator(".pt-live")
    requests = []
    live.on("request", lambda x: requests.append(x.url))
    for topic in drill.locator("option").all_inner_texts():
        drill.get_by_label("Topic").select_option(label=topic)
        for name, words in [("next", "Question"), ("show", "Answer:")]:
            settled(drill).locator(f"[data-name={name}]").press("Enter")
            expect(settled(drill)).to_contain_text(words)
        assert cut_off(live) == []
    assert serious_faults(live) == []
    assert [x for x in requests if not x.endswith(".woff2")] == []


def test_every_question_of_the_drill_fits_a_phone_with_its_answer(url, waiting):
    waiting.set_viewport_size(offline.PHONE)
    waiting.goto(f"{url}/drill.html")
    for idea, question in ideas("all").items():
        drill = Drill()
        drill.idea, drill.student = idea, "any"
        drill.move("show", "")
        shown = waiting.locator(".pt-live fieldset")
        shown.evaluate("(x, html) => x.innerHTML = html", drill.frame()["html"])
        assert drill.question() is question and "Answer:" in shown.inner_text()
        assert cut_off(waiting) == [], idea


def test_the_other_pages_fit_a_phone_and_pass_axe(site, url, waiting):
    waiting.set_viewport_size(offline.PHONE)
    for path in [*site.glob("docs/*.html"), *site.glob("*.html")]:
        waiting.goto(f"{url}/{path.relative_to(site)}")
        assert waiting.evaluate("document.documentElement.scrollWidth") <= 390, path.name
        if path.stem in ("README", "run"):
            assert serious_faults(waiting) == []


def test_a_move_restyles_the_explorer_and_not_the_whole_page(browser, url, live):
    """One `:has` rule about the page as a whole would make every move take several frames."""
    live.set_viewport_size({"width": 1366, "height": 768})
    offline.visit(live, f"{url}/notebooks/08-roc-curve.html")
    explorer = live.locator(".pt-live:has([data-scene=roc_steps])")
    browser.start_tracing(page=live, categories=["devtools.timeline"])
    play(explorer)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [x["args"].get("elementCount", 0) for x in events if x["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) <= explorer.locator("*").count()
