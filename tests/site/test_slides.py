"""The slides, in Chromium, at 1280 by 720."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.moves import settled
from tests.site import offline
from tests.site.looking import SMALL_TEXT, go_to_slide, serious_faults, small_text

LESSONS = sorted(x.stem for x in offline.ROOT.glob("notebooks/*.ipynb"))
FIRST_CHOICE = "[data-name=A], [data-name=show]"
WHERE = "Reveal.getSlidePastCount()"

# Press Space to the end. Note the slides, small text, and each block whose last line was on screen.
WALK = f"""() => {{
  const slides = [], small = new Set(), space = {{key: " ", keyCode: 32, bubbles: true}};
  for (let before, now; ; before = now) {{
    const slide = Reveal.getCurrentSlide(), frame = slide.getBoundingClientRect();
    now = JSON.stringify([Reveal.getIndices(), slide.scrollTop]);
    if (now === before) return [slides, [...small]];
    if (slides.at(-1) !== {WHERE}) slides.push({WHERE});
    for (const x of ({SMALL_TEXT})()) small.add(x);
    for (const x of slide.querySelectorAll(".cell, details[open]")) {{
      const end = x.getBoundingClientRect().bottom;
      const inside = frame.top < end && end <= frame.bottom + 2;
      if (inside && x.checkVisibility({{visibilityProperty: true}})) x.dataset.seen = "";
    }}
    for (const x of [slide, ...slide.querySelectorAll(".output, .formulas > div, fieldset")])
      if (x.scrollWidth > x.clientWidth + 1) x.dataset.wide = "";
    document.body.dispatchEvent(new KeyboardEvent("keydown", space));
  }}
}}"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_space_shows_the_whole_of_a_deck_at_20_px_or_more_and_skips_nothing(url, waiting, lesson):
    deck = waiting
    deck.goto(f"{url}/slides/{lesson}.html")
    deck.wait_for_function("Reveal.isReady()")
    assert deck.locator("details[open], .cell > p:empty").count() == 0
    assert deck.locator("section:not(:has(h1, h2, .running:not(:empty)))").count() == 0

    # Every poll is answered, since its reply has to be as large.
    polls = deck.locator("[data-shows=ask] .pt-live")
    polls.evaluate_all("(all, to) => all.map(x => x.querySelector(to).click())", FIRST_CHOICE)
    expect(polls.filter(has_text=re.compile("Answer:|✗|✓"))).to_have_count(polls.count())
    every = list(range(deck.locator("section").count()))
    assert deck.evaluate(WALK) == [every, []]
    unseen = ":is(.cell, details):not([data-seen], .explorer *), [data-wide]"
    assert deck.locator(unseen).all_text_contents() == []


def test_after_a_jump_back_space_still_stops_at_every_slide(url, waiting):
    waiting.goto(f"{url}/slides/01-confusion-matrix.html")
    waiting.wait_for_function("Reveal.isReady()")
    slides, _ = waiting.evaluate(WALK)
    waiting.evaluate("Reveal.slide(2)")
    assert waiting.evaluate(WALK) == [slides[2:], []]


def test_space_after_a_click_goes_on_and_does_not_repeat_the_click(url, live):
    offline.visit(live, f"{url}/slides/01-confusion-matrix.html")
    explorer = live.locator("[data-shows=counts] .pt-live").first
    for button in (explorer.locator(".pt-case").first, live.locator("[data-switch=code]")):
        go_to_slide(explorer)
        button.click()
        after = settled(explorer).text_content(), live.locator("footer").inner_text()
        slide = live.evaluate(WHERE)
        for _ in range(3):  # a long slide scrolls first
            live.keyboard.press("Space")
        assert live.evaluate(WHERE) > slide
        assert (settled(explorer).text_content(), live.locator("footer").inner_text()) == after


def test_a_slide_is_live_and_its_controls_keep_their_keys(url, live):
    offline.visit(live, f"{url}/slides/08-roc-curve.html")
    explorer = live.locator("[data-shows=threshold] .pt-live").first
    go_to_slide(explorer)
    slide, box = live.evaluate(WHERE), explorer.get_by_role("textbox")
    box.fill("0.28")
    expect(explorer).to_contain_text("0.91")  # the sensitivity that the lesson finds there

    explorer.get_by_role("slider").press("ArrowRight")
    expect(box).not_to_have_value("0.28")
    live.keyboard.press("Escape")
    expect(explorer.get_by_role("slider")).not_to_be_focused()
    assert (live.evaluate(WHERE), live.evaluate("Reveal.isOverview()")) == (slide, False)

    picture = explorer.locator("[data-drag]").first  # on a slide it is zoomed
    size = picture.bounding_box()
    picture.click(position={"x": 0.52 * size["width"], "y": size["height"] / 2})
    assert 0.4 < float(settled(explorer).get_by_role("textbox").input_value()) < 0.6
    assert small_text(live) == []
    assert serious_faults(live) == []

    box.focus()
    for _ in range(3):  # as a clicker does
        live.keyboard.press("PageDown")
    assert live.evaluate(WHERE) > slide


def test_on_a_phone_an_explorer_keeps_its_task_and_its_answer(url, waiting):
    waiting.set_viewport_size(offline.PHONE)
    waiting.goto(f"{url}/slides/08-roc-curve.html")
    waiting.wait_for_function("Reveal.isReady()")
    slides = waiting.locator("section:has(.explorer:not([data-shows=ask]))").all_text_contents()
    assert slides
    assert all("Try." in text and "What you should see" in text for text in slides)
