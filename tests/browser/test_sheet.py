"""A student's way through a sheet, in a real JupyterLab."""

from playwright.sync_api import expect

import perfteach as pt
from tests.browser.access import go_dark, serious_faults


def rewrite(lab, containing, source):
    lab.page.locator(".jp-CodeCell .cm-content", has_text=containing).first.fill(source)


def test_from_a_blank_sheet_to_a_right_answer(lab):
    lab.open("exercises/03-rates.ipynb").run_all()
    score = lab.page.locator(".jp-OutputArea", has_text="Your score so far")
    expect(score).to_contain_text("0 of 19 points")
    expect(score).to_contain_text("Your id is not set.")

    (tp, fp), (fn, _) = pt.sheet("rates", student="s1024").given("sensitivity").table
    rewrite(lab, "STUDENT =", 'STUDENT = "s1024"')
    rewrite(lab, "sensitivity = ...", f"sensitivity = {tp} / ({tp} + {fp})")
    lab.run_all()
    expect(lab.run_cell('check("sensitivity"')).to_contain_text("everyone who tested positive")

    rewrite(lab, "specificity = ...", "specificity = 95")
    rewrite(lab, f"sensitivity = {tp}", f'sensitivity = "{tp}/{tp + fn}"')
    lab.run_all()
    expect(score).to_contain_text("1 of 19 points")
    expect(score).not_to_contain_text("Your id is not set.")
    assert lab.errors() == []
    assert serious_faults(lab.page) == []
    assert serious_faults(go_dark(lab.page)) == []
