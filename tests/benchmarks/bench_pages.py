"""The site's pages, timed inside Chromium. Needs npm, for a Pyodide that is served from here."""

import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.bench_explorers import MOVE, PEERS, SETUP
from tests.benchmarks.harness import Row, race
from tests.browser.lab import chromium, running_lab
from tests.browser.moves import scene_of
from tests.site import offline

FIRST = {
    "Lesson 1": "notebooks/01-confusion-matrix.html",
    "Lesson 8": "notebooks/08-roc-curve.html",
}
MOVABLE = ".explorer:has(input, button):not([data-shows=ask], [data-shows=drill])"
# Moves a handle, or else steps a box, or else presses a button. Stops when the view is laid out.
PAGE_MOVE = """async (explorer, step) => {
    const drawn = new Promise(done => explorer.addEventListener('drawn', done, {once: true}));
    const [handle, box, button] = ['[type=range]', '[inputmode]', 'button']
        .map(x => explorer.querySelector(x));
    const before = explorer.innerHTML;
    const start = performance.now();
    if (handle) {
        handle.value = Math.round(handle.max * (0.1 + (0.03 + step * 0.37) % 0.8));
        handle.dispatchEvent(new Event('input', {bubbles: true}));
    } else if (box) {
        const key = step % 2 ? 'ArrowUp' : 'ArrowDown';
        box.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    } else button.click();
    await drawn;
    explorer.getBoundingClientRect();
    const taken = performance.now() - start;
    if (explorer.innerHTML === before) throw new Error('The move changed nothing.');
    return taken;
}"""
BARE_PAGE = """<script>
new Worker("bare.js", {type: "module"}).onmessage = () => dispatchEvent(new Event("woken"));
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
(await loadPyodide({packages: ["numpy"]})).runPython("import numpy");
postMessage("ready");"""
WATCH = "window.woken = new Promise(done => addEventListener('woken', () => done(), true))"
# From the page's load to the reply on screen, for a reader who presses at once.
FIRST_ANSWER = """window.answered = new Promise(done => addEventListener('load', () => {
    const loaded = performance.now();
    const ask = document.querySelector('[data-shows=ask]:has([data-name=A])');
    const stop = () => done(performance.now() - loaded);
    ask.addEventListener('drawn', () => requestAnimationFrame(() => setTimeout(stop)));
    ask.querySelector('[data-name=A]').click();
}))"""
FRAME, AT_ONCE = 1000 / 60, 200  # ms


def first_answer(browser, url):
    """Milliseconds, in a new profile with an empty cache."""
    with browser.new_context() as context:
        context.add_init_script(FIRST_ANSWER)
        page = context.new_page()
        page.goto(f"{url}/{FIRST['Lesson 1']}")
        return page.evaluate("answered")


def starts(browser, url, rounds):
    """Seconds from asking for each page until Python answers. The first visit fills the cache."""
    with browser.new_context() as context:
        context.add_init_script(WATCH)
        page = context.new_page()

        def visit(path):
            def start():
                page.goto(f"{url}/{path}", wait_until="commit")
                page.evaluate("woken")

            return start

        rivals = [visit(x) for x in ("bare.html", *FIRST.values())]
        race(*rivals, rounds=1)
        return race(*rivals, rounds=rounds)


def moves(browser, url, site, recipe, steps):
    """Median ms of each explorer where a lesson first shows it, and of the recipe between pages."""
    times = defaultdict(list)

    def time(name, element, steps):
        element.scroll_into_view_if_needed()
        for step in range(steps + 1):  # the first is not counted
            element.page.wait_for_timeout(80)
            script = (MOVE, [step, True]) if name == "recipe" else (PAGE_MOVE, step)
            taken = element.evaluate(*script)
            times[name] += [taken] if step else []

    with browser.new_context() as context:
        context.set_default_timeout(offline.PATIENCE)
        page = context.new_page()
        for lesson in sorted(site.glob("notebooks/*.html")):
            offline.visit(page, f"{url}/notebooks/{lesson.name}")
            for explorer in page.locator(MOVABLE).all():
                if scene_of(explorer) not in times:
                    time(scene_of(explorer), explorer, steps)
            time("recipe", recipe, 3)
    return {name: statistics.median(taken) for name, taken in times.items()}


def run(rounds=7, steps=20):
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site = Path(scratch, "site")
        offline.build(site, "--pyodide", offline.pyodide()).check_returncode()
        (site / "bare.html").write_text(BARE_PAGE)
        (site / "bare.js").write_text(BARE_WORKER)
        with offline.serving(site) as url:
            taken = statistics.median(first_answer(browser, url) for _ in range(rounds))
            yield Row("A prediction's reply, after a cold load", "0.2 s", taken, AT_ONCE, "ms", 1)
            bare, *ours = starts(browser, url, rounds)
            for name, seconds in zip(FIRST, ours, strict=True):
                work = f"{name}'s page, until Python answers"
                yield Row(work, "starting Pyodide with numpy", seconds, bare, "s", 1 / 1.4)
            with running_lab(Path(scratch)) as server, server.tab(browser) as lab:
                outputs = lab.scratch(SETUP, PEERS["usual"]).page.locator(".jp-Cell-outputArea")
                ms = moves(browser, url, site, outputs.last, steps)
    usual = ms.pop("recipe")
    for name, taken in ms.items():
        work = f"`{name}`, a move in a page"
        yield Row(work, "`interact`, scikit-learn, a new figure", taken, usual, "ms", 25)
    yield Row("The slowest move in a page", "one frame at 60 Hz", max(ms.values()), FRAME, "ms", 1)
