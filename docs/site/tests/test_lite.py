"""Lessons and sheets in JupyterLite, with no network."""

import csv
import json
import subprocess
import sys

import openpyxl
import pytest
from playwright.sync_api import expect

import perfteach as pt
from tests.browser.lab import Tab, view_of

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
    lite.run_cell("pt.explore.counts")
    expect(view_of(explorer)).to_contain_text("0.9500")
    explorer.get_by_label("FP").fill("5")
    expect(view_of(explorer)).to_contain_text("0.7917")  # 19 of 24
    assert int(lite.evaluate(count)) == widgets > 0
    expect(lite.page.locator(".pt-still:visible")).to_have_count(0)
    assert lite.errors() == []


@pytest.mark.parametrize("number", ["00", "02", "03", "04", "06"])
def test_the_lessons_without_curves_or_intervals_run(lite, url, live, number):
    lite.follow(f"{url}/live/index.html", f"[href*='path=notebooks/{number}']")
    outputs = lite.run_all()
    [lesson] = live.glob(f"notebooks/{number}*.ipynb")
    explorers = lesson.read_text(encoding="utf-8").count("pt-still pt-still-")
    assert outputs.count("widget-view+json") == explorers
    expect(lite.explorers).to_have_count(explorers)
    assert lite.errors() == []


def test_files_are_read_with_the_packages_that_load_late(lite, url, tmp_path):
    rows = [("actual", "predicted"), ("été", "été"), ("été", "hiver"), ("hiver", "hiver")]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-16")
    lite.follow(f"{url}/live/index.html", "[href*='path=notebooks/00']")
    for file in tmp_path.iterdir():
        code = f"""import perfteach as pt, pathlib
pathlib.Path({file.name!r}).write_bytes({file.read_bytes()!r})
m = pt.read_predictions({file.name!r}, actual="actual", predicted="predicted", positive="été")
m = m.result
print(m.tp, m.fp, m.fn, m.tn)"""
        assert lite.evaluate(code) == "1 0 1 1"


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
