"""Run each lesson in JupyterLab, move a control of each explorer, and check what all can use."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.access import go_dark, serious_faults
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
    assert serious_faults(go_dark(lab.page)) == []


def test_axe_sees_faint_text_far_down_the_page(lab):
    faint = 'display({"text/html": "<p style=color:#ddd>Faint</p>"}, raw=True)'
    lab.scratch("pt.glossary()", faint)
    expect(lab.page.get_by_text("Faint", exact=True)).to_be_visible()
    assert [fault[0] for fault in serious_faults(lab.page)] == ["color-contrast"]
