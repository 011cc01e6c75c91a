"""Lessons and sheets in JupyterLite, with no network."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import offline
import openpyxl
import pytest
from playwright.sync_api import expect
from sklearn.metrics import average_precision_score, cohen_kappa_score, roc_auc_score

import perfteach as pt
from tests.browser.lab import Tab, view_of

SOLUTIONS = sorted(Path(__file__).parents[3].glob("exercises/solutions/*.ipynb"))
NOTEBOOK = "jupyterapp.shell.currentWidget"


class Lite(Tab):
    def follow(self, address, link):
        self.page.goto(address)
        self.page.locator(link).first.click()
        return self.wait()

    def wait(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        return self

    def run_all(self):
        self.command("notebook:run-all-cells")
        cells = self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
        outputs = [x for cell in cells for x in cell.get("outputs", [])]
        assert [
            x for x in outputs if x["output_type"] == "error" or x.get("name") == "stderr"
        ] == []
        return json.dumps(outputs)

    def write(self, containing, source):
        """Replace the code of the first cell that has this text."""
        self.page.evaluate(
            f"""([containing, source]) => {NOTEBOOK}.model.sharedModel.cells
                .find(x => x.cell_type == "code" && x.source.includes(containing))
                .setSource(source)""",
            [containing, source],
        )

    def evaluate(self, code):
        """What this code prints in the notebook's kernel."""
        return self.page.evaluate(
            f"""async code => {{
                let text = "";
                const run = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
                run.onIOPub = ({{content}}) => {{ text += content.text ?? content.evalue ?? "" }};
                await run.done;
                return text.trim();
            }}""",
            code,
        )


@pytest.fixture
def lite(preloaded, page):
    page.set_viewport_size({"width": 1280, "height": 9000})  # JupyterLab draws only cells in view
    return Lite(None, page)


def test_typing_a_count_changes_the_measures_and_so_again_after_a_rerun(lite, url):
    lite.follow(f"{url}/live/notebooks/01-confusion-matrix.html", ".pt-still a").run_all()
    explorer = lite.explorers.first
    expect(view_of(explorer)).to_contain_text("0.9500")
    explorer.get_by_label("FN").fill("3")
    expect(view_of(explorer)).to_contain_text("0.8261")  # accuracy, 19 of 23

    count = "import comm; print(len(comm.get_comm_manager().comms))"
    widgets = int(lite.evaluate(count))
    lite.write("pt.explore.counts", "table = pt.explore.counts(cars)  # edited\ntable")
    lite.run_cell("pt.explore.counts")
    expect(view_of(explorer)).to_contain_text("0.9500")
    explorer.get_by_label("FP").fill("5")
    expect(view_of(explorer)).to_contain_text("0.7917")  # 19 of 24
    assert int(lite.evaluate(count)) == widgets > 0
    expect(lite.page.locator(".pt-still:visible")).to_have_count(0)
    assert lite.errors() == []


@pytest.mark.parametrize("number", ["02", "03", "04", "06"])
def test_the_lessons_without_curves_or_intervals_run(lite, url, live, number):
    lite.follow(f"{url}/live/index.html", f"[href*='path=notebooks/{number}']")
    outputs = lite.run_all()
    [lesson] = live.glob(f"notebooks/{number}*.ipynb")
    explorers = lesson.read_text(encoding="utf-8").count("pt-still pt-still-")
    assert outputs.count("widget-view+json") == explorers
    expect(lite.explorers).to_have_count(explorers)
    assert lite.errors() == []


def test_a_sheet_checks_answers_keeps_them_and_can_be_handed_in(lite, url, tmp_path):
    # The id must draw the same numbers in the browser as it does here.
    sheet = pt.sheet("confusion-matrix", student="s1024", version=1)
    [[_, fp], [fn, _]] = sheet.given("ripe_left").table
    lite.follow(f"{url}/live/notebooks/01-confusion-matrix.html", "[href*='path=exercises/01']")
    lite.write("STUDENT =", 'STUDENT = "s1024"')
    lite.run_all()
    for answer, verdict in [(fp, "Not right yet: 0 of 1"), (fn, "Right: 1 of 1")]:
        lite.write("ripe_left =", f"ripe_left = {answer}")
        lite.run_cell("ripe_left =")
        expect(lite.run_cell('sheet.check("ripe_left"')).to_contain_text(verdict)

    lite.command("docmanager:save")
    lite.page.reload()
    lite.wait()
    with lite.page.expect_download() as download:
        lite.command("docmanager:download")
    download.value.save_as(tmp_path / "in/s1024.ipynb")
    grade = ["perfteach", "grade", "confusion-matrix", "in", "--out", "marks"]
    subprocess.run([sys.executable, "-m", *grade], cwd=tmp_path, check=True)
    [row] = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["score"], row["status"]) == ("s1024", "1", "graded")


@pytest.fixture(scope="module")
def kernel(preloaded, browser, url):
    """One kernel for the tests that need no notebook, as each is slow to start."""
    with offline.tab(browser, url) as page:
        yield Lite(None, page).follow(f"{url}/live/index.html", "[href*='path=notebooks/00']")


def test_files_are_read_with_the_packages_that_load_late(kernel, tmp_path):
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
        assert kernel.evaluate(code) == "1 0 1 1"


def test_many_cases_do_not_overflow_a_browsers_32_bit_integers(kernel):
    cases = """
i = np.arange(300_000, dtype=np.int64)
actual, score = i % 2, i * 7919 % 10007 + i % 2 * 3000
"""
    found = kernel.evaluate(f"""import numpy as np, perfteach as pt {cases}
m = pt.Scores(actual, score)
print([m.auc, m.average_precision, m.at(6000).kappa, int((m.roc.tp * m.roc.tn).max())])""")
    exec(cases, here := {"np": np})
    actual, score = here["actual"], here["score"]
    *measures, product = json.loads(found)
    expected = [roc_auc_score(actual, score), average_precision_score(actual, score)]
    assert measures == pytest.approx([*expected, cohen_kappa_score(actual, score >= 6000)])
    assert product > 2**32


@pytest.mark.parametrize(
    "solution", [x for x in SOLUTIONS if x.stem != "07-full-report"], ids=lambda x: x.stem
)
def test_each_sheet_that_needs_no_scipy_gives_its_solution_full_marks(kernel, solution):
    cells = [x.source for x in nbformat.read(solution, 4).cells if x.cell_type == "code"]
    last = "print(sum(x.points for x in sheet._marks.values()), sheet.questions.points)"
    found = kernel.evaluate("\n".join([*cells, last])).splitlines()[-1]
    points = str(pt.sheet(solution.stem[3:], student="s1024").questions.points)
    assert found.split() == [points, points]
