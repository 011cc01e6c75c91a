"""Run each lesson in JupyterLab, move a control of each explorer, and check what all can use."""

from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import view_of

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def move_a_control(page, explorer):
    if (slider := explorer.get_by_role("slider")).count():
        slider.first.press("PageUp")
    elif (box := explorer.get_by_role("spinbutton")).count():
        box.first.fill("0")
    elif (upload := explorer.get_by_role("button", name="Choose a file")).count():
        with page.expect_file_chooser() as chooser:
            upload.click()
        chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,0\n"})
    else:
        explorer.get_by_role("button").first.press("Enter")


def serious_faults(page):
    found = Axe().run(page, context=".jp-OutputArea-output").response
    assert found["passes"]
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_explorer_moves_and_axe_finds_nothing_serious(lab, path):
    code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    lab.open(f"notebooks/{path.name}")
    expect(lab.page.locator(".pt").last).to_be_visible()
    assert serious_faults(lab.page) == []  # the pictures, before anything has run
    lab.run_all()
    expect(lab.explorers).to_have_count(sum("pt.explore." in source for source in code))
    for explorer in lab.explorers.all():
        before = view_of(explorer).text_content()
        move_a_control(lab.page, explorer)
        expect(view_of(explorer)).not_to_have_text(before)
        assert explorer.evaluate("box => box.scrollWidth <= box.clientWidth"), "wider than the page"
    assert lab.errors() == []
    assert serious_faults(lab.page) == []
    lab.page.emulate_media(color_scheme="dark")
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
    assert serious_faults(lab.page) == []
