"""The pages and slides, in Chromium."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LESSONS = sorted(x.stem for x in Path(__file__).parents[3].glob("notebooks/*.ipynb"))

# Note each cell and answer whose last line is on the screen, and anything wider than its slide.
LOOK = """() => {
  const slide = Reveal.getCurrentSlide(), frame = slide.getBoundingClientRect();
  for (const x of slide.querySelectorAll(".jp-Cell, details[open]")) {
    const end = x.getBoundingClientRect().bottom;
    const inside = frame.top < end && end <= Math.min(frame.bottom + 2, innerHeight);
    if (inside && x.checkVisibility({visibilityProperty: true})) x.dataset.seen = "";
  }
  for (const x of [slide, ...slide.querySelectorAll(".jp-OutputArea, math")])
    if (x.scrollWidth > x.clientWidth + 1) x.dataset.wide = "";
  return JSON.stringify([Reveal.getIndices(), slide.scrollTop]);
}"""


def test_an_answer_is_folded_until_it_is_clicked(plain, url, page):
    page.goto(f"{url}/plain/index.html")
    page.locator("main [href='notebooks/01-confusion-matrix.html']").click()
    answer = page.locator("details").first
    expect(answer.locator("p").first).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("p").first).to_be_visible()
    page.locator("nav").get_by_text("Glossary").click()
    expect(page.locator("h2:target")).to_be_in_viewport()


def test_no_page_is_wider_than_a_phone(plain, url, page):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in [plain / "index.html", *plain.glob("notebooks/*.html"), *plain.glob("docs/*.html")]:
        page.goto(f"{url}/plain/{path.relative_to(plain)}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name


@pytest.mark.parametrize("path", ["index", "notebooks/08-roc-curve", "slides/06-kappa"])
def test_axe_finds_nothing_serious(plain, url, page, path):
    page.goto(f"{url}/plain/{path}.html")
    found = Axe().run(page).response["violations"]
    serious = [x for x in found if x["impact"] in ("serious", "critical")]
    assert [(x["id"], x["nodes"][0]["html"]) for x in serious] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_space_bar_alone_shows_the_whole_of_a_deck(plain, url, page, lesson):
    page.goto(f"{url}/plain/slides/{lesson}.html")
    page.wait_for_function("Reveal.isReady()")
    assert page.locator("details[open]").count() == 0
    before, steps = None, 0
    while before != (before := page.evaluate(LOOK)):
        page.keyboard.press("Space")
        steps += 1
    assert steps > page.locator("section section").count() > 5
    unseen = ":is(.jp-Cell, details):not([data-seen], aside *), [data-wide]"
    assert page.locator(unseen).all_text_contents() == []
