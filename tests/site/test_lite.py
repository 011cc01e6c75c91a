"""Lessons and sheets in JupyterLite, with no network."""

import csv
import json
import subprocess
import sys

import nbformat
import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from sklearn.metrics import average_precision_score, cohen_kappa_score, roc_auc_score

import perfteach as pt
from perfteach.teaching.questions import saved
from perfteach.teaching.questions.catalogue import load
from tests.browser.lab import Tab
from tests.site import offline
from tests.site.test_explorers import scenes_of
from tests.site.test_files import read

PROJECT = "14-a-project"  # it needs scikit-learn, and PyPI has no build of that for a browser
LESSONS = sorted(x for x in offline.ROOT.glob("notebooks/*.ipynb") if x.stem != PROJECT)
LESSON = "notebooks/01-confusion-matrix.html"
SOLUTIONS = sorted(x for x in offline.ROOT.glob("exercises/solutions/*.ipynb") if x.stem != PROJECT)
ANSWERS = "application/vnd.perfteach.answers+json"
NOTEBOOK = "jupyterapp.shell.currentWidget"
KERNEL = f"{NOTEBOOK}.sessionContext?.session?.kernel"


def code_of(notebook):
    return [x.source for x in nbformat.read(notebook, 4).cells if x.cell_type == "code"]


def address(site):
    """Where the lesson's page keeps its counts."""
    return json.loads(read(site / LESSON).select_one("[data-shows=counts] script").text)["address"]


class Lite(Tab):
    def follow(self, url, link):
        self.page.goto(url)
        self.page.locator(link).first.click()
        return self.wait()

    def wait(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"Boolean({kernel})", polling=250)
        self.execute("pass")
        return self

    def run_all(self):
        self.command("notebook:run-all-cells")
        cells = self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
        outputs = [x for cell in cells for x in cell.get("outputs", [])]
        assert [
            x for x in outputs if x["output_type"] == "error" or x.get("name") == "stderr"
        ] == []

    def write(self, containing, source):
        """Replace the code of the first cell that has this text."""
        self.page.evaluate(
            f"""([containing, source]) => {NOTEBOOK}.model.sharedModel.cells
                .find(x => x.cell_type == "code" && x.source.includes(containing))
                .setSource(source)""",
            [containing, source],
        )

    def execute(self, code):
        """The kernel's reply to this code."""
        kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
        return self.page.evaluate(f"code => {kernel}.requestExecute({{code}}).done", code)[
            "content"
        ]

    def evaluate(self, code):
        """What this code prints in the notebook's kernel."""
        return self.page.evaluate(
            f"""async code => {{
                let text = "";
                const run = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
                run.onIOPub = ({{content}}) => {{
                    text += content.text ?? content.evalue ?? content.data?.["text/plain"] ?? "";
                }};
                await run.done;
                return text.trim();
            }}""",
            code,
        )


@pytest.fixture(scope="module")
def lite(preloaded, browser, url, site):
    """One profile for all these tests, as a kernel is slow to start.

    It opens with lesson 1, on whose page the student has answered a question and changed a count.
    """
    counts = next(x for x in scenes_of(site, "01-confusion-matrix") if x.name == "counts")
    changed = [*address(site), counts.receive({"moves": [["FP", "4"]]})["state"]]
    with offline.tab(browser, url) as page:
        page.add_init_script(f"if (location.href.endsWith('{LESSON}')) {offline.NO_PYTHON}")
        page.goto(f"{url}/{LESSON}")
        page.locator("[data-shows=ask] [data-name=show]").first.click()
        page.evaluate("async x => (await import('../static/store.js')).put(x)", changed)
        yield Lite(None, page).follow(f"{url}/{LESSON}", ".ways [href*='lite/']")


def test_a_lesson_shares_its_values_with_the_pages_and_keeps_them_after_a_restart(lite, site):
    lite.run_all()
    expect(lite.page.locator(".pt-live", has_text="Answer:")).to_have_count(1)
    expect(lite.page.locator(".jp-Cell").first).to_be_in_viewport()  # and not thrown to the end
    counts = lite.page.locator("[data-scene=counts]").first
    expect(counts.get_by_role("textbox", name="FP")).to_have_value("4")
    counts.get_by_role("textbox", name="FN").fill("37")
    expect(counts).to_contain_text("60")  # the total

    # The value reaches the pages' storage, under the key at which the lesson's page looks.
    section, key = address(site)
    kept = f"JSON.parse(localStorage['perfteach.progress']).{section}?.[{json.dumps(key)}]"
    lite.page.wait_for_function(f"{kept}?.typed.FN === '37'", polling=250)
    assert lite.errors() == []

    lite.restart()
    assert "not defined" in lite.wait().evaluate("pt")
    lite.run_all()
    expect(counts.get_by_role("textbox", name="FN")).to_have_value("37")
    expect(lite.page.locator(".pt-live", has_text="Answer:")).to_have_count(1)


def test_a_sheet_runs_beside_its_lesson_and_its_saved_answer_is_graded(lite, url, tmp_path):
    # The two files have one name.
    started = lite.page.evaluate(f"{KERNEL}.id")
    opening = "path => void jupyterapp.commands.execute('docmanager:open', {path})"
    lite.page.evaluate(opening, "exercises/01-confusion-matrix.ipynb")
    its_own = (
        f"id => {NOTEBOOK}.context.path.startsWith('exercises/') && ({KERNEL}?.id ?? id) != id"
    )
    lite.page.wait_for_function(its_own, arg=started, polling=100)
    # Its own kernel would be as slow to start as the lesson's, so it borrows that.
    borrow = f"async id => {{ await {NOTEBOOK}.sessionContext.changeKernel({{id}}) }}"
    lite.page.evaluate(borrow, started)
    assert lite.wait().page.evaluate(f"{KERNEL}.id") == started
    tabs = lite.page.locator(".lm-DockPanel-tabBar .lm-TabBar-tabLabel", has_text="01-confusion")
    labels = "all => all.map(x => getComputedStyle(x, '::before').content + x.textContent)"
    assert len(set(tabs.evaluate_all(labels))) == 2

    # The id must draw the same numbers in the browser as it does here.
    version = load("confusion-matrix", None).version
    sheet = pt.sheet("confusion-matrix", student="s1024", version=version)
    [[_, fp], [fn, _]] = sheet.given("ripe_left").table
    lite.write("STUDENT =", 'STUDENT = "s1024"')
    lite.run_all()
    for answer, verdict in [(fp, "Not right yet: 0 of 1"), (fn, "Right: 1 of 1")]:
        lite.write("ripe_left =", f"ripe_left = {answer}")
        lite.run_cell("ripe_left =")
        expect(lite.run_cell('sheet.check("ripe_left"')).to_contain_text(verdict)
    lite.write("ripe_left =", f"open({str(tmp_path / 'ran')!r}, 'w')")

    lite.command("docmanager:save")
    with lite.page.expect_download() as download:
        lite.command("docmanager:download")
    download.value.save_as(tmp_path / "in/s1024.ipynb")
    cells = nbformat.read(tmp_path / "in/s1024.ipynb", 4).cells
    [check] = [x for x in cells if 'sheet.check("ripe_left"' in x.source and "outputs" in x]
    [kept] = [x.data[ANSWERS] for x in check.outputs if ANSWERS in x.get("data", {})]
    _, student, answers = saved.decode(kept)
    assert (student, answers["ripe_left"].tries) == ("s1024", 2)

    grade = ["perfteach", "grade", "confusion-matrix", "in", "--out", "marks"]
    subprocess.run([sys.executable, "-m", *grade], cwd=tmp_path, check=True)
    [row] = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["score"]) == ("s1024", "1")
    assert not (tmp_path / "ran").exists()

    with lite.page.context.new_page() as front:
        front.goto(f"{url}/index.html")
        expect(front.locator(".standing")).to_contain_text("to revise")


def test_on_a_phone_the_notebook_has_most_of_the_screen(lite):
    lite.page.set_viewport_size({"width": 390, "height": 800})
    lite.command("docmanager:show-in-file-browser")
    lite.page.wait_for_function(
        f"{NOTEBOOK}.node.offsetWidth > 300 && {NOTEBOOK}.node.offsetWidth < 390"
    )


@pytest.fixture(scope="module")
def kernel(lite):
    """The same kernel with its progress in memory, since JupyterLite's files are slow."""
    code = "import pathlib, perfteach.explore.store as s; s.file = pathlib.Path('/tmp/progress')"
    assert lite.execute(f"{code}\n%xmode Minimal")["status"] == "ok"  # tracebacks are slow too
    return lite


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda x: x.stem)
def test_every_cell_of_a_lesson_runs_but_those_that_plot(kernel, lesson):
    cells = [x for x in nbformat.read(lesson, 4).cells if x.cell_type == "code"]
    for cell in cells:
        if error := kernel.execute(cell.source).get("evalue"):
            assert "matplotlib" in error, cell.source
            assert any("image/png" in x.get("data", {}) for x in cell.outputs), cell.source


def test_files_are_read_with_the_packages_that_load_late(lite, tmp_path):
    rows = [("actual", "predicted"), ("été", "été"), ("été", "hiver"), ("hiver", "hiver")]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-16")
    for file in tmp_path.iterdir():
        code = f"""import perfteach as pt, pathlib
pathlib.Path({file.name!r}).write_bytes({file.read_bytes()!r})
m = pt.read_predictions({file.name!r}, actual="actual", predicted="predicted", positive="été")
m = m.result
print(m.tp, m.fp, m.fn, m.tn)"""
        assert lite.evaluate(code) == "1 0 1 1"


def test_many_cases_do_not_overflow_a_browsers_32_bit_integers(lite):
    cases = """
i = np.arange(300_000, dtype=np.int64)
actual, score = i % 2, i * 7919 % 10007 + i % 2 * 3000
"""
    found = lite.evaluate(f"""import numpy as np, perfteach as pt {cases}
m = pt.Scores(actual, score)
print([m.auc, m.average_precision, m.at(6000).kappa, int((m.roc.tp * m.roc.tn).max())])""")
    exec(cases, here := {"np": np})
    actual, score = here["actual"], here["score"]
    *measures, product = json.loads(found)
    expected = [roc_auc_score(actual, score), average_precision_score(actual, score)]
    assert measures == pytest.approx([*expected, cohen_kappa_score(actual, score >= 6000)])
    assert product > 2**32


@pytest.mark.parametrize("solution", SOLUTIONS, ids=lambda x: x.stem)
def test_each_sheet_gives_its_solution_full_marks(kernel, solution):
    for source in code_of(solution):
        error = kernel.execute(source).get("evalue")
        assert not error or ("matplotlib" in error and "sheet.show" in source)
    points = load(solution.stem[3:], None).points
    assert f"{points} of {points} points" in kernel.evaluate("sheet.score()")
