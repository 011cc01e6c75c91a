"""The front end changes a page only where two frames differ. The result must be the new frame."""

import random

import pytest

import perfteach as pt
from perfteach.explore.widget import Explorer
from tests.browser.moves import CELLS

# Gives the frames after which the page is not what their HTML makes afresh.
SHOW = """async ([code, frames]) => {
    const {render} = (await import(URL.createObjectURL(
        new Blob([code], {type: 'text/javascript'})))).default;
    const [el, afresh] = ['div', 'fieldset'].map(name => document.createElement(name));
    let frame = {html: ''}, hear;
    const model = {get: name => ({frame})[name], on: (_, f) => hear = f, off() {}, send() {}};
    const close = render({model, el});
    const wrong = frames.filter(html => {
        frame = {id: null, html};
        hear();
        const shown = el.querySelector('fieldset');
        afresh.innerHTML = html;
        return !shown.firstChild.isEqualNode(afresh.firstChild);
    });
    close();
    return wrong;
}"""
TEXTS = ["", "0", "1", "0.3", "7", "12", "True", "kappa", '<b>&amp; "x"']


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize("name", CELLS)
def test_after_random_moves_the_page_is_the_last_frame(page, name):
    scene, chance = eval(CELLS[name], {"pt": pt}).scene, random.Random(name)
    controls = [x for x in scene.controls if x not in ("runs", "split")]
    moves = [(chance.choice(controls), chance.choice(TEXTS)) for _ in range(12)]
    nudges = [(f"{chance.choice(controls)}:step", "1") for _ in moves]
    steps = [[x] for three in zip(moves, [("reset", "")] * 12, nudges, strict=True) for x in three]
    frames = [scene.receive({"moves": step})["html"] for step in steps]
    assert len(set(frames)) > 1
    assert page.evaluate(SHOW, [Explorer._esm, frames]) == []


def test_html_of_a_users_own_is_followed_too(page):
    forms = [
        "<div><table><tbody><tr><td>{}</td></tr></tbody></table></div>",
        "<div><p title='a > {}'>x<p>y</div>",
        "<div><!-- {0} --><br/><a href=x/{0}>1 < {0}</a></div>",
        "<div><style>b > i {{ order: {} }}</style></div>",
        '<div><svg viewBox="0 0 {0} 1"><circle r="{0}"/></svg></div>',
    ]
    frames = [form.format(n) for form in forms for n in (1, 2)]
    assert page.evaluate(SHOW, [Explorer._esm, frames]) == []
