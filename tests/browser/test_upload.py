"""The upload explorer in a real JupyterLab."""

from playwright.sync_api import expect

from tests.files.samples import DRINKS

ODD = "<b>$x$</b>"


def choose_file(explorer, data, name="mine.csv"):
    with explorer.page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": data})


def test_upload_choose_and_read_the_auc(lab):
    lab.scratch("mine = pt.explore.upload()\nmine", "print(mine.value and mine.value.result.auc)")
    explorer = lab.explorers.first
    text = (DRINKS + "10,draw,Thé,0.5\n").replace("Café", ODD).replace(",", ";").replace(".", ",")
    choose_file(explorer, text.encode("utf-16"))
    explorer.get_by_label("Actual classes").select_option("actual")
    explorer.get_by_label("Predictions").select_option("score")
    expect(explorer.get_by_role("alert")).to_contain_text("choose 'draw' under 'Leave out'")
    explorer.get_by_label("Leave out", exact=True).select_option("draw")
    expect(explorer.get_by_role("alert")).to_contain_text(f"positive: '{ODD}' or 'Thé'?")
    explorer.get_by_label("Positive class").select_option(ODD)
    expect(explorer.get_by_role("row").filter(has_text="How often does")).to_contain_text("0.8250")
    expect(explorer).to_contain_text(f"Predicting {ODD} for a score of 0.5 or more")
    expect(lab.run_cell("print(mine.value")).to_contain_text("0.825")
    assert lab.errors() == []


def test_lesson_12_reads_the_auc_of_an_uploaded_file(lab):
    lab.open("notebooks/12-choosing-a-measure.ipynb").run_all()
    explorer = lab.explorers.filter(has_text="Choose a file")
    choose_file(explorer, DRINKS.encode("cp1252"))
    explorer.get_by_label("Actual classes").select_option("actual")
    explorer.get_by_label("Predictions").select_option("score")
    explorer.get_by_label("Positive class").select_option("Café")
    expect(explorer.get_by_role("row").filter(has_text="How often does")).to_contain_text("0.8250")
    assert lab.errors() == []
