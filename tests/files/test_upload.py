"""The upload explorer, with its controls moved from Python."""

import datetime
import html

import pytest

from perfteach.explore.upload import upload
from tests.files.samples import AUC, BITS, DRINKS, GRADES, MATRIX, cells, read, workbook


def send(explorer, file, name="mine.csv"):
    data = file.encode() if isinstance(file, str) else file
    about = {"name": name, "type": "", "size": len(data), "last_modified": datetime.datetime.now()}
    explorer.file.value = ({**about, "content": memoryview(data)},)
    return explorer


def opened(file, other="score"):
    explorer = send(upload(), file)
    explorer.actual.value, explorer.other.value = "actual", other
    return explorer


def says(explorer):
    """The view, without the outdated part that the page hides."""
    return html.unescape(explorer.view.value.rpartition('role="alert"')[2])


def test_before_a_file_it_says_what_to_bring():
    explorer = upload()
    assert explorer.value is None
    assert "CSV, TSV or xlsx" in explorer.picture()
    assert explorer.settings.layout.display == "none"


def test_from_a_file_to_its_auc():
    explorer = send(upload(), ("Title\n\n" + DRINKS).replace(",", ";").encode("cp1252"))
    assert [name for _, name in explorer.actual.options[1:]] == [
        "id",
        "actual",
        "predicted",
        "score",
    ]
    assert "0.125" in says(explorer)
    explorer.actual.value, explorer.other.value = "actual", "score"
    assert "Choose it under 'Positive class'." in says(explorer)
    assert explorer.value is None
    explorer.positive.value = "Café"
    assert (explorer.value.result.auc, "0.8250" in says(explorer)) == (AUC, True)
    explorer.threshold.value = "0,6"
    assert "a score of 0.6 or more" in says(explorer)
    explorer.threshold.value = "high"
    assert "must be a number" in says(explorer)
    explorer.other.value = "predicted"
    assert (explorer.value.result, "Kappa" in says(explorer)) == (MATRIX, True)


def test_each_refusal_names_a_control_that_ends_it():
    explorer = opened(BITS + "0.5,1,0.7\n1,1,\n")
    assert "tick 'Leave out incomplete rows'" in says(explorer)
    explorer.incomplete.value = True
    assert "choose '0.5' under 'Leave out'" in says(explorer)
    explorer.drop.value = ("0.5",)
    assert (explorer.value.result.auc, explorer.value.dropped) == (5 / 6, 2)

    explorer = opened("actual,predicted\nNone,Mild\nMild,Mild\nSevere,None\n", "predicted")
    assert "tick 'Every value is a class'" in says(explorer)
    assert explorer.literal.layout.display is None
    explorer.literal.value = True
    assert explorer.value.result.labels == ("Mild", "None", "Severe")


def test_a_new_file_keeps_the_choices_that_still_fit():
    explorer = opened(DRINKS, "predicted")
    explorer.positive.value = "Café"
    assert send(explorer, DRINKS + "10,Café,Café,1\n").value.result.tp == 4
    assert send(explorer, GRADES).value.result == read(GRADES).result
    assert send(explorer, "y,p\n1,1\n").value is None
    assert "Choose the column" in says(explorer)


def test_worksheets():
    explorer = opened(workbook(empty=[], first=cells(BITS), second=cells(GRADES)), "predicted")
    assert explorer.value.result == read(BITS).result
    explorer.worksheet.value = "second"
    assert explorer.value.result == read(GRADES).result
    explorer.worksheet.value = "empty"
    assert (explorer.value, "is empty" in says(explorer)) == (None, True)
    assert send(explorer, BITS).value.result == read(BITS).result


@pytest.mark.parametrize(
    ("file", "words"),
    [(b"", "is empty"), (bytes(99), "Save it as"), (BITS + '"1,1,1\n', "Row 7 opens a quotation")],
)
def test_a_bad_file_replaces_the_last_report_with_its_reason(file, words):
    explorer = send(opened(BITS), file)
    assert (explorer.value, words in says(explorer)) == (None, True)


def test_names_stay_text():
    explorer = send(upload(), "actual,<i>p</i>\n<b>$x$</b>,=1+1\n=1+1,=1+1\n", "<u>.csv")
    views = [explorer.view.value]
    explorer.actual.value, explorer.other.value = "actual", "<i>p</i>"
    views.append(explorer.view.value)
    explorer.positive.value = "<b>$x$</b>"
    for view in [*views, explorer.view.value]:
        assert "&lt;b&gt;$x$&lt;/b&gt;" in view
        assert not any(tag in view for tag in ("<b>$x", "<i>p", "<u>"))
